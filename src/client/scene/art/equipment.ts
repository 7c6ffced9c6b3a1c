// What stands on the dealer's side of the table. Each shows a little of its side, as it does from a seat.
import { bottomOf, centreOf } from '../../layout/geometry.ts';
import type { Layout } from '../../layout/layout.ts';
import { chipFace } from '../compose-stakes.ts';
import type { SceneContext } from '../context.ts';
import { BRASS, GOLD, type Palette } from '../palette.ts';
import { fill, linear, stroke, withSavedState, withShadow, type Context2D } from './canvas.ts';
import { cardOutline, paintBack, paintSuit } from './cards.ts';
import { coloursOf } from './chips.ts';
import { roundedRect } from './shapes.ts';
import { BASELINE_OFFSET, drawText, fitFont, sansFont } from './text.ts';

function brassGradient(ctx: Context2D, { accent }: Palette, reach: number): CanvasGradient {
  return linear(ctx, [-reach, -reach, reach, reach], ...['#f3dc9f', BRASS, '#e8cb86', '#84662f'].map(accent));
}

/** The sign with the limits, drawn 140 wide. */
export function paintLimitsSign(
  ctx: Context2D,
  { layout: { sign }, translator, table, palette }: SceneContext,
): void {
  const { limits, sideLimits, limitsUnknown } = table;
  if (limitsUnknown) return;
  const { x, y } = centreOf(sign);
  const { t, shortMoney, figure } = translator;
  const rows = (['min', 'max'] as const).map((limit) => [t(`felt.${limit}`), shortMoney(limits[limit])]);
  // The rows above give the currency, and this one has no room for it.
  if (sideLimits) rows.push([t('felt.side'), `${figure(sideLimits.min)}–${figure(sideLimits.max)}`]);
  const height = (140 * sign.height) / sign.width;
  withSavedState(ctx, () => {
    ctx.translate(x, y);
    ctx.scale(sign.width / 140, sign.width / 140);
    const plate = roundedRect(-69, -height / 2, 138, height, 8);
    const lacquer = linear(ctx, [0, -height / 2, 0, height / 2], '#2a1f19', '#0e0a08');
    const base = roundedRect(-69, 3.5 - height / 2, 138, height, 8);
    withShadow(ctx, '#000000a0', 9, 4, () => fill(ctx, palette.accent('#4a3616'), base));
    fill(ctx, lacquer, plate);
    stroke(ctx, brassGradient(ctx, palette, 60), 2.2, plate);
    rows.forEach(([caption = '', amount = ''], row) => {
      const middle = (row - (rows.length - 1) / 2) * 25;
      const captionSize = fitFont(ctx, (size) => sansFont(500, size), 17, caption, row < 2 ? 44 : 58);
      const captionWidth = ctx.measureText(caption).width;
      ctx.textAlign = 'left';
      ctx.fillStyle = palette.accent(GOLD);
      drawText(ctx, caption, -60, middle + captionSize * BASELINE_OFFSET);
      const amountSize = fitFont(ctx, (size) => sansFont(700, size), 20, amount, 115 - captionWidth);
      ctx.textAlign = 'right';
      ctx.fillStyle = '#fff';
      drawText(ctx, amount, 60, middle + amountSize * BASELINE_OFFSET);
    });
  });
}

/** Rolls of the table's own chips, the highest in the middle. The tray is drawn 40 deep. */
export function paintTray(ctx: Context2D, context: SceneContext): void {
  const { layout, table, palette } = context;
  const { tray, controls } = layout;
  if (bottomOf(tray) <= controls.table.y + 1) return;
  const scale = tray.height / 40;
  const half = tray.width / scale / 2;
  const rolls = 2 * Math.round(half / 27);
  const pitch = (2 * half - 14) / rolls;
  withSavedState(ctx, () => {
    ctx.clip(roundedRect(0, controls.table.y, layout.width, layout.height, 0));
    ctx.transform(scale, 0, 0, scale, centreOf(tray).x, tray.y);
    const frame = new Path2D(`M${7 - half} 0H${half - 7}L${half} 33q0 4-4 4H${4 - half}q-4 0-4-4Z`);
    withShadow(ctx, '#000000b0', 7, 3, () =>
      fill(ctx, palette.accent('#4a3616'), roundedRect(-half, 30, 2 * half, 10, 4)),
    );
    fill(ctx, '#0b0807', frame);
    stroke(ctx, brassGradient(ctx, palette, half / 2), 1.6, frame);
    for (let roll = 0; roll < rolls; roll++) {
      const offset = roll + 0.5 - rolls / 2;
      const rank = Math.round(((Math.abs(offset) - 0.5) / (rolls / 2 - 1)) * (table.chips.length - 1) * 0.85);
      const { body, spot } = coloursOf(chipFace(context, table.chips.at(-1 - rank) ?? 0));
      const radius = pitch * 0.43;
      const chips = 10 + ((roll * 5) % 4);
      const length = chips * 2.3;
      withSavedState(ctx, () => {
        // Each roll points at the same far point as the table's sides.
        ctx.transform(1, 0, (offset / rolls) * 0.36, 1, offset * pitch, 34);
        const shape = roundedRect(-radius, -length, 2 * radius, length, 2);
        const [spots, gaps] = [new Path2D(), new Path2D()];
        for (let chip = 1; chip <= chips; chip++) {
          spots.rect(
            radius * (((chip * chip + roll) * 0.618) % 1.6) - radius,
            chip * -2.3,
            radius * 0.36,
            2.3,
          );
          gaps.rect(-radius, chip * -2.3, 2 * radius, 0.5);
        }
        fill(ctx, body, shape);
        fill(ctx, spot, spots);
        fill(ctx, '#00000058', gaps);
        fill(
          ctx,
          linear(ctx, [-radius, 0, radius, 0], '#000000a0', '#ffffff28', '#00000010', '#000000b0'),
          shape,
        );
      });
    }
  });
}

