import { boxesOf, DEFAULT_RULES, type Rules } from '../../engine/rules.ts';
import { paytablesOf, type SideBetKind } from '../../engine/side-bets.ts';
import { controlsLayout, TOUCH_TARGET, type ControlsLayout } from './controls.ts';
import { rectAround, centreOf, toRadians, type Point, type Pose, type Rect } from './geometry.ts';

/** A card's height, in card widths. */
export const CARD_HEIGHT = 1.4;

/** Chips and boxes are seen from a little in front, which flattens their circles by this much. */
export const FORESHORTENING = 0.86;

/** A box's ring, in chip widths. */
export const BOX_RING_SIZE = 1.56;

/** The felt's edge is the lower half of a superellipse, with straight sides above it. */
interface TableEdge extends Point {
  readonly radiusX: number;
  readonly radiusY: number;
}

/** The rules lie on circles about one centre, far above the table. */
interface FeltTextArea extends Point {
  /** To the outer edge of the insurance band. */
  readonly radius: number;
  readonly height: number;
  readonly halfWidth: number;
}

interface BoxLayout extends Point {
  /** Where its cards lie when the round is over, and so where a tap enlarges them. */
  readonly zone: Rect;
  /** How much further up a long hand may go, over the felt's text, before it gets too small to read. */
  readonly headroom: number;
  readonly insurance: Point;
  readonly target: Rect;
  /** One for each side bet that the table has. They take chips only between rounds. */
  readonly sideTargets: Partial<Record<SideBetKind, Rect>>;
}

/** Where everything goes, in CSS pixels. `card`, `chip` and `label` are the sizes that the rest derives from. */
export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly portrait: boolean;
  readonly controls: ControlsLayout;
  readonly card: number;
  readonly chip: number;
  readonly label: number;
  readonly edge: TableEdge;
  readonly rail: number;
  readonly feltText: FeltTextArea;
  readonly sign: Rect;
  /** The card at the shoe's mouth. */
  readonly shoe: Pose & { readonly card: number };
  readonly dealer: Rect;
  readonly logo: Rect;
  readonly boxes: readonly BoxLayout[];
}

export const EDGE_POWER = 2.5;
export const INSURANCE_BAND_SHARE = 0.34;

export function edgeAt({ x: centre, y, radiusX, radiusY }: TableEdge, x: number): number {
  const across = Math.min(1, Math.abs(x - centre) / radiusX);
  return y + radiusY * (1 - across ** EDGE_POWER) ** (1 / EDGE_POWER);
}

/** The point at `offset` from the table's middle on a circle of the felt's text. */
function onFeltText(feltText: FeltTextArea, radius: number, offset: number): Point {
  return { x: feltText.x + offset, y: feltText.y + Math.sqrt(radius ** 2 - offset ** 2) };
}

/** The rows that the middle of the table is made of, from the dealer down, for cards of one width. */
function rowsFor(
  card: number,
  portrait: boolean,
): Record<'chip' | 'label' | 'margin' | 'feltText' | 'gap' | 'box' | 'sum', number> {
  const chip = Math.max(26, Math.round(card * 0.58));
  const label = Math.max(17, Math.round(card * 0.26));
  const margin = card * 0.13;
  const feltText = Math.max(44, card * 1.02);
  const gap = card * 0.13;
  const box = chip * BOX_RING_SIZE * FORESHORTENING + label * (portrait ? 0.8 : 0.55);
  const hand = card * CARD_HEIGHT + label * 0.6;
  return { chip, label, margin, feltText, gap, box, sum: margin + hand + feltText + gap + hand + box };
}

