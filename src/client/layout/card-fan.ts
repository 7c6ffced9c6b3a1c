import { clamp, toRadians, type Pose, type Rect } from './geometry.ts';

/** A card's height, in card widths. */
export const CARD_HEIGHT = 1.4;

/** A card narrower than this cannot be read, so its box shows totals and results alone. */
export const MIN_CARD = 24;

// In card widths. The index is a rank over a suit at the left, and the suit again at the top right,
// so a card shows both from under its neighbour to the right or below.

const STEP = { across: 0.34, down: 0.42, row: 0.66, rise: 0.06 };

/** A fan may be this much smaller than the largest that fits, if it needs fewer rows. */
const TOLERANCE = 0.78;

const TILTS = [-1.4, 1, -0.6, 1.3, -1, 0.5];

interface FanOptions {
  readonly count: number;
  /** The third card lies crosswise. */
  readonly doubled?: boolean;
  readonly largest: number;
  /** How far apart the cards spread where there is room, in card widths. */
  readonly spread: number;
}

export interface Fan {
  readonly card: number;
  readonly poses: readonly Pose[];
  readonly bounds: Rect;
}

/** Card centres from the first card's, and the size of the whole, in card widths. */
interface Shape {
  readonly centres: readonly Pose[];
  readonly width: number;
  readonly height: number;
}

/** Lays a hand on the floor of a zone, as large as it fits, with every index in sight. */
export function fanCards(zone: Rect, { count, doubled, largest, spread }: FanOptions): Fan {
  const sizeOf = ({ width, height }: Shape): number =>
    Math.max(1, Math.floor(Math.min(largest, zone.width / width, zone.height / height + 1e-6)));
  const crosswise = doubled && count === 3;
  const shapes = crosswise
    ? [crossedBeside(), crossedBelow()]
    : Array.from({ length: count }, (_, fewer) => grid(count, count - fewer));
  const best = Math.max(...shapes.map(sizeOf));
  const least = clamp(best * TOLERANCE, MIN_CARD, best);
  const tight = shapes.find((shape) => sizeOf(shape) >= least);
  if (!tight) return { card: largest, poses: [], bounds: zone };

  const card = sizeOf(tight);
  const oneRow = !crosswise && tight === shapes[0];
  const shape = oneRow ? row(count, zone.width / card, zone.height / card, spread) : tight;
  const left = zone.x + (zone.width - shape.width * card) / 2;
  const top = zone.y + zone.height - shape.height * card;
  const poses = shape.centres.map(({ x, y, rotation }, index) => ({
    x: left + (x + 0.5) * card,
    y: top + (y + CARD_HEIGHT / 2) * card,
    rotation: rotation + toRadians(TILTS[index % TILTS.length] ?? 0),
  }));
  return { card, poses, bounds: { x: left, y: top, width: shape.width * card, height: shape.height * card } };
}

function grid(count: number, columns: number): Shape {
  const down = columns === 1 ? STEP.down : STEP.row;
  return {
    centres: Array.from({ length: count }, (_, index) =>
      upright((index % columns) * STEP.across, Math.floor(index / columns) * down),
    ),
    width: 1 + (columns - 1) * STEP.across,
    height: CARD_HEIGHT + (Math.ceil(count / columns) - 1) * down,
  };
}

/** One row, which spreads and climbs into whatever room is left. */
function row(count: number, roomAcross: number, roomUp: number, spread: number): Shape {
  const gaps = count - 1;
  const across = Math.min(spread, (roomAcross - 1) / (gaps || 1));
  const rise = Math.max(0, Math.min(STEP.rise, (roomUp - CARD_HEIGHT) / (gaps || 1)));
  return {
    centres: Array.from({ length: count }, (_, index) => upright(index * across, (gaps - index) * rise)),
    width: 1 + gaps * across,
    height: CARD_HEIGHT + gaps * rise,
  };
}

const OVERHANG = (CARD_HEIGHT - 1) / 2;

function crossedBeside(): Shape {
  const crossed = { x: 2 * STEP.across + OVERHANG, y: -0.08, rotation: toRadians(90) };
  return {
    centres: [upright(0, 0), upright(STEP.across, 0), crossed],
    width: 2 * STEP.across + CARD_HEIGHT,
    height: CARD_HEIGHT,
  };
}

function crossedBelow(): Shape {
  const crossed = { x: OVERHANG, y: STEP.row - OVERHANG, rotation: toRadians(90) };
  return {
    centres: [upright(0, 0), upright(2 * OVERHANG, 0), crossed],
    width: CARD_HEIGHT,
    height: STEP.row + 1,
  };
}

function upright(x: number, y: number): Pose {
  return { x, y, rotation: 0 };
}
