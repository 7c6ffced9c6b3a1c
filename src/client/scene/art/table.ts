import { centreOf, toRadians } from '../../layout/geometry.ts';
import { EDGE_POWER, type Layout } from '../../layout/layout.ts';
import type { SceneContext } from '../context.ts';
import { BRASS, GOLD, type Palette } from '../palette.ts';
import {
  createCanvas,
  fill,
  linear,
  radial,
  stroke,
  withSavedState,
  withShadow,
  type Context2D,
} from './canvas.ts';
import { roundedRect } from './shapes.ts';
import { BASELINE_OFFSET, drawText, fitFont, sansFont } from './text.ts';
import { cardOutline, paintBack, paintSuit } from './cards.ts';

/** All that never moves, as one picture: a frame then costs one quad, whatever is in it. */
export function paintBackdrop(ctx: Context2D, context: SceneContext): void {
  const layers = [paintFelt, paintLogo, paintRail, paintLimitsSign, paintShoe, paintColumns];
  for (const paint of layers) paint(ctx, context);
}

const FLOOR = '#0a0807';

/** The felt's edge, or a line `outset` pixels outside it, from the top left round to the top right. */
function edgePath({ edge }: Layout, outset: number): Path2D {
  const radiusX = edge.radiusX + outset;
  const radiusY = edge.radiusY + outset;
  const path = new Path2D();
  path.moveTo(edge.x - radiusX, -100);
  for (let step = 0; step <= 180; step++) {
    const angle = (step * Math.PI) / 180;
    const bulge = (value: number): number => Math.sign(value) * Math.abs(value) ** (2 / EDGE_POWER);
    path.lineTo(edge.x - radiusX * bulge(Math.cos(angle)), edge.y + radiusY * bulge(Math.sin(angle)));
  }
  path.lineTo(edge.x + radiusX, -100);
  return path;
}

/** A tile of short fibres, one to a device pixel or two. */
function feltGrain(): HTMLCanvasElement {
  const size = 160;
  const ctx = createCanvas(size, size);
  const image = ctx.createImageData(size, size);
  let seed = 1;
  let fibre = 0;
  for (let pixel = 0; pixel < size * size; pixel++) {
    seed = (seed * 16807) % 2147483647;
    fibre = fibre * 0.3 + (seed / 2147483647 - 0.5);
    image.data.fill(fibre > 0 ? 255 : 0, pixel * 4, pixel * 4 + 3);
    image.data[pixel * 4 + 3] = Math.abs(fibre) * (fibre > 0 ? 17 : 46);
  }
  ctx.putImageData(image, 0, 0);
  return ctx.canvas;
}

function paintFelt(ctx: Context2D, { layout, palette }: SceneContext): void {
  const { width, edge, controls } = layout;
  const depth = edge.y + edge.radiusY - controls.topBar;
  withSavedState(ctx, () => {
    const across = Math.max(Math.min(width, edge.radiusX * 2) * 0.62, depth * 0.52);
    ctx.translate(edge.x, controls.topBar + depth * 0.52);
    ctx.scale(across, depth * 0.92);
    ctx.fillStyle = radial(ctx, 0, 1, ...['#1b8a62', '#147452', '#0c543c', '#052b20'].map(palette.felt));
    ctx.fillRect(-4, -4, 8, 8);
  });
  withSavedState(ctx, () => {
    const coarseness = Math.max(1, Math.round(ctx.getTransform().a / 2));
    ctx.setTransform(coarseness, 0, 0, coarseness, 0, 0);
    ctx.imageSmoothingEnabled = false;
    ctx.fillStyle = ctx.createPattern(feltGrain(), 'repeat') ?? 'transparent';
    ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
  });
}

function paintLogo(ctx: Context2D, { layout, logo }: SceneContext): void {
  if (!logo) return;
  const { x, y } = centreOf(layout.logo);
  // A drawing with no size of its own reports none in some browsers.
  const [width, height] = logo.naturalWidth > 0 ? [logo.naturalWidth, logo.naturalHeight] : [2, 1];
  const scale = Math.min(layout.logo.width / width, layout.logo.height / height);
  withSavedState(ctx, () => {
    ctx.globalAlpha = 0.85;
    ctx.imageSmoothingQuality = 'high';
    ctx.drawImage(logo, x - (width * scale) / 2, y - (height * scale) / 2, width * scale, height * scale);
  });
}

