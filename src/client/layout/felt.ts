// The felt's shape, and the shape of what is printed on it.
import { clamp, rectBetween, type Point, type Rect } from './geometry.ts';

export const EDGE_POWER = 2.5;

/** The felt's edge is the lower half of a superellipse, with straight sides above it. */
export interface TableEdge extends Point {
  readonly radiusX: number;
  readonly radiusY: number;
  /** How far each side leans in, for each pixel that it rises. */
  readonly taper: number;
}

/** The game's name and rules lie on circles about one centre, far above the table. */
export interface FeltTextArea extends Point {
  /** To the outer edge of the insurance band. */
  readonly radius: number;
  readonly height: number;
  readonly halfWidth: number;
  readonly nameWidth: number;
}

/** From the table's middle to its side, at or above its widest. */
export function halfWidthAt(edge: TableEdge, y: number): number {
  const rounding = edge.radiusY * 0.25;
  return edge.radiusX - edge.taper * (Math.hypot(Math.max(0, edge.y - y), rounding) - rounding);
}

/** How far down the edge is, from 1 in the middle to 0 at the side. */
export function edgeDepth(across: number): number {
  return (1 - Math.min(1, across) ** EDGE_POWER) ** (1 / EDGE_POWER);
}

/** How far down the felt's text reaches between two verticals. */
export function feltTextBottom(
  { x, y, radius, halfWidth }: FeltTextArea,
  left: number,
  right: number,
): number {
  const offset = clamp(x, left, right) - x;
  return Math.abs(offset) > halfWidth ? 0 : y + Math.sqrt(radius ** 2 - offset ** 2);
}

export function feltTextBounds({ x, y, radius, height, halfWidth }: FeltTextArea): Rect {
  const top = y + Math.sqrt((radius - height) ** 2 - halfWidth ** 2);
  return rectBetween(x - halfWidth - height * 0.2, top, x + halfWidth + height * 0.2, y + radius + 2);
}
