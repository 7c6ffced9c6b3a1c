import { bottomOf, type Rect } from '../../../client/layout/geometry.ts';

/** One text as it was laid out, in the window's pixels. */
export interface Ink {
  readonly text: string;
  /** What the letters cover, line by line or stretch by stretch. */
  readonly marks: readonly Rect[];
  /** The type size, and the size that it would have with room enough. */
  readonly size: number;
  readonly fullSize: number;
  /** What it runs out of, if it does. */
  readonly outside?: string | undefined;
  /** Absent on the canvas. */
  readonly element?: Element;
  readonly paragraph?: Element | undefined;
}

/** Edges are smoothed over a pixel, so less than this is not seen. */
export const SLACK = 1;

export function rectOf(left: number, top: number, right: number, bottom: number): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function fitsAcross(inner: Rect, outer: Rect): boolean {
  return inner.x >= outer.x - SLACK && inner.x + inner.width <= outer.x + outer.width + SLACK;
}

export function fitsIn(inner: Rect, outer: Rect): boolean {
  return fitsAcross(inner, outer) && inner.y >= outer.y - SLACK && bottomOf(inner) <= bottomOf(outer) + SLACK;
}

export function overlap(a: Rect, b: Rect): boolean {
  return (
    Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y) > SLACK &&
    Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > SLACK
  );
}

export function sizeIn(font: string): number {
  return Number(/([\d.]+)px/.exec(font)?.[1]);
}
