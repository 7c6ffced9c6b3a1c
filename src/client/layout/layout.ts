import { boxesOf, DEFAULT_RULES, hasHoleCard, type Rules } from '../../engine/rules.ts';
import { paytablesOf, type SideBetKind } from '../../engine/side-bets.ts';
import { CARD_HEIGHT } from './card-fan.ts';
import { controlsLayout, TOUCH_TARGET, type ControlsLayout } from './controls.ts';
import {
  bottomOf,
  centreOf,
  clamp,
  rectAround,
  rectBetween,
  rightOf,
  toRadians,
  type Point,
  type Pose,
  type Rect,
} from './geometry.ts';

/** Chips and boxes are seen from a little in front, which flattens their circles by this much. */
export const FORESHORTENING = 0.86;

/** A box's ring, in chip widths. */
export const BOX_RING_SIZE = 1.56;

export const EDGE_POWER = 2.5;
export const INSURANCE_BAND_SHARE = 0.27;

/** The felt's edge is the lower half of a superellipse, with straight sides above it. */
interface TableEdge extends Point {
  readonly radiusX: number;
  readonly radiusY: number;
}

/** The game's name and rules lie on circles about one centre, far above the table. */
interface FeltTextArea extends Point {
  /** To the outer edge of the insurance band. */
  readonly radius: number;
  readonly height: number;
  readonly halfWidth: number;
  readonly nameWidth: number;
}

export interface BoxLayout extends Point {
  /** Where its cards lie when the round is over, and so where a tap enlarges them. */
  readonly zone: Rect;
  readonly target: Rect;
  /** One for each side bet that the table has. They take chips only between rounds. */
  readonly sideTargets: Partial<Record<SideBetKind, Rect>>;
}

/** The sizes that the rest derives from. */
interface Sizes {
  /** The width of a card in the hand being played. */
  readonly largeCard: number;
  /** The most that any other card has. */
  readonly card: number;
  readonly chip: number;
  readonly label: number;
}

/** Where everything goes, in CSS pixels. */
export interface Layout extends Sizes {
  readonly width: number;
  readonly height: number;
  readonly portrait: boolean;
  readonly controls: ControlsLayout;
  readonly edge: TableEdge;
  readonly rail: number;
  readonly feltText: FeltTextArea;
  readonly sign: Rect;
  /** The card at the shoe's mouth. */
  readonly shoe: Pose & { readonly card: number };
  /** The dealer's chips: lost stakes go to its middle, and winnings come from there. It may be out of sight. */
  readonly tray: Rect;
  /** The top card in the discard holder, which may be out of sight too. */
  readonly discard: Pose & { readonly card: number };
  readonly dealer: Rect;
  /** Where a hand is shown large if its own box has no room for that. */
  readonly closeUp: Rect;
  /** The dealer's cards, while the close-up is in use. */
  readonly dealerAside: Rect;
  readonly logo: Rect;
  readonly prompt: Point;
  readonly boxes: readonly BoxLayout[];
  /** The side bets' spots lie left and right of their box. If not, they lie where its cards will. */
  readonly spotsBeside: boolean;
  /** What the main stakes of one box may take up. */
  readonly stakeWidth: number;
  readonly holeCard: boolean;
}

export function edgeAt({ x: centre, y, radiusX, radiusY }: TableEdge, x: number): number {
  return y + radiusY * edgeDepth(Math.abs(x - centre) / radiusX);
}

