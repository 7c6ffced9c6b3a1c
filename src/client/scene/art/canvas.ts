import { FatalError } from '../../boot/fatal-error.ts';

export type Context2D = CanvasRenderingContext2D;

type Line = [x0: number, y0: number, x1: number, y1: number];

/** A picture `width` by `height` CSS pixels. `paint` draws it about its middle. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  paint(ctx: Context2D): void;
}

export function createCanvas(width: number, height: number): Context2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // Keeps the picture in main memory, where a lost graphics context cannot wipe it.
  const ctx = canvas.getContext('2d', { willReadFrequently: true });
  if (!ctx) throw new FatalError('canvas', ['The browser gave no 2D canvas.']);
  // It would take the page's, and the table is never mirrored.
  ctx.direction = 'ltr';
  return ctx;
}

/** iOS counts a dropped canvas against the page's allowance until it is collected, unless it has no size. */
export function freeCanvas(canvas: HTMLCanvasElement): void {
  canvas.width = canvas.height = 0;
}

export function fill(ctx: Context2D, style: string | CanvasGradient, path: Path2D): void {
  ctx.fillStyle = style;
  ctx.fill(path);
}

export function stroke(ctx: Context2D, style: string | CanvasGradient, width: number, path: Path2D): void {
  ctx.strokeStyle = style;
  ctx.lineWidth = width;
  ctx.stroke(path);
}

function withStops(gradient: CanvasGradient, colours: string[]): CanvasGradient {
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}

export function linear(ctx: Context2D, line: Line, ...colours: string[]): CanvasGradient {
  return withStops(ctx.createLinearGradient(...line), colours);
}

/** About the origin. */
export function radial(ctx: Context2D, inner: number, outer: number, ...colours: string[]): CanvasGradient {
  return withStops(ctx.createRadialGradient(0, 0, inner, 0, 0, outer), colours);
}

/** Runs `draw` and puts the canvas's state back as it was. */
export function withSavedState(ctx: Context2D, draw: () => void): void {
  ctx.save();
  draw();
  ctx.restore();
}

/** A canvas measures shadows in device pixels whatever its transform, so this scales them. */
export function withShadow(
  ctx: Context2D,
  colour: string,
  blur: number,
  offsetY: number,
  draw: () => void,
): void {
  const { a, b } = ctx.getTransform();
  const scale = Math.hypot(a, b);
  withSavedState(ctx, () => {
    ctx.shadowColor = colour;
    ctx.shadowBlur = blur * scale;
    ctx.shadowOffsetY = offsetY * scale;
    draw();
  });
}
