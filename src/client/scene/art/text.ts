import { directionOfText } from '../../../locale/language.ts';
import { withSavedState, type Context2D } from './canvas.ts';

/** A face at any size. */
export type Font = (size: number) => string;

export function sansFont(weight: 500 | 700, size: number): string {
  return `${weight} ${size}px "Barlow Semi Condensed", Tajawal, "Arial Narrow", sans-serif`;
}

export function serifFont(size: number): string {
  return `700 ${size}px "FeltText Display", Georgia, serif`;
}

/** Sets the largest font, up to `size`, in which `text` is no wider than `width`. Returns its size. */
export function fitFont(ctx: Context2D, font: Font, size: number, text: string, width: number): number {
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