/** How far down the edge is, from 1 in the middle to 0 at the side. */
function edgeDepth(across: number): number {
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

/** The rows that the middle of the table is made of, from the dealer down. */
type Rows = Sizes & Record<'margin' | 'dealer' | 'feltText' | 'hand' | 'bets' | 'sum', number>;

function rowsFor(largeCard: number, { sideways, table }: ControlsLayout, boxes: number): Rows {
  const card = Math.round(largeCard * (sideways ? 0.72 : 0.8));
  const chip = Math.floor(
    Math.min(Math.max(28, card * (boxes > 3 ? 0.5 : 0.58)), table.width / boxes / (BOX_RING_SIZE * 1.12)),
  );
  const label = Math.max(17, Math.round(card * 0.26));
  const margin = card * 0.1;
  const dealer = card * CARD_HEIGHT + label * 0.9;
  const feltText = Math.max(66, card * (sideways ? 1.4 : 1.12));
  const hand = largeCard * CARD_HEIGHT + label * (sideways ? 1 : 1.25);
  const bets = chip * 1.47 + label * 0.7;
  // Sideways, the text is read between rounds, and the cards then take its room.
  const sum = margin + dealer + (sideways ? 0 : feltText) + hand + bets;
  return { largeCard, card, chip, label, margin, dealer, feltText, hand, bets, sum };
}

export function layoutFor(
  width: number,
  height: number,
  stripParts = 0,
  rules: Rules = DEFAULT_RULES,
  leftHanded = false,
): Layout {
  const portrait = width < height * 0.95;
  const controls = controlsLayout(width, height, portrait, stripParts, leftHanded);
  const { table, sideways } = controls;
  const count = boxesOf(rules);
  const kinds = paytablesOf(rules).map(({ kind }) => kind);
  const middle = width / 2;
  const bottom = bottomOf(table) - (sideways ? 5 : 0);

  let rows = rowsFor(Math.floor(table.width / (portrait ? 3.7 : sideways ? 4.4 : 8.4)), controls, count);
  while (rows.largeCard > 30 && rows.sum > bottom - table.y)
    rows = rowsFor(rows.largeCard - 1, controls, count);
  const { largeCard, card, chip, label } = rows;
  const spare = Math.max(0, bottom - table.y - rows.sum);
  const { edge, seats, column, ...spots } = seatsFor(controls, portrait, rows, bottom, count, kinds);

  const signWidth = Math.max(86, card * (portrait ? 1.14 : 1.46));
  const close = portrait || sideways;
  const sign = {
    x: close ? table.x + card * 0.1 : middle - Math.min(middle, edge.radiusX) * 0.8,
    y: table.y + card * (close ? 0.12 : 0.3),
    width: signWidth,
    height: signWidth * (kinds.length > 0 ? 0.62 : 0.47),
  };
  // A narrow table between two columns has its shoe out of sight.
  const shoeInSight = !sideways || table.width > 8.5 * card;
  const shoe = close
    ? { x: rightOf(table) - card * 0.52, y: table.y + card * (shoeInSight ? 0.5 : -1.4), card: card * 0.56 }
    : { x: middle + Math.min(middle, edge.radiusX) * 0.66, y: table.y + card * 0.78, card: card * 0.74 };

  const dealerTop = table.y + rows.margin + spare * (portrait ? 0.4 : 0.25);
  const besideSign = !portrait || dealerTop < bottomOf(sign) + label;
  const dealerHalf = Math.min(
    middle - (besideSign ? rightOf(sign) : 0) - card * 0.1,
    card * (close ? 2.4 : 1.8),
  );
  const dealer = { x: middle - dealerHalf, y: dealerTop, width: dealerHalf * 2, height: card * CARD_HEIGHT };
  const handsTop = dealerTop + rows.dealer;
  const boxes = seats.map((seat) => ({
    ...seat,
    zone: rectBetween(seat.x - column / 2, handsTop, seat.x + column / 2, seat.y - chip * 0.8),
  }));

  const targets = seats.flatMap(({ target, sideTargets }) => [target, ...Object.values(sideTargets)]);
  const aboveTargets = Math.min(...targets.map(({ y }) => y)) - 2;
  const promptHeight = label * 1.5;
  const textBottom = Math.min(
    aboveTargets - promptHeight,
    sideways ? table.y + table.height * 0.56 : handsTop + spare * 0.1 + rows.feltText,
  );
  const textHeight = clamp(textBottom - bottomOf(sign) - label * 0.4, 60, rows.feltText);
  const halfWidth = Math.min(table.width / 2 - card * 0.3, textHeight * (close ? 2.3 : 2.1));
  const radius = halfWidth * (close ? 3.6 : 3.2);
  const nameBySign = textBottom - textHeight * 1.1 < bottomOf(sign);
  const nameWidth = Math.min(halfWidth * 1.6, nameBySign ? 2 * (middle - rightOf(sign)) - label : Infinity);
  const feltText = { x: middle, y: textBottom - radius, radius, height: textHeight, halfWidth, nameWidth };

  // Above the dealer's cards where there is room, and else under them, as on a real table.
  const logoTop = table.y + card * 0.15;
  const logoBottom =
    dealerTop - logoTop > card * 0.7 ? dealerTop : Math.min(handsTop, textBottom - textHeight);
  const logo = rectAround(
    { x: middle, y: (table.y + logoBottom) / 2 },
    Math.min(2 * (middle - rightOf(sign)) - card * 0.3, card * 3.2),
    clamp(logoBottom - logoTop - card * 0.15, 1, card * 1.1),
  );

  return {
    width,
    height,
    portrait,
    controls,
    largeCard,
    card,
    chip,
    label,
    edge,
    rail: sideways ? card * 0.6 : Math.max(controls.button * 0.9, card * 0.56),
    feltText,
    sign,
    shoe: { ...shoe, rotation: toRadians(close ? 52 : 58) },
    tray: rectAround({ x: middle, y: table.y - card * 0.3 }, card * 3, card * 0.6),
    discard: { x: middle - card * 3, y: table.y - card, rotation: toRadians(-50), card: shoe.card },
    dealer,
    ...(sideways
      ? closeUpBeside(rows, dealer, rightOf(sign), rightOf(table) - card * (shoeInSight ? 1.15 : 0.12))
      : closeUpBelow(rows, dealer, boxes)),
    logo,
    prompt: { x: middle, y: Math.max((textBottom + aboveTargets) / 2, aboveTargets - card * 0.8) },
    boxes,
    ...spots,
    holeCard: hasHoleCard(rules),
  };
}

interface Seats extends Pick<Layout, 'edge' | 'spotsBeside' | 'stakeWidth'> {
  readonly seats: readonly Omit<BoxLayout, 'zone'>[];
  /** From one box to the next. */
  readonly column: number;
}

/** The boxes, from right to left along the felt's edge, and the edge that leaves room for them. */
function seatsFor(
  { table, sideways, em }: ControlsLayout,
  portrait: boolean,
  { card, chip, label, bets }: Rows,
  bottom: number,
  count: number,
  kinds: readonly SideBetKind[],
): Seats {
  const middle = centreOf(table).x;
  const wide = Math.min(table.width * (count > 3 ? 0.9 : 0.76), card * (count > 3 ? 13 : 11));
  const column = (portrait || sideways ? table.width - 6 : wide) / count;
  const ring = Math.max(TOUCH_TARGET, chip * BOX_RING_SIZE);
  const ringHeight = Math.max(TOUCH_TARGET, chip * BOX_RING_SIZE * FORESHORTENING);
  const spot = Math.max(TOUCH_TARGET, chip * 1.05);
  const spotsBeside = kinds.length > 0 && column >= ring + 2 * spot + 4;
  const spotOffset = (ring + spot) / 2 + clamp((column - ring - 2 * spot) * 0.12, 1, chip * 0.25);

  // How far from its box's middle the lowest corner of a stake lies.
  const corner = spotsBeside ? spotOffset : chip * 0.6;
  const outermost = (column * (count - 1)) / 2 + corner;
  const usual = portrait ? table.width * 0.74 : sideways ? table.width * 0.6 : table.width / 2 - card * 0.12;
  const radiusX = Math.max(Math.min(usual, card * 7.8), outermost / 0.7);
  const mostRise = card * (sideways ? 0.12 : portrait ? (count > 3 ? 0.2 : 0.32) : 0.4);
  const radiusY = Math.min(
    radiusX * (portrait ? 0.95 : 0.78),
    mostRise / (1 - edgeDepth(outermost / radiusX)),
  );
  const edge = { x: middle, y: bottom + (sideways ? label * 0.2 : em * 0.7) - radiusY, radiusX, radiusY };

  const seats = Array.from({ length: count }, (_, box) => {
    const offset = ((count - 1) / 2 - box) * column;
    const rise = offset === 0 ? 0 : radiusY * (1 - edgeDepth((Math.abs(offset) + corner) / radiusX));
    const [x, y] = [middle + offset, bottom - rise - bets + chip * 0.8];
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

type CloseUp = Pick<Layout, 'closeUp' | 'dealerAside'>;

/** The dealer's cards shrink a little, and the close-up lies between them and the boxes. */
function closeUpBelow({ card, label, hand }: Rows, dealer: Rect, boxes: readonly BoxLayout[]): CloseUp {
  const dealerAside = { ...dealer, height: Math.round(card * 0.84) * CARD_HEIGHT };
  const top = bottomOf(dealerAside) + label * 1.1;
  const zones = boxes.map(({ zone }) => zone);
  const spare = Math.min(...zones.map(bottomOf)) - top - hand - card * 1.3;
  const [left, right] = [Math.min(...zones.map(({ x }) => x)), Math.max(...zones.map(rightOf))];
  return { dealerAside, closeUp: rectBetween(left, top, right, top + hand + Math.max(0, spare * 0.6)) };
}

/** On a low screen the dealer's cards move to the left, and the close-up lies beside them. */
function closeUpBeside({ card, hand, margin }: Rows, dealer: Rect, left: number, right: number): CloseUp {
  const width = Math.max(84, card * 1.5, (right - left) * 0.24);
  return {
    dealerAside: { ...dealer, x: left + margin, width },
    closeUp: rectBetween(left + width + 2 * margin, dealer.y, right, dealer.y + hand + margin),
  };
}
