import type { Palette } from '../../brand/palette.ts';
import { centreOf, degrees } from '../../layout/geometry.ts';
import type { Look } from '../look.ts';
import {
  apart,
  BRASS,
  fill,
  fitFont,
  GOLD,
  rounded,
  sans,
  shaded,
  stroke,
  TO_BASELINE,
  withShadow,
  write,
  type Brush,
} from './brush.ts';
import { paintBack } from './cards.ts';
import { paintSuit } from './suits.ts';

function brassFor(brush: Brush, { accent }: Palette, reach: number): CanvasGradient {
  return shaded(
    brush.createLinearGradient(-reach, -reach, reach, reach),
    ...['#f3dc9f', BRASS, '#e8cb86', '#84662f'].map(accent),
  );
}

/** The MIN/MAX sign, drawn 140 wide. */
export function paintSign(
  brush: Brush,
  { layout: { sign, portrait }, words, table: { limits }, palette }: Look,
): void {
  const { x, y } = centreOf(sign);
  const height = (140 * sign.height) / sign.width;
  apart(brush, () => {
    brush.translate(x, y);
    brush.rotate(portrait ? 0 : degrees(-6));
    brush.scale(sign.width / 140, sign.width / 140);
    const plate = rounded(-69, -height / 2, 138, height, 8);
    const lacquer = shaded(brush.createLinearGradient(0, -height / 2, 0, height / 2), '#2a1f19', '#0e0a08');
    withShadow(brush, '#000000a0', 9, 4, () => fill(brush, lacquer, plate));
    stroke(brush, brassFor(brush, palette, 60), 2.2, plate);
    (['min', 'max'] as const).forEach((limit, row) => {
      const middle = (row - 0.5) * 26;
      const label = words.t(`felt.${limit}`);
      const labelSize = fitFont(brush, (size) => sans(500, size), 17, label, 44);
      const taken = brush.measureText(label).width;
      brush.textAlign = 'left';
      brush.fillStyle = palette.accent(GOLD);
      write(brush, label, -60, middle + labelSize * TO_BASELINE);
      const amount = words.shortMoney(limits[limit]);
      const amountSize = fitFont(brush, (size) => sans(700, size), 20, amount, 115 - taken);
      brush.textAlign = 'right';
      brush.fillStyle = '#fff';
      write(brush, amount, 60, middle + amountSize * TO_BASELINE);
    });
  });
}

/** The shoe, drawn about the card at its mouth, which is 100 wide. */
export function paintShoe(brush: Brush, { layout: { shoe }, palette }: Look): void {
  apart(brush, () => {
    brush.translate(shoe.x, shoe.y);
    brush.rotate(shoe.rotation);
    brush.scale(shoe.card / 100, shoe.card / 100);
    const brass = brassFor(brush, palette, 110);
    const across = (...colours: string[]): CanvasGradient =>
      shaded(brush.createLinearGradient(-62, 0, 62, 0), ...colours);

    const body = rounded(-62, -178, 124, 240, 11);
    withShadow(brush, '#000000b0', 18, 9, () => fill(brush, across('#3a2b23', '#17100d', '#0b0807'), body));
    stroke(brush, brass, 2.2, body);

    fill(brush, '#050303', rounded(-53, -168, 106, 130, 4));
    fill(brush, across('#b9b2a0', '#f6f2e6', '#e6e0d0', '#9d9684'), rounded(-49, -140, 98, 100, 2));
    const edges = new Path2D();
    for (let y = -138; y < -60; y += 2.9) edges.rect(-49, y, 98, 0.8);
    fill(brush, '#4a403488', edges);
    fill(brush, '#c4202f', rounded(-50, -119, 100, 2.6, 1));
    const weight = shaded(
      brush.createLinearGradient(0, -164, 0, -140),
      ...['#84662f', '#f3dc9f', '#6b5226'].map(palette.accent),
    );
    fill(brush, weight, rounded(-46, -164, 92, 22, 5));

    withShadow(brush, '#00000090', 5, 2, () => fill(brush, '#fff', rounded(-50, -70, 100, 140, 7.5)));
    paintBack(brush, palette);

    const lid = new Path2D('M-62-74H62V52Q62 62 52 62H41V38A41 41 0 0 0-41 38V62H-52Q-62 62-62 52Z');
    withShadow(brush, '#000000c0', 7, 2, () => fill(brush, across('#40302a', '#1d1512', '#0d0908'), lid));
    fill(brush, '#ffffff12', new Path2D('M-62-74H10L-62-8Z'));
    stroke(brush, brass, 2.2, lid);
    paintSuit(brush, 'S', 0, -39, 30, palette.accent(GOLD));
  });
}
