import { boxesOf, DEFAULT_RULES, type Rules } from '../../engine/rules.ts';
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
export const FORESHORTENING = 0.78;

/** A box's ring, in chip widths. */
export const BOX_RING_SIZE = 1.56;

export const EDGE_POWER = 2.5;
export const INSURANCE_BAND_SHARE = 0.26;

/** The lowest that a label with readable text can be. */
export const MIN_TAG = 16;

/** The felt's edge is the lower half of a superellipse, with straight sides above it. */
interface TableEdge extends Point {
  readonly radiusX: number;
  readonly radiusY: number;
  /** How far each side leans in, for each pixel that it rises. */
  readonly taper: number;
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

/** `card` is the width of a card that lies there. */
type CardPlace = Pose & { readonly card: number };

/** The sizes that the rest derives from. */
interface Sizes {
  /** The width of a card in the hand being played. */
  readonly largeCard: number;
  /** The most that any other card has. */
  readonly card: number;
  readonly chip: number;
  /** The height of a hand's total, and of an amount of money. */
  readonly label: number;
  readonly amount: number;
}

/** Where everything goes, in CSS pixels. */
export interface Layout extends Sizes {
  readonly width: number;
  readonly height: number;
  readonly portrait: boolean;
  /** The whole table is in view, in perspective. A phone shows its middle alone. */
  readonly receding: boolean;
  readonly controls: ControlsLayout;
  readonly edge: TableEdge;
  /** The rail's thickness in front of the player. */
  readonly rail: number;
  readonly feltText: FeltTextArea;
  readonly sign: Rect;
  /** The card at the shoe's mouth. On a small screen it may be out of sight, above the table. */
  readonly shoe: CardPlace;
  /** The dealer's chips: lost stakes go to its middle, and winnings come from there. It may be out of sight too. */
  readonly tray: Rect;
  /** The top card in the discard holder, or a place out of sight. */
  readonly discard: CardPlace;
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
}

export function edgeAt({ x: centre, y, radiusX, radiusY }: TableEdge, x: number): number {
  return y + radiusY * edgeDepth(Math.abs(x - centre) / radiusX);
}

/** From the table's middle to its side, at or above its widest. */
export function halfWidthAt(edge: TableEdge, y: number): number {
  const rounding = edge.radiusY * 0.25;
  return edge.radiusX - edge.taper * (Math.hypot(Math.max(0, edge.y - y), rounding) - rounding);
}

/** What the total of the hand in play takes up under its cards. */
export function tagRoom({ label }: Pick<Sizes, 'label'>): number {
  return label * 1.27 + 1;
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
type Rows = Sizes &
  Record<'tray' | 'margin' | 'dealer' | 'feltText' | 'hand' | 'bets' | 'rail' | 'sum', number>;

type View = 'portrait' | 'sideways' | 'receding';

/** Upright, a phone shows the tray only if the hand in play keeps cards this wide. */
const LEAST_CARD_WITH_TRAY = 90;

function rowsFor(largeCard: number, view: View, table: Rect, boxes: number): Rows {
  const [sideways, receding] = [view === 'sideways', view === 'receding'];
  const card = Math.round(largeCard * (sideways ? 0.72 : 0.8));
  const chip = Math.floor(
    Math.min(Math.max(28, card * (boxes > 3 ? 0.52 : 0.6)), table.width / boxes / (BOX_RING_SIZE * 1.12)),
  );
  const label = Math.max(17, Math.round(card * 0.26));
  const amount = Math.max(MIN_TAG, Math.round(label * 0.86));
  const tray = card * (receding ? 0.5 : !sideways && largeCard >= LEAST_CARD_WITH_TRAY ? 0.27 : 0);
  const margin = card * 0.09;
  // The dealer's total lies beside the cards where there is room for that, and else under them.
  const dealer = card * CARD_HEIGHT + (receding ? card * 0.18 : label + (sideways ? 4 : 7));
  const feltText = Math.max(66, card * (sideways ? 1.5 : receding ? 1.18 : 1));
  const hand = largeCard * CARD_HEIGHT + tagRoom({ label }) + (sideways ? 0 : receding ? label * 0.5 : 2);
  const bets = boxTop(chip) + chip * 0.5 + amount;
  const rail = Math.max(7, card * (receding ? 0.4 : sideways ? 0.12 : 0.17));
  // Sideways, the text is read between rounds, and the cards then take its room.
  const sum = tray + margin + dealer + (sideways ? 0 : feltText) + hand + bets + rail * RAIL_KEPT_CLEAR;
  return { largeCard, card, chip, label, amount, tray, margin, dealer, feltText, hand, bets, rail, sum };
}

/** The amounts may reach over the rest of the rail, which is its wooden race. */
const RAIL_KEPT_CLEAR = 0.85;

/** From the middle of a box up to where its cards may lie: past the highest stack, and past its target. */
function boxTop(chip: number): number {
  return Math.max(TOUCH_TARGET / 2, chip * 0.72);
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
  const receding = !portrait && !sideways;
  const view = portrait ? 'portrait' : sideways ? 'sideways' : 'receding';
  const count = boxesOf(rules);
  const kinds = paytablesOf(rules).map(({ kind }) => kind);
  const middle = width / 2;

  let rows = rowsFor(Math.floor(table.width / (portrait ? 3.7 : sideways ? 4.4 : 9.8)), view, table, count);
  while (rows.largeCard > 30 && rows.sum > table.height)
    rows = rowsFor(rows.largeCard - 1, view, table, count);
  const { largeCard, card, chip, label, amount, rail } = rows;
  const spare = Math.max(0, table.height - rows.sum);
  const { edge, seats, column, ...spots } = seatsFor(view, table, rows, count, kinds);

  // What stands on the dealer's side keeps within `reach` of the middle.
  const top = table.y + card * (receding ? 0.36 : 0.11);
  const reach = receding
    ? Math.min(middle, halfWidthAt(edge, top)) - card * 0.2
    : table.width / 2 - card * 0.09;
  const signWidth = Math.max(86, card * (portrait ? 1.14 : 1.46));
  const sign = {
    x: middle - reach,
    y: top,
    width: signWidth,
    height: signWidth * (kinds.length > 0 ? 0.62 : 0.47),
  };

  const dealerTop = table.y + rows.tray + rows.margin + spare * (portrait ? 0.3 : 0.2);
  const dealerHalf = Math.min(middle - rightOf(sign) - card * 0.08, card * (receding ? 1.5 : 2.4));
  const dealer = { x: middle - dealerHalf, y: dealerTop, width: dealerHalf * 2, height: card * CARD_HEIGHT };
  const handsTop = dealerTop + rows.dealer;
  const feltHalf = halfWidthAt(edge, handsTop + card);
  const onFelt = (x: number): number => clamp(x, middle - feltHalf, middle + feltHalf);
  const boxes = seats.map((seat) => ({
    ...seat,
    zone: rectBetween(
      onFelt(seat.x - column / 2),
      handsTop,
      onFelt(seat.x + column / 2),
      seat.y - boxTop(chip),
    ),
  }));

  // Sideways, the close-up takes as much of the right corner as it needs.
  const roomy = !sideways || table.width > 10 * card;
  const cornerWidth = roomy ? signWidth : table.width > Math.max(420, 7 * card) ? card : 0;
  const closeUp = sideways
    ? closeUpBeside(rows, dealer, rightOf(sign), middle + reach - cornerWidth - 2)
    : closeUpBelow(rows, dealer, boxes);
  const cornersEnd = sideways ? handsTop : closeUp.closeUp.y;

  const targets = seats.flatMap(({ target, sideTargets }) => [target, ...Object.values(sideTargets)]);
  const aboveTargets = Math.min(...targets.map(({ y }) => y)) - 2;
  const promptHeight = label * 1.5;
  const textBottom = Math.min(
    aboveTargets - promptHeight,
    sideways ? table.y + table.height * 0.66 : handsTop + spare * 0.15 + rows.feltText,
  );
  const textHeight = clamp(textBottom - bottomOf(sign) - label * 0.4, 60, rows.feltText);
  // The text's ends curve up, and on a low screen they would reach into the corners.
  const betweenCorners = middle - rightOf(sign);
  const byCorners = (share: number): boolean =>
    textBottom - textHeight * share < (receding ? bottomOf(sign) : cornersEnd);
  const halfWidth = Math.min(
    byCorners(0.95) ? betweenCorners + LOGO_INSET - 2 : table.width / 2 - card * 0.25,
    textHeight * (receding ? 3 : 2.5),
  );
  const radius = halfWidth * (receding ? 3.2 : 4.2);
  const nameWidth = Math.min(
    halfWidth * 1.7,
    byCorners(receding ? 1.25 : 1.15) ? 2 * betweenCorners - label / 2 : Infinity,
  );
  const feltText = { x: middle, y: textBottom - radius, radius, height: textHeight, halfWidth, nameWidth };

  const side = rectBetween(sign.x, top, middle + reach, cornersEnd - 4);
  const trayWidth = receding ? card * 3.5 : Math.min(dealer.width, card * 2.4);
  return {
    width,
    height,
    portrait,
    receding,
    controls,
    largeCard,
    card,
    chip,
    label,
    amount,
    edge,
    rail,
    feltText,
    sign,
    tray: {
      x: middle - trayWidth / 2,
      y: table.y + rows.tray - card * 0.46,
      width: trayWidth,
      height: card * 0.46,
    },
    ...(receding ? equipmentInRow(card, side, sign) : equipmentInCorners(card, side, sign, cornerWidth)),
    dealer,
    ...closeUp,
    prompt: { x: middle, y: Math.max((textBottom + aboveTargets) / 2, aboveTargets - card * 0.8) },
    boxes,
    ...spots,
  };
}

type Equipment = Pick<Layout, 'shoe' | 'discard' | 'logo'>;

/** A logo under the sign is this much narrower, which leaves room for the band of the felt's text. */
const LOGO_INSET = 16;

/** What the shoe takes up, in widths of its card. */
const SHOE = { width: 2.5, height: 2.15 };

function shoeIn(right: number, top: number, card: number): CardPlace {
  return { x: right - card * 1.62, y: top + card * 1.15, card, rotation: toRadians(68) };
}

function outOfSight(x: number, card: number): CardPlace {
  return { x, y: -2 * card, card: card / 2, rotation: 0 };
}

/** Along the dealer's `side`: the sign, the discard holder, the tray, the logo and the shoe. */
function equipmentInRow(card: number, side: Rect, sign: Rect): Equipment {
  const { x: middle } = centreOf(side);
  const shoe = shoeIn(rightOf(side), side.y, Math.min(card * 0.62, side.width * 0.056));
  const [left, right] = [middle + card * 1.9, rightOf(side) - shoe.card * SHOE.width - card * 0.1];
  const room = middle - card * 1.8 - rightOf(sign);
  const x = rightOf(sign) + room / 2;
  return {
    shoe,
    discard:
      room > card * 0.9
        ? { x, y: side.y + card * 0.52, card: card * 0.56, rotation: toRadians(10) }
        : outOfSight(x, card),
    logo: rectAround({ x: (left + right) / 2, y: side.y + card * 0.34 }, (right - left) * 0.94, card * 0.72),
  };
}

/** The discard holder lies under the sign, and the logo under the shoe, as far as there is room. */
function equipmentInCorners(card: number, side: Rect, sign: Rect, cornerWidth: number): Equipment {
  const [right, bottom] = [rightOf(side), bottomOf(side)];
  const shoeCard = Math.min(cornerWidth / SHOE.width, card * 0.44, (side.height * 0.6) / SHOE.height);
  const underShoe = cornerWidth >= sign.width;
  const logoTop = 4 + (underShoe ? side.y + shoeCard * SHOE.height : bottomOf(sign));
  const discardCard = Math.min(card * 0.4, (bottom - bottomOf(sign) - 22) / 1.7);
  const { x } = centreOf(sign);
  return {
    shoe:
      cornerWidth > 0
        ? shoeIn(right, side.y, shoeCard)
        : { ...outOfSight(right, card), rotation: toRadians(52) },
    discard:
      underShoe && discardCard > 26
        ? { x, y: bottomOf(sign) + 22 + discardCard * 0.85, card: discardCard, rotation: toRadians(-8) }
        : outOfSight(x, card),
    logo: {
      x: underShoe ? right - sign.width : sign.x,
      y: logoTop,
      width: sign.width - (underShoe ? 0 : LOGO_INSET),
      height: clamp(bottom - logoTop, 1, card * 0.6),
    },
  };
}

/** Enough for a box with a side bet's spot on each side, which a wide screen keeps if it can. */
const LEAST_COLUMN = 150;

interface Seats extends Pick<Layout, 'edge' | 'spotsBeside' | 'stakeWidth'> {
  readonly seats: readonly Omit<BoxLayout, 'zone'>[];
  /** From one box to the next. */
  readonly column: number;
}

/** The boxes, from right to left along the felt's edge, and the edge that leaves room for them. */
function seatsFor(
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

type CloseUp = Pick<Layout, 'closeUp' | 'dealerAside'>;

/** The dealer's cards shrink a little, and the close-up lies between them and the boxes. */
function closeUpBelow({ card, hand, ...rows }: Rows, dealer: Rect, boxes: readonly BoxLayout[]): CloseUp {
  const dealerAside = { ...dealer, height: Math.round(card * 0.82) * CARD_HEIGHT };
  const top = bottomOf(dealerAside) + Math.min(rows.label + 5, rows.dealer - dealer.height);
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
