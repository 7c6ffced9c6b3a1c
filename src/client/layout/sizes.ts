// How large cards, chips and labels are, and the height that the table needs for them.
import { CARD_HEIGHT } from './card-fan.ts';
import { TOUCH_TARGET } from './controls.ts';
import type { Rect } from './geometry.ts';

/** Chips and boxes are seen from a little in front, which flattens their circles by this much. */
export const FORESHORTENING = 0.78;

/** A box's ring, in chip widths. */
export const BOX_RING_SIZE = 1.56;

/** The lowest that a label with readable text can be. */
export const MIN_TAG = 16;

/** The sizes that the rest derives from. */
export interface Sizes {
  /** The width of a card in the hand being played. */
  readonly largeCard: number;
  /** The most that any other card has. */
  readonly card: number;
  readonly chip: number;
  /** The height of a hand's total, and of an amount of money. */
  readonly label: number;
  readonly amount: number;
}

/** What the total of the hand in play takes up under its cards. */
export function tagRoom({ label }: Pick<Sizes, 'label'>): number {
  return label * 1.27 + 1;
}

/** The rows that the middle of the table is made of, from the dealer down. */
export type Rows = Sizes &
  Record<'tray' | 'margin' | 'dealer' | 'feltText' | 'hand' | 'bets' | 'rail' | 'sum', number>;

export type View = 'portrait' | 'sideways' | 'receding';

/** Upright, a phone shows the tray only if the hand in play keeps cards this wide. */
const LEAST_CARD_WITH_TRAY = 90;

export function rowsFor(largeCard: number, view: View, table: Rect, boxes: number): Rows {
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
export const RAIL_KEPT_CLEAR = 0.85;

/** From the middle of a box up to where its cards may lie: past the highest stack, and past its target. */
export function boxTop(chip: number): number {
  return Math.max(TOUCH_TARGET / 2, chip * 0.72);
}