/** Paints in the space of a card 100 wide, `height` of those units above the felt. */
function atCard(ctx: Context2D, place: Layout['shoe'], height: number, paint: () => void): void {
  if (place.y < 0) return;
  withSavedState(ctx, () => {
    ctx.transform(place.card / 100, 0, 0, place.card / 100, place.x, place.y);
    ctx.translate(0, -height);
    ctx.rotate(place.rotation);
    paint();
  });
}

/** The shoe, drawn about the card at its mouth. */
export function paintShoe(ctx: Context2D, { layout: { shoe }, palette }: SceneContext): void {
  const body = roundedRect(-62, -150, 124, 212, 11);
  atCard(ctx, shoe, -16, () => withShadow(ctx, '#000000c0', 18, 8, () => fill(ctx, '#070504', body)));
  atCard(ctx, shoe, -8, () => fill(ctx, '#1d1410', body));
  atCard(ctx, shoe, 0, () => {
    const brass = brassGradient(ctx, palette, 110);
    const across = (...colours: string[]): CanvasGradient => linear(ctx, [-62, 0, 62, 0], ...colours);
    fill(ctx, across('#3a2b23', '#17100d', '#0b0807'), body);
    stroke(ctx, brass, 2.6, body);

    fill(ctx, across('#b9b2a0', '#f6f2e6', '#e6e0d0', '#9d9684'), roundedRect(-49, -122, 98, 80, 2));
    const edges = new Path2D();
    for (let y = -120; y < -60; y += 3.4) edges.rect(-49, y, 98, 0.9);
    fill(ctx, '#4a403488', edges);
    fill(ctx, '#c4202f', roundedRect(-50, -105, 100, 3, 1));
    const weight = linear(ctx, [0, -141, 0, -122], ...['#84662f', '#f3dc9f', '#6b5226'].map(palette.accent));
    fill(ctx, weight, roundedRect(-46, -141, 92, 18, 5));

    withShadow(ctx, '#00000090', 5, 2, () => fill(ctx, '#fff', cardOutline()));
    paintBack(ctx, palette);

    const lid = new Path2D('M-62-76H62V52Q62 62 52 62H44V14A44 44 0 0 0-44 14V62H-52Q-62 62-62 52Z');
    withShadow(ctx, '#000000c0', 7, 2, () => fill(ctx, across('#40302a', '#1d1512', '#0d0908'), lid));
    fill(ctx, '#ffffff12', new Path2D('M-62-76H10L-62-10Z'));
    stroke(ctx, brass, 2.6, lid);
    paintSuit(ctx, palette.emblem, 0, -53, 26, palette.accent(GOLD));
  });
}

/** A holder of smoked glass, open towards the player, with a few used cards in it. */
export function paintDiscardHolder(ctx: Context2D, { layout: { discard }, palette }: SceneContext): void {
  const base = roundedRect(-61, -80, 122, 158, 10);
  atCard(ctx, discard, -14, () => {
    withShadow(ctx, '#000000b0', 16, 7, () => fill(ctx, '#120d0b', base));
    stroke(ctx, brassGradient(ctx, palette, 80), 2.6, base);
  });
  for (let height = -12; height < 0; height += 3)
    atCard(ctx, discard, height, () => {
      fill(ctx, '#e6e0d0', cardOutline());
      stroke(ctx, '#4a403488', 1, cardOutline());
    });
  atCard(ctx, discard, 0, () => paintBack(ctx, palette));
  const walls = new Path2D('M-58 60V-68Q-58-77-49-77H49Q58-77 58-68V60');
  for (let height = -12; height < 12; height += 4)
    atCard(ctx, discard, height, () => stroke(ctx, '#120d0b70', 6, walls));
  atCard(ctx, discard, 12, () => stroke(ctx, brassGradient(ctx, palette, 80), 3, walls));
}
