import { directionOfText } from '../../../locale/language.ts';

export type Context2D = CanvasRenderingContext2D;

/** A picture `width` by `height` CSS pixels. `paint` draws it about its middle. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  paint(ctx: Context2D): void;
}

export const GOLD = '#e3c37a';
export const BRIGHT_GOLD = '#f3d991';
export const BRASS = '#b8934a';
export const FULL_CIRCLE = Math.PI * 2;

export function sansFont(weight: 500 | 700, size: number): string {
  return `${weight} ${size}px "Barlow Semi Condensed", Tajawal, "Arial Narrow", sans-serif`;
}

export function serifFont(size: number): string {
  return `700 ${size}px "FeltText Display", Georgia, serif`;
}

export function createCanvas(width: number, height: number): Context2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // Keeps the picture in main memory, where a lost graphics context cannot wipe it.
  const ctx = canvas.getContext('2d', { willReadFrequently: true });
  if (!ctx) throw new Error('The browser gave no 2D canvas');
  // It would take the page's, and the table is never mirrored.
  ctx.direction = 'ltr';
  return ctx;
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

/** Traced by hand, because `roundRect` is missing before Safari 16. */
export function roundedRect(x: number, y: number, width: number, height: number, radius: number): Path2D {
  const path = new Path2D();
  path.moveTo(x + radius, y);
  path.arcTo(x + width, y, x + width, y + height, radius);
  path.arcTo(x + width, y + height, x, y + height, radius);
  path.arcTo(x, y + height, x, y, radius);
  path.arcTo(x, y, x + width, y, radius);
  path.closePath();
  return path;
}

export function ellipse(x: number, y: number, radiusX: number, radiusY = radiusX): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, radiusX, radiusY, 0, 0, FULL_CIRCLE);
  return path;
}

export function withStops(gradient: CanvasGradient, ...colours: string[]): CanvasGradient {
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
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

/** Sets the largest font, up to `size`, in which `text` is no wider than `width`. Returns its size. */
export function fitFont(
  ctx: Context2D,
  font: (size: number) => string,
  size: number,
  text: string,
  width: number,
): number {
  ctx.font = font(size);
  let fitted = Math.min(size, (size * width) / ctx.measureText(text).width);
  ctx.font = font(fitted);
  // Where each letter's width is rounded to a pixel, a text does not shrink in step with its font.
  while (fitted > 4 && ctx.measureText(text).width > width + 0.5) ctx.font = font((fitted -= 0.25));
  return fitted;
}

/** Writes a text in its own direction. */
export function drawText(ctx: Context2D, text: string, x: number, y: number): void {
  withSavedState(ctx, () => {
    ctx.direction = directionOfText(text);
    ctx.fillText(text, x, y);
  });
}

/** From the middle of Barlow's capitals and figures down to their baseline, in ems. */
export const BASELINE_OFFSET = 0.35;
