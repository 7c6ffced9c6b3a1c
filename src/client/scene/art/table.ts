import { centreOf, type Point } from '../../layout/geometry.ts';
import { EDGE_POWER, halfWidthAt } from '../../layout/felt.ts';
import type { Layout } from '../../layout/layout.ts';
import type { SceneContext } from '../context.ts';
import { BRASS, GOLD, type BackPattern } from '../palette.ts';
import {
  createCanvas,
  fill,
  freeCanvas,
  linear,
  radial,
  stroke,
  withSavedState,
  type Context2D,
} from './canvas.ts';
import { paintDiscardHolder, paintLimitsSign, paintShoe, paintTray } from './equipment.ts';
import { roundedRect } from './shapes.ts';

/** All that never moves, as one picture: a frame then costs one quad, whatever is in it. */
export function paintBackdrop(ctx: Context2D, context: SceneContext): void {
  const table = [paintFelt, paintPattern, paintLogo, paintRail];
  const equipment = [paintTray, paintLimitsSign, paintShoe, paintDiscardHolder];
  for (const paint of [...table, ...equipment, paintPanels]) paint(ctx, context);
}

const FLOOR = '#0a0807';

function pathThrough(points: readonly Point[], path = new Path2D()): Path2D {
  points.forEach(({ x, y }, index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
  return path;
}

/** Where the table ends on the dealer's side. */
function farEdge({ controls, card, receding }: Layout): number {
  return controls.table.y + (receding ? card * 0.07 : 0);
}

/** The felt's edge, or a line `outset` rails outside it, from the far left round to the far right. */
function outline(layout: Layout, outset: number): Point[] {
  const { edge, rail, receding } = layout;
  // At the sides the rail is not foreshortened, but it thins with distance.
  const [across, down] = [outset * rail * 1.55, outset * rail];
  const far = Math.min(farEdge(layout), edge.y);
  const half: Point[] = [];
  for (let step = 12; step > 0; step--) {
    const distance = (step / 12) ** 2;
    const y = edge.y + (far - edge.y) * distance;
    half.push({ x: halfWidthAt(edge, y) + across * (receding ? 1 - 0.45 * distance : 1), y });
  }
  for (let step = 0; step <= 40; step++) {
    const angle = (step * Math.PI) / 80;
    half.push({
      x: (edge.radiusX + across) * Math.cos(angle) ** (2 / EDGE_POWER),
      y: edge.y + (edge.radiusY + down) * Math.sin(angle) ** (2 / EDGE_POWER),
    });
  }
  const side = (sign: number): Point[] => half.map(({ x, y }) => ({ x: edge.x + sign * x, y }));
  return [...side(-1), ...side(1).reverse()];
}

/** A tile of short fibres, one to a device pixel or two. */
function feltGrain(): HTMLCanvasElement {
  const size = 128;
  const ctx = createCanvas(size, size);
  const image = ctx.createImageData(size, size);
  // Opacity is the highest byte, and the rest is white or black.
  const pixels = new Uint32Array(image.data.buffer);
  let seed = 1;
  let fibre = 0;
  for (let pixel = 0; pixel < size * size; pixel++) {
    seed = (seed * 16807) % 2147483647;
    fibre = fibre * 0.3 + (seed / 2147483647 - 0.5);
    pixels[pixel] = fibre > 0 ? ((fibre * 17 + 0.5) << 24) | 0xffffff : (0.5 - fibre * 46) << 24;
  }
  ctx.putImageData(image, 0, 0);
  return ctx.canvas;
}

/** A lamp hangs over the players' cards, and the felt falls into shade away from it. */
function paintFelt(ctx: Context2D, { layout, palette }: SceneContext): void {
  const { edge, controls } = layout;
  const { y, width, height } = controls.table;
  // A path keeps its place when the transform changes, so only the gradient and the grain are transformed.
  ctx.beginPath();
  for (const point of outline(layout, 0.6)) ctx.lineTo(point.x, point.y);
  withSavedState(ctx, () => {
    ctx.translate(edge.x, y + height * 0.56);
    ctx.scale(Math.max(Math.min(width, edge.radiusX * 2) * 0.64, height * 0.56), height * 0.9);
    const shades = ['#219a6d', '#1a865e', '#126b4b', '#0a4833', '#04261c'];
    ctx.fillStyle = radial(ctx, 0, 1, ...shades.map(palette.felt));
    ctx.fill();
  });
  withSavedState(ctx, () => {
    const coarseness = Math.max(1, Math.round(ctx.getTransform().a / 2));
    const grain = feltGrain();
    ctx.setTransform(coarseness, 0, 0, coarseness, 0, 0);
    ctx.imageSmoothingEnabled = false;
    ctx.fillStyle = ctx.createPattern(grain, 'repeat') ?? 'transparent';
    ctx.fill();
    freeCanvas(grain);
  });
}

/** A point on the `line`th line of each pattern, in card widths: across from the middle, and out from the dealer. */
const FELT_PATTERNS: Record<BackPattern, (line: number, along: number) => [number, number]> = {
  lattice: (line, along) => [(line % 2 ? 1 : -1) * (line * 0.6 - 18 + along * 11), along * 9],
  rings: (line, along) => polar(1 + line * 0.42, along),
  rays: (line, along) => polar(along * 16, line / 51),
  waves: (line, along) => [along * 26 - 13, line * 0.55 + Math.sin(along * 24 * Math.PI) * 0.16],
};

function polar(radius: number, halfTurns: number): [number, number] {
  return [radius * Math.cos(halfTurns * Math.PI), radius * Math.sin(halfTurns * Math.PI)];
}

/** The pattern of the game's card back, woven into the felt in perspective. It fades out under the print. */
function paintPattern(ctx: Context2D, { layout, palette }: SceneContext): void {
  const { edge, card, controls, receding } = layout;
  const { y: top, height, width } = controls.table;
  const [near, farScale] = receding ? [9, 0.68] : [height / card / 0.9, 0.85];
  const steps = { lattice: 1, rays: 1, rings: 40, waves: 144 }[palette.pattern];
  const lines = new Path2D();
  for (let line = 0; line < 52; line++) {
    const points = Array.from({ length: steps + 1 }, (_, step) => {
      const [across, out] = FELT_PATTERNS[palette.pattern](line, step / steps);
      const scale = 1 / (1 + (1 / farScale - 1) * (1 - out / near));
      return { x: across * scale * card, y: ((scale - farScale) / (1 - farScale) - 0.5) * height };
    });
    if (steps === 1 || points.some(({ x, y }) => Math.abs(y) < height / 2 && Math.abs(x) < width / 2))
      pathThrough(points, lines);
  }
  withSavedState(ctx, () => {
    ctx.translate(edge.x, top + height / 2);
    const reach = Math.max(width, height) / 2;
    const thread = radial(
      ctx,
      reach * 0.3,
      reach,
      ...['#e3c37a00', '#e3c37a48', '#e3c37a5c'].map(palette.ink),
    );
    // A line of one device pixel is drawn far quicker than a wider one, so its opacity stands in for its width.
    const resolution = ctx.getTransform().a;
    ctx.globalAlpha = Math.min(1, resolution * Math.max(0.4, card / 180));
    stroke(ctx, thread, 0.99 / resolution, lines);
  });
}

function paintLogo(ctx: Context2D, { layout, logo }: SceneContext): void {
  if (!logo) return;
  const { x, y } = centreOf(layout.logo);
  // A drawing with no size of its own reports none in some browsers.
  const [width, height] = logo.naturalWidth > 0 ? [logo.naturalWidth, logo.naturalHeight] : [2, 1];
  const scale = Math.min(layout.logo.width / width, layout.logo.height / height);
  withSavedState(ctx, () => {
    ctx.globalAlpha = 0.9;
    ctx.imageSmoothingQuality = 'high';
    ctx.drawImage(logo, x - (width * scale) / 2, y - (height * scale) / 2, width * scale, height * scale);
  });
}

/** From the felt outwards: the rail's shadow, a brass bead, a wooden race, the padded leather, and its side. */
function paintRail(ctx: Context2D, { layout, palette }: SceneContext): void {
  const { rail, width, height, card, edge } = layout;
  const band = (from: number, to: number, style: string | CanvasGradient): void =>
    fill(ctx, style, pathThrough([...outline(layout, from), ...outline(layout, to).reverse()]));
  const gradient = (...colours: string[]): CanvasGradient =>
    linear(ctx, [0, 0, width, 0], ...colours, ...colours.slice(0, -1).reverse());
  const wood = gradient(...['#3d1d0d', '#6b3719', '#512711', '#8f5226'].map(palette.rail));
  const brass = gradient(...['#7d6230', BRASS, '#f0d795', GOLD].map(palette.accent));

  const far = farEdge(layout);
  const floor = pathThrough(outline(layout, 0.5));
  for (const y of [far, height + 1]) floor.lineTo(2 * width, y);
  for (const y of [height + 1, far]) floor.lineTo(-width, y);
  fill(ctx, FLOOR, floor);
  ctx.fillRect(0, 0, width + 1, Math.ceil(far));

  const shadow = (card * 0.2) / rail;
  for (let step = 0; step < 6; step++) band(-shadow * (1 - step / 6) ** 1.6, 0.02, '#00000018');
  if (layout.receding) {
    const half = halfWidthAt(edge, far) + 1;
    const strip = (from: number, depth: number, style: string | CanvasGradient): void =>
      fill(
        ctx,
        style,
        roundedRect(edge.x - half - card * 0.1, far + from * card, 2 * half + card * 0.2, depth * card, 0),
      );
    strip(0, 0.5, linear(ctx, [0, far, 0, far + card / 2], '#000000a0', '#00000030', '#00000000'));
    strip(0, 0.12, wood);
    strip(0.11, 0.018, brass);
  }

  band(0.7, 1, gradient(...['#24110a', '#3d1d0d', '#512711'].map(palette.rail)));
  band(0, 0.28, wood);
  band(0.12, 0.135, palette.rail('#1d0c0460'));
  band(0.25, 0.88, palette.rail('#0d0807'));
  const sheen = gradient(...['#8a6a5819', '#8a6a5821', '#a8866f2d'].map(palette.rail));
  for (let step = 0; step < 7; step++) {
    const [half, crown] = [0.3 * (1 - step / 7) ** 1.2, 0.56 - 0.014 * step];
    band(crown - half, crown + half, sheen);
  }
  band(0, Math.max(0.04, 1.2 / rail), brass);
  band(0.87, 0.87 + Math.max(0.022, 0.7 / rail), brass);
  if (rail < 20) return;
  withSavedState(ctx, () => {
    ctx.setLineDash([rail * 0.11, rail * 0.08]);
    for (const seam of [0.33, 0.78])
      stroke(ctx, palette.accent('#c9a87848'), rail * 0.02, pathThrough(outline(layout, seam)));
  });
}

/** The surface of the controls, with a brass line towards the table. */
function paintPanels(ctx: Context2D, { layout: { controls }, palette }: SceneContext): void {
  for (const { x, y, width, height } of controls.panels) {
    ctx.fillStyle = linear(ctx, [0, y, 0, y + height], '#1a1512', '#0b0908');
    ctx.fillRect(x, y, width + 1, height + 1);
    ctx.fillStyle = palette.accent('#b8934a90');
    if (controls.sideways) ctx.fillRect(x > 0 ? x : width, y, 1, height);
    else ctx.fillRect(x, y, width + 1, 1);
  }
}
