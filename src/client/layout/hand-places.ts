// Fits the hands of one box, with their totals and results, into the room that the box is given.
import { at } from '../../engine/errors.ts';
import { sum } from '../game/betting.ts';
import { fanCards, MIN_CARD, type Fan } from './card-fan.ts';
import { bottomOf, centreOf, clamp, rectBetween, rightOf, type Point, type Rect } from './geometry.ts';
import type { Layout } from './layout.ts';
import { MIN_TAG } from './sizes.ts';

/** The widths that a tag needs: for a total, for a result over it, and for a result beside it. */
export const TAG_WIDTH = { total: 28, above: 46, besideSplit: 58, beside: 76 };

/** How far apart a hand's cards lie where there is room, in card widths. */
const SPREAD = 0.38;

export interface Tag extends Point {
  readonly size: number;
  readonly width: number;
  /** Where a result goes, from the total. With `none`, only the tag's colour tells it. */
  readonly result: 'beside' | 'above' | 'none';
}

export interface HandPlace {
  readonly fan: Fan | null;
  readonly tag: Tag;
}

/** What the place of a hand depends on. */
export interface HandShape {
  readonly count: number;
  readonly doubled?: boolean;
  readonly split: boolean;
  readonly hasResult: boolean;
  readonly large: boolean;
}

export interface BoxOfHands {
  readonly x: number;
  readonly room: Rect;
  readonly hands: readonly HandShape[];
}

/** A box's hands, in the fewest rows that leave their cards about as large as they can be. */
export function placeHands(
  layout: Layout,
  group: BoxOfHands,
  largest: number,
  needsResults: boolean,
): HandPlace[] {
  const { x, room, hands } = group;
  const count = hands.length;
  const widths = hands.map((hand) => widthWanted(hand, largest));
  const narrowest = needsResults ? TAG_WIDTH.above : TAG_WIDTH.total;
  const grids = [...new Set([count, Math.ceil(count / 2), 1])]
    .filter((columns) => columns === 1 || room.width / columns >= narrowest)
    .map((columns) => {
      const roomy = columns === count && sum(widths) <= room.width;
      const even = Array<number>(columns).fill(Math.min(room.width / columns, Math.max(...widths)));
      return placeInRows(layout, hands, cellsAcross(room, x, roomy ? widths : even), largest);
    });
  const best = Math.max(MIN_CARD, ...grids.map((grid) => smallestIn(grid) * 0.8));
  return grids.find((grid) => smallestIn(grid) >= best) ?? tagsAlone(layout, group, needsResults);
}

/** The first hands lie in the top row. Each row rests on the cards of the one below. */
function placeInRows(
  layout: Layout,
  hands: readonly HandShape[],
  columns: readonly Rect[],
  largest: number,
): HandPlace[] {
  const { y: top, height } = at(columns, 0);
  const places: HandPlace[] = [];
  let floor = top + height;
  for (let row = Math.ceil(hands.length / columns.length) - 1; row >= 0; row--) {
    const share = (floor - top - 3 * row) / (row + 1);
    const inRow = hands.slice(row * columns.length, (row + 1) * columns.length);
    places.unshift(
      ...inRow.map((hand, column) =>
        placeHand(layout, hand, { ...at(columns, column), y: floor - share, height: share }, largest),
      ),
    );
    floor = Math.min(...places.map((place) => areaOf(place).y)) - 3;
  }
  return places;
}

function tagsAlone(layout: Layout, { x, room, hands }: BoxOfHands, needsResults: boolean): HandPlace[] {
  const withResults = tagRows(hands.length, room.width, TAG_WIDTH.besideSplit);
  const fits = needsResults && withResults * (MIN_TAG + 1) <= room.height;
  const rows = fits ? withResults : tagRows(hands.length, room.width, TAG_WIDTH.total);
  const across = Math.ceil(hands.length / rows);
  const columns = cellsAcross(
    room,
    x,
    Array<number>(across).fill(Math.min(room.width / across, layout.label * 6)),
  );
  const height = clamp(room.height / rows, MIN_TAG + 1, hands.length > 1 ? layout.label + 3 : Infinity);
  return hands.map((hand, order) => {
    const y = bottomOf(room) - (rows - Math.floor(order / across)) * height;
    return {
      fan: null,
      tag: tagIn({ ...at(columns, order % across), y, height }, hand, Math.min(layout.label, height - 2)),
    };
  });
}

export function tagRows(count: number, width: number, tagWidth: number): number {
  return Math.ceil(count / Math.max(1, Math.floor(width / tagWidth)));
}

export function placeHand({ label }: Layout, hand: HandShape, cell: Rect, largest: number): HandPlace {
  const tag = tagIn(cell, hand, hand.large ? label * 1.15 : Math.min(label, largest * 0.32));
  const tags = tag.size * (hand.hasResult && tag.result === 'above' ? 2 : 1);
  // Cards lie a little askew.
  const margin = Math.max(1.5, largest * 0.02);
  const zone = rectBetween(cell.x + margin, cell.y, rightOf(cell) - margin, bottomOf(cell) - tags - margin);
  // A first card takes the size that it will have beside the second.
  const options = { count: Math.max(2, hand.count), doubled: hand.doubled, largest, spread: SPREAD };
  return { fan: fanCards(zone, options), tag };
}

function tagIn(cell: Rect, { split }: HandShape, largest: number): Tag {
  const width = Math.floor(cell.width);
  const size = Math.max(MIN_TAG, Math.round(Math.min(largest, width / 4)));
  const low = cell.height < 2 * size;
  const beside = width >= (split || low ? TAG_WIDTH.besideSplit : TAG_WIDTH.beside);
  const result = beside ? 'beside' : width >= TAG_WIDTH.above && !low ? 'above' : 'none';
  return { x: centreOf(cell).x, y: bottomOf(cell) - size / 2, size, width: width - 1, result };
}

/** Room for a third card is kept, so that most hands take one without moving their neighbours. */
export function widthWanted({ count, doubled }: HandShape, card: number): number {
  return card * (doubled ? 2.2 : 1.07 + SPREAD * (Math.max(3, count) - 1));
}

/** Cells from right to left, as play runs, as nearly centred on `x` as the room allows. */
export function cellsAcross(room: Rect, x: number, widths: readonly number[]): Rect[] {
  const total = sum(widths);
  let left = clamp(x + total / 2, room.x + total, rightOf(room));
  return widths.map((width) => ({ ...room, x: (left -= width), width }));
}

export function areaOf({ fan, tag }: HandPlace): Rect {
  return (
    fan?.bounds ?? { x: tag.x - tag.width / 2, y: tag.y - tag.size * 1.5, width: tag.width, height: tag.size }
  );
}

export function smallestIn(places: readonly HandPlace[]): number {
  return Math.min(...places.map(({ fan }) => fan?.card ?? 0));
}
