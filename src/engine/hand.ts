import { ACE, valueOf, type Card } from './cards.ts';

export interface Hand {
  readonly box: number;
  readonly cards: readonly Card[];
  /** Includes a double and leaves out insurance. */
  readonly stake: number;
  readonly insurance: number;
  readonly split: boolean;
  readonly doubled: boolean;
  readonly evenMoney: boolean;
  /** A blackjack that is offered insurance instead. */
  readonly noEvenMoney?: boolean;
  readonly surrendered?: boolean;
}

export interface Score {
  readonly total: number;
  /** An ace is being counted as 11. */
  readonly soft: boolean;
}

/** `hard` is the total with every ace counted as 1. */
export function scoreFrom(hard: number, hasAce: boolean): Score {
  const soft = hasAce && hard <= 11;
  return { total: soft ? hard + 10 : hard, soft };
}

export function scoreOf(cards: readonly Card[]): Score {
  let hard = 0;
  let hasAce = false;
  for (const card of cards) {
    const value = valueOf(card);
    hard += value;
    hasAce ||= value === ACE;
  }
  return scoreFrom(hard, hasAce);
}

export function total(cards: readonly Card[]): number {
  return scoreOf(cards).total;
}

export function isSoft(cards: readonly Card[]): boolean {
  return scoreOf(cards).soft;
}

/** The total with every ace counted as 1. */
export function hardTotal({ total, soft }: Score): number {
  return soft ? total - 10 : total;
}

export function isBust(cards: readonly Card[]): boolean {
  return total(cards) > 21;
}

export function isBlackjack(cards: readonly Card[], split = false): boolean {
  return !split && cards.length === 2 && total(cards) === 21;
}
