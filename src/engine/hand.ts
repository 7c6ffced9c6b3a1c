import { valueOf, type Card } from './cards.ts';
import { at } from './list.ts';

export interface Hand {
  readonly box: number;
  readonly cards: readonly Card[];
  /** Includes a double and leaves out insurance. */
  readonly stake: number;
  readonly insurance: number;
  readonly split: boolean;
  readonly doubled: boolean;
  readonly evenMoney: boolean;
}

/** The total with every ace counted as 1. */
export function hardTotal(cards: readonly Card[]): number {
  let sum = 0;
  for (const card of cards) sum += valueOf(card);
  return sum;
}

export function total(cards: readonly Card[]): number {
  let hard = 0;
  let ace = false;
  for (const card of cards) {
    const value = valueOf(card);
    hard += value;
    ace ||= value === 1;
  }
  return ace && hard <= 11 ? hard + 10 : hard;
}

export function isSoft(cards: readonly Card[]): boolean {
  return total(cards) !== hardTotal(cards);
}

export function isBust(cards: readonly Card[]): boolean {
  return hardTotal(cards) > 21;
}

export function isBlackjack(cards: readonly Card[], split = false): boolean {
  return !split && cards.length === 2 && total(cards) === 21;
}

export function isPair(cards: readonly Card[]): boolean {
  return cards.length === 2 && valueOf(at(cards, 0)) === valueOf(at(cards, 1));
}