/** From the felt outwards: a brass bead, a wooden race, the padded leather, and brass again. */
function paintRail(ctx: Context2D, { layout, palette }: SceneContext): void {
  const { rail, width, height } = layout;
  const band = (from: number, to: number, style: string | CanvasGradient): void =>
    stroke(ctx, style, (to - from) * rail, edgePath(layout, ((from + to) / 2) * rail));
  const gradient = (...colours: string[]): CanvasGradient =>
    linear(ctx, [0, 0, width, 0], ...colours, ...colours.slice(0, -1).reverse());

  const outside = edgePath(layout, rail / 2);
  outside.lineTo(width + rail, -100);
  outside.lineTo(width + rail, height);
  outside.lineTo(-rail, height);
  outside.lineTo(-rail, -100);
  fill(ctx, FLOOR, outside);

  const steps = 14;
  for (let step = 0; step < steps; step++) {
    band(-0.34 * (1 - step / steps) ** 1.6, 0.02, '#0000000f');
  }
  band(0, 1, gradient(...['#35190c', '#5d2f16', '#47220f', '#7a421e'].map(palette.rail)));
  for (const line of [0.08, 0.125, 0.19]) band(line, line + 0.012, palette.rail('#1d0c0460'));
  band(0.235, 0.97, palette.rail('#0d0807'));
  for (let step = 0; step < steps; step++) {
    const half = 0.35 * (1 - step / steps) ** 1.25;
    const crown = 0.6 - (0.1 * step) / steps;
    band(crown - half, crown + half, gradient(...['#8a6a5808', '#8a6a5810', '#a8866f16'].map(palette.rail)));
  }
  const brass = gradient(...['#7d6230', BRASS, '#f0d795', GOLD].map(palette.accent));
  band(0, 0.04, brass);
  band(0.965, 1, brass);
  withSavedState(ctx, () => {
    ctx.setLineDash([rail * 0.08, rail * 0.06]);
    for (const seam of [0.31, 0.87]) band(seam, seam + 0.014, palette.accent('#c9a87840'));
  });
}

/** On a phone held sideways, the controls have a panel of their own at each side. */
function paintColumns(ctx: Context2D, { layout: { controls, height }, palette }: SceneContext): void {
  if (!controls.sideways) return;
  const { x, width } = controls.table;
  for (const left of [-10, x + width]) {
    const panel = roundedRect(left, -10, x + 10, height + 20, 0);
    withShadow(ctx, '#000000', 10, 0, () => fill(ctx, '#100c0a', panel));
    stroke(ctx, palette.accent(BRASS), 1, panel);
  }
}

function brassGradient(ctx: Context2D, { accent }: Palette, reach: number): CanvasGradient {
  return linear(ctx, [-reach, -reach, reach, reach], ...['#f3dc9f', BRASS, '#e8cb86', '#84662f'].map(accent));
}

/** The sign with the limits, drawn 140 wide. */
export function paintLimitsSign(
  ctx: Context2D,
  { layout: { sign, portrait, controls }, translator, table, palette }: SceneContext,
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
    ctx.rotate(portrait || controls.sideways ? 0 : toRadians(-6));
    ctx.scale(sign.width / 140, sign.width / 140);
    const plate = roundedRect(-69, -height / 2, 138, height, 8);
    const lacquer = linear(ctx, [0, -height / 2, 0, height / 2], '#2a1f19', '#0e0a08');
    withShadow(ctx, '#000000a0', 9, 4, () => fill(ctx, lacquer, plate));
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

/** The shoe, drawn about the card at its mouth, which is 100 wide. */
function paintShoe(ctx: Context2D, { layout: { shoe }, palette }: SceneContext): void {
  withSavedState(ctx, () => {
    ctx.translate(shoe.x, shoe.y);
    ctx.rotate(shoe.rotation);
    ctx.scale(shoe.card / 100, shoe.card / 100);
    const brass = brassGradient(ctx, palette, 110);
    const across = (...colours: string[]): CanvasGradient => linear(ctx, [-62, 0, 62, 0], ...colours);

    const body = roundedRect(-62, -178, 124, 240, 11);
    withShadow(ctx, '#000000b0', 18, 9, () => fill(ctx, across('#3a2b23', '#17100d', '#0b0807'), body));
    stroke(ctx, brass, 2.2, body);

    fill(ctx, '#050303', roundedRect(-53, -168, 106, 130, 4));
    fill(ctx, across('#b9b2a0', '#f6f2e6', '#e6e0d0', '#9d9684'), roundedRect(-49, -140, 98, 100, 2));
    const edges = new Path2D();
    for (let y = -138; y < -60; y += 2.9) edges.rect(-49, y, 98, 0.8);
    fill(ctx, '#4a403488', edges);
    fill(ctx, '#c4202f', roundedRect(-50, -119, 100, 2.6, 1));
    const weight = linear(ctx, [0, -164, 0, -140], ...['#84662f', '#f3dc9f', '#6b5226'].map(palette.accent));
    fill(ctx, weight, roundedRect(-46, -164, 92, 22, 5));

    withShadow(ctx, '#00000090', 5, 2, () => fill(ctx, '#fff', cardOutline()));
    paintBack(ctx, palette);

    const lid = new Path2D('M-62-74H62V52Q62 62 52 62H41V38A41 41 0 0 0-41 38V62H-52Q-62 62-62 52Z');
    withShadow(ctx, '#000000c0', 7, 2, () => fill(ctx, across('#40302a', '#1d1512', '#0d0908'), lid));
    fill(ctx, '#ffffff12', new Path2D('M-62-74H10L-62-8Z'));
    stroke(ctx, brass, 2.2, lid);
    paintSuit(ctx, palette.emblem, 0, -39, 30, palette.accent(GOLD));
  });
}
