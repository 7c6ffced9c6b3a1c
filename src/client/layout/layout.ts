import { boxesOf, DEFAULT_RULES, type Rules } from '../../engine/rules.ts';
import { paytablesOf } from '../../engine/side-bets.ts';
import { CARD_HEIGHT } from './card-fan.ts';
import { controlsLayout, type ControlsLayout } from './controls.ts';
import { equipmentInCorners, equipmentInRow, LOGO_INSET, type Equipment } from './equipment.ts';
import { halfWidthAt, type FeltTextArea } from './felt.ts';
import { bottomOf, clamp, rectBetween, rightOf, type Point, type Rect } from './geometry.ts';
import { seatsFor, type BoxLayout, type Seating } from './seats.ts';
import { boxTop, rowsFor, type Rows, type Sizes } from './sizes.ts';

export const INSURANCE_BAND_SHARE = 0.26;

/** Where everything goes, in CSS pixels. */
export interface Layout extends Sizes, Seating, Equipment {
  readonly width: number;
  readonly height: number;
  readonly portrait: boolean;
  /** The whole table is in view, in perspective. A phone shows its middle alone. */
  readonly receding: boolean;
  readonly controls: ControlsLayout;
  /** The rail's thickness in front of the player. */
  readonly rail: number;
  readonly feltText: FeltTextArea;
  readonly sign: Rect;
  /** The dealer's chips: lost stakes go to its middle, and winnings come from there. It may be out of sight too. */
  readonly tray: Rect;
  readonly dealer: Rect;
  /** Where a hand is shown large if its own box has no room for that. */
  readonly closeUp: Rect;
  /** The dealer's cards, while the close-up is in use. */
  readonly dealerAside: Rect;
  readonly prompt: Point;
  readonly boxes: readonly BoxLayout[];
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
