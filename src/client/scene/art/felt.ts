import { centreOf } from '../../layout/geometry.ts';
import { EDGE_POWER, FORESHORTENING, RING, type Layout } from '../../layout/layout.ts';
import type { Look } from '../look.ts';
import { apart, BRASS, fill, GOLD, newBrush, oval, shaded, stroke, type Brush } from './brush.ts';
import { paintSuit } from './suits.ts';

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
function grain(): HTMLCanvasElement {
  const size = 160;
  const brush = newBrush(size, size);
  const image = brush.createImageData(size, size);
  let seed = 1;
  let fibre = 0;
  for (let pixel = 0; pixel < size * size; pixel++) {
    seed = (seed * 16807) % 2147483647;
    fibre = fibre * 0.3 + (seed / 2147483647 - 0.5);
    image.data.fill(fibre > 0 ? 255 : 0, pixel * 4, pixel * 4 + 3);
    image.data[pixel * 4 + 3] = Math.abs(fibre) * (fibre > 0 ? 17 : 46);
  }
  brush.putImageData(image, 0, 0);
  return brush.canvas;
}

export function paintFelt(brush: Brush, { layout, palette }: Look): void {
  const { width, edge, controls } = layout;
  const depth = edge.y + edge.radiusY - controls.topBar;
  apart(brush, () => {
    const across = Math.max(Math.min(width, edge.radiusX * 2) * 0.62, depth * 0.52);
    brush.translate(edge.x, controls.topBar + depth * 0.52);
    brush.scale(across, depth * 0.92);
    brush.fillStyle = shaded(
      brush.createRadialGradient(0, 0, 0, 0, 0, 1),
      ...['#1b8a62', '#147452', '#0c543c', '#052b20'].map(palette.felt),
    );
    brush.fillRect(-4, -4, 8, 8);
  });
  apart(brush, () => {
    const coarseness = Math.max(1, Math.round(brush.getTransform().a / 2));
    brush.setTransform(coarseness, 0, 0, coarseness, 0, 0);
    brush.imageSmoothingEnabled = false;
    brush.fillStyle = brush.createPattern(grain(), 'repeat') ?? 'transparent';
    brush.fillRect(0, 0, brush.canvas.width, brush.canvas.height);
  });
}

export function paintLogo(brush: Brush, { layout, logo }: Look): void {
  if (!logo) return;
  const { x, y } = centreOf(layout.logo);
  // A drawing with no size of its own reports none in some browsers.
  const [width, height] = logo.naturalWidth > 0 ? [logo.naturalWidth, logo.naturalHeight] : [2, 1];
  const scale = Math.min(layout.logo.width / width, layout.logo.height / height);
  apart(brush, () => {
    brush.globalAlpha = 0.85;
    brush.imageSmoothingQuality = 'high';
    brush.drawImage(logo, x - (width * scale) / 2, y - (height * scale) / 2, width * scale, height * scale);
  });
}

export function paintBoxes(brush: Brush, { layout: { boxes, chip }, palette: { print } }: Look): void {
  const radius = (chip * RING) / 2;
  for (const { x, y } of boxes) {
    const ring = oval(x, y, radius, radius * FORESHORTENING);
    fill(brush, '#00000026', ring);
    stroke(brush, print('#e3c37ab8'), chip * 0.042, ring);
    stroke(
      brush,
      print('#e3c37a55'),
      chip * 0.018,
      oval(x, y, radius * 0.87, radius * 0.85 * FORESHORTENING),
    );
    paintSuit(brush, 'S', x, y, chip * 0.42, print('#e3c37a48'));
  }
}

/** From the felt outwards: a brass bead, a wooden race, the padded leather, and brass again. */
export function paintRail(brush: Brush, { layout, palette }: Look): void {
  const { rail, width, height } = layout;
  const band = (from: number, to: number, style: string | CanvasGradient): void =>
    stroke(brush, style, (to - from) * rail, edgePath(layout, ((from + to) / 2) * rail));
  const lit = (...colours: string[]): CanvasGradient =>
    shaded(brush.createLinearGradient(0, 0, width, 0), ...colours, ...colours.slice(0, -1).reverse());

  const outside = edgePath(layout, rail / 2);
  outside.lineTo(width + rail, -100);
  outside.lineTo(width + rail, height);
  outside.lineTo(-rail, height);
  outside.lineTo(-rail, -100);
  fill(brush, FLOOR, outside);

  const steps = 14;
  for (let step = 0; step < steps; step++) {
    band(-0.34 * (1 - step / steps) ** 1.6, 0.02, '#0000000f');
  }
  band(0, 1, lit(...['#35190c', '#5d2f16', '#47220f', '#7a421e'].map(palette.rail)));
  for (const line of [0.08, 0.125, 0.19]) band(line, line + 0.012, palette.rail('#1d0c0460'));
  band(0.235, 0.97, palette.rail('#0d0807'));
  for (let step = 0; step < steps; step++) {
    const half = 0.35 * (1 - step / steps) ** 1.25;
    const crown = 0.6 - (0.1 * step) / steps;
    band(crown - half, crown + half, lit(...['#8a6a5808', '#8a6a5810', '#a8866f16'].map(palette.rail)));
  }
  const brass = lit(...['#7d6230', BRASS, '#f0d795', GOLD].map(palette.accent));
  band(0, 0.04, brass);
  band(0.965, 1, brass);
  apart(brush, () => {
    brush.setLineDash([rail * 0.08, rail * 0.06]);
    for (const seam of [0.31, 0.87]) band(seam, seam + 0.014, palette.accent('#c9a87840'));
  });
}