export function layoutFor(
  width: number,
  height: number,
  stripParts = 0,
  rules: Rules = DEFAULT_RULES,
): Layout {
  const portrait = width < height * 0.95;
  const controls = controlsLayout(width, height, portrait, stripParts);
  const top = controls.topBar;
  const bottom = controls.centre.y - controls.em * 0.3;
  const middle = width / 2;

  // A large screen can afford some bare felt; a small one needs every pixel for the cards.
  const room = (bottom - top) * (bottom - top > 480 ? 0.95 : 1);
  let card = Math.max(20, Math.floor(portrait ? width / 4.65 : width / 10.5));
  while (card > 20 && rowsFor(card, portrait).sum > room) card--;
  const { chip, label, ...rows } = rowsFor(card, portrait);
  const spare = Math.max(0, bottom - top - rows.sum);

  const radiusX = portrait ? width * 0.74 : Math.min(middle - card * 0.12, Math.max(card * 7.4, 290));
  // On the lowest screens a flatter edge keeps the outer boxes down, which leaves their hands more room.
  const radiusY = portrait ? radiusX * 0.95 : Math.min(radiusX * 0.78, bottom * (bottom < 240 ? 0.42 : 0.82));
  const edge = { x: middle, y: bottom + controls.em * 0.7 - radiusY, radiusX, radiusY };

  const signWidth = Math.max(86, card * (portrait ? 1.14 : 1.42));
  const sign = {
    x: portrait ? card * 0.1 : middle - radiusX * 0.8,
    y: top + card * (portrait ? 0.12 : 0.42),
    width: signWidth,
    height: signWidth * 0.47,
  };
  const shoe = portrait
    ? { x: width - card * 0.52, y: top + card * 0.5, rotation: toRadians(52), card: card * 0.56 }
    : { x: middle + radiusX * 0.66, y: top + card * 0.98, rotation: toRadians(58), card: card * 0.84 };

  const dealerTop = top + rows.margin + spare * (portrait ? 0.36 : 0.25);
  const besideSign = dealerTop < top + card * 1.05;
  const clearHalf = middle - (besideSign || !portrait ? sign.x + sign.width + card * 0.1 : card * 0.2);
  const dealerHalf = Math.min(clearHalf, card * 2.4);
  const dealer = { x: middle - dealerHalf, y: dealerTop, width: dealerHalf * 2, height: card * CARD_HEIGHT };

  const printBottom = dealerTop + dealer.height + label * 0.6 + spare * 0.1 + rows.feltText;
  const halfWidth = Math.min(middle - card * 0.3, rows.feltText * 2.9);
  const radius = halfWidth * (portrait ? 3.4 : 2.8);
  const feltText = { x: middle, y: printBottom - radius, radius, height: rows.feltText, halfWidth };

  const wideColumn = Math.max(Math.min(width * 0.245, card * 4), Math.min(width * 0.27, 152));
  const count = boxesOf(rules);
  const column = (portrait ? width - 6 : wideColumn * 3) / Math.max(3, count);
  const ringHeight = chip * BOX_RING_SIZE * FORESHORTENING;
  const boxes = Array.from({ length: count }, (_, box): BoxLayout => {
    const side = (count - 1) / 2 - box;
    const x = middle + side * column;
    const rise = edgeAt(edge, middle) - edgeAt(edge, x + side * chip * 0.6);
    const y = bottom - rise - rows.box + ringHeight / 2;
    const zoneBottom = y - ringHeight / 2 - label * 0.6 - Math.min(spare * 0.2, label * 0.4);
    const underFeltText =
      onFeltText(feltText, radius, Math.min(halfWidth, Math.abs(side) * column * 0.8)).y + rows.gap;
    const onBand = onFeltText(
      feltText,
      radius - (rows.feltText * INSURANCE_BAND_SHARE) / 2,
      side * halfWidth * 0.72,
    );
    const zoneTop = Math.min(underFeltText, zoneBottom - card * CARD_HEIGHT);
    return {
      x,
      y,
      zone: { x: x - column / 2, y: zoneTop, width: column, height: zoneBottom - zoneTop },
      headroom: zoneTop - (dealerTop + dealer.height + label * 0.7),
      insurance: { x: onBand.x, y: Math.min(onBand.y, zoneTop - label * 0.6) },
      sideTargets: Object.fromEntries(
        paytablesOf(rules).map(({ kind }, index) => [
          kind,
          rectAround(
            { x, y: y - Math.max(TOUCH_TARGET, ringHeight) / 2 - TOUCH_TARGET * (index + 0.5) },
            TOUCH_TARGET,
          ),
        ]),
      ),
      target: rectAround(
        { x, y },
        Math.max(TOUCH_TARGET, Math.min(column, chip * BOX_RING_SIZE)),
        Math.max(TOUCH_TARGET, ringHeight),
      ),
    };
  });

  // Above the dealer's cards where there is room, and else under them, as on a real table.
  const above = dealerTop - top - card * 0.3;
  const logo =
    above > card * 0.55
      ? rectAround(
          { x: middle, y: (top + dealerTop) / 2 },
          2 * (middle - sign.x - sign.width) - card * 0.3,
          Math.min(above, card * 1.1),
        )
      : rectAround(centreOf(dealer), Math.min(dealer.width, card * 3.2), card * 1.05);

  const rail = Math.max(controls.button * 0.9, card * 0.56);
  return {
    width,
    height,
    portrait,
    controls,
    card,
    chip,
    label,
    edge,
    rail,
    feltText,
    sign,
    shoe,
    dealer,
    logo,
    boxes,
  };
}
