import { directionOfText } from '../../../locale/language.ts';

export type Brush = CanvasRenderingContext2D;

/** A picture `width` by `height` CSS pixels. `paint` draws it about its middle. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  paint(brush: Brush): void;
}

export const GOLD = '#e3c37a';
export const BRIGHT_GOLD = '#f3d991';
export const BRASS = '#b8934a';
export const TURN = Math.PI * 2;

export function sans(weight: 500 | 700, size: number): string {
  return `${weight} ${size}px "Barlow Semi Condensed", Tajawal, "Arial Narrow", sans-serif`;
}

export function serif(size: number): string {
  return `700 ${size}px "FeltText Display", Georgia, serif`;
}

export function newBrush(width: number, height: number): Brush {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // Keeps the picture in main memory, where a lost graphics context cannot wipe it.
  const brush = canvas.getContext('2d', { willReadFrequently: true });
  if (!brush) throw new Error('The browser gave no 2D canvas');
  // It would take the page's, and the table is never mirrored.
  brush.direction = 'ltr';
  return brush;
}

export function fill(brush: Brush, style: string | CanvasGradient, path: Path2D): void {
  brush.fillStyle = style;
  brush.fill(path);
}

export function stroke(brush: Brush, style: string | CanvasGradient, width: number, path: Path2D): void {
  brush.strokeStyle = style;
  brush.lineWidth = width;
  brush.stroke(path);
}

/** Traced by hand, because `roundRect` is missing before Safari 16. */
export function rounded(x: number, y: number, width: number, height: number, radius: number): Path2D {
  const path = new Path2D();
  path.moveTo(x + radius, y);
  path.arcTo(x + width, y, x + width, y + height, radius);
  path.arcTo(x + width, y + height, x, y + height, radius);
  path.arcTo(x, y + height, x, y, radius);
  path.arcTo(x, y, x + width, y, radius);
  path.closePath();
  return path;
}

export function oval(x: number, y: number, radiusX: number, radiusY = radiusX): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, radiusX, radiusY, 0, 0, TURN);
  return path;
}

export function shaded(gradient: CanvasGradient, ...colours: string[]): CanvasGradient {
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}

/** Runs `draw` and puts the brush back as it was. */
export function apart(brush: Brush, draw: () => void): void {
  brush.save();
  draw();
  brush.restore();
}

/** A canvas measures shadows in device pixels whatever its transform, so this scales them. */
export function withShadow(brush: Brush, colour: string, blur: number, drop: number, draw: () => void): void {
  const { a, b } = brush.getTransform();
  const scale = Math.hypot(a, b);
  apart(brush, () => {
    brush.shadowColor = colour;
    brush.shadowBlur = blur * scale;
    brush.shadowOffsetY = drop * scale;
    draw();
  });
}

/** Sets the largest font, up to `size`, in which `text` is no wider than `width`. Returns its size. */
export function fitFont(
  brush: Brush,
  font: (size: number) => string,
  size: number,
  text: string,
  width: number,
): number {
  brush.font = font(size);
  let fitted = Math.min(size, (size * width) / brush.measureText(text).width);
  brush.font = font(fitted);
  // Where each letter's width is rounded to a pixel, a text does not shrink in step with its type.
  while (fitted > 4 && brush.measureText(text).width > width + 0.5) brush.font = font((fitted -= 0.25));
  return fitted;
}

/** Writes a text in its own direction. */
export function write(brush: Brush, text: string, x: number, y: number): void {
  apart(brush, () => {
    brush.direction = directionOfText(text);
    brush.fillText(text, x, y);
  });
}

/** From the middle of Barlow's capitals and figures down to their baseline, in type sizes. */
export const TO_BASELINE = 0.35;
