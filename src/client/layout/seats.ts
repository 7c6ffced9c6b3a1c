import type { SideBetKind } from '../../engine/side-bets.ts';
import { TOUCH_TARGET } from './controls.ts';
import { edgeDepth, type TableEdge } from './felt.ts';
import { bottomOf, centreOf, clamp, rectAround, type Point, type Rect } from './geometry.ts';
import { BOX_RING_SIZE, boxTop, FORESHORTENING, RAIL_KEPT_CLEAR, type Rows, type View } from './sizes.ts';

export interface BoxLayout extends Point {
  /** Where its cards lie when the round is over, and so where a tap enlarges them. */
  readonly zone: Rect;
  readonly target: Rect;
  /** One for each side bet that the table has. They take chips only between rounds. */
  readonly sideTargets: Partial<Record<SideBetKind, Rect>>;
}

/** Enough for a box with a side bet's spot on each side, which a wide screen keeps if it can. */
const LEAST_COLUMN = 150;

export interface Seating {
  readonly edge: TableEdge;
  /** The side bets' spots lie left and right of their box. If not, they lie where its cards will. */
  readonly spotsBeside: boolean;
  /** What the main stakes of one box may take up. */
  readonly stakeWidth: number;
}

interface Seats extends Seating {
  readonly seats: readonly Omit<BoxLayout, 'zone'>[];
  /** From one box to the next. */
  readonly column: number;
}

/** The boxes, from right to left along the felt's edge, and the edge that leaves room for them. */
export function seatsFor(
  view: View,
  table: Rect,
  { card, chip, bets, rail }: Rows,
  count: number,
  kinds: readonly SideBetKind[],
): Seats {
  const middle = centreOf(table).x;
  const receding = view === 'receding';
  const liked = Math.min(table.width * (count > 3 ? 0.8 : 0.74), card * (count > 3 ? 12.5 : 11));
  const column =
    (receding ? clamp(count * LEAST_COLUMN, liked, table.width * 0.92) : table.width - 6) / count;
  const ring = Math.max(TOUCH_TARGET, chip * BOX_RING_SIZE);
  const ringHeight = Math.max(TOUCH_TARGET, chip * BOX_RING_SIZE * FORESHORTENING);
  const spot = Math.max(TOUCH_TARGET, chip * 1.05);
  const spotsBeside = kinds.length > 0 && column >= ring + 2 * spot + 4;
  const spotOffset = (ring + spot) / 2 + clamp((column - ring - 2 * spot) * 0.12, 1, chip * 0.25);

  // How far from its box's middle the lowest corner of a stake lies.
  const corner = spotsBeside ? spotOffset : chip * 0.6;
  const outermost = (column * (count - 1)) / 2 + corner;
  const usual = receding ? table.width / 2 - rail * 1.75 : table.width * (view === 'portrait' ? 0.74 : 0.6);
  const radiusX = Math.max(Math.min(usual, card * 7.8), outermost / (receding ? 0.82 : 0.7));
  const mostRise = card * { sideways: 0.12, portrait: count > 3 ? 0.2 : 0.32, receding: 0.62 }[view];
  const radiusY = Math.min(
    radiusX * (receding ? 0.4 : 0.95),
    mostRise / (1 - edgeDepth(outermost / radiusX)),
  );
  const y = bottomOf(table) - rail - radiusY;
  // However deep the table is, its far side is about a sixth narrower.
  const edge = { x: middle, y, radiusX, radiusY, taper: receding ? (radiusX * 0.2) / (y - table.y) : 0 };

  const seats = Array.from({ length: count }, (_, box) => {
    const offset = ((count - 1) / 2 - box) * column;
    const rise = offset === 0 ? 0 : radiusY * (1 - edgeDepth((Math.abs(offset) + corner) / radiusX));
    const [x, y] = [middle + offset, bottomOf(table) - rise - rail * RAIL_KEPT_CLEAR - bets + boxTop(chip)];
    const above = y - (ringHeight + spot) / 2;
    const spotAt = (index: number): Point => {
      if (spotsBeside) return { x: x + (index * 2 - 1) * spotOffset, y: y - chip * 0.12 };
      if (column < kinds.length * spot + 4) return { x, y: above - index * spot };
      return { x: x + (index - (kinds.length - 1) / 2) * (spot + 2), y: above };
    };
    const sideTargets = Object.fromEntries(
      kinds.map((kind, index) => [kind, rectAround(spotAt(index), spot)]),
    );
    return { x, y, target: rectAround({ x, y }, ring, ringHeight), sideTargets };
  });
  return { edge, seats, column, spotsBeside, stakeWidth: spotsBeside ? 2 * spotOffset - spot - 2 : column };
}
