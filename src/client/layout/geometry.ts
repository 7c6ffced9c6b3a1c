export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Rotation is clockwise, in radians. */
export interface Pose extends Point {
  readonly rotation: number;
}

/** `x` and `y` are the top left corner. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function rectAround({ x, y }: Point, width: number, height = width): Rect {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function bottomOf({ y, height }: Rect): number {
  return y + height;
}

export function toRadians(angle: number): number {
  return (angle * Math.PI) / 180;
}

export function rightOf({ x, width }: Rect): number {
  return x + width;
}

export function rectBetween(left: number, top: number, right: number, bottom: number): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Where the two bounds cross, `high` wins. */
export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
