// Every decision that the rules make is here. The engine, the analyser and the strategy all ask this module.
import { ACE, TEN } from './cards.ts';
import type { Score } from './hand.ts';

export interface Rules {
  readonly decks: number;
  readonly dealerHitsSoft17: boolean;
  readonly doubleAfterSplit: boolean;
}

export const DEFAULT_RULES: Rules = { decks: 6, dealerHitsSoft17: false, doubleAfterSplit: true };
export const MIN_DECKS = 2;
export const MAX_DECKS = 8;
export const BOXES = 3;
export const DEALER_STANDS_ON = 17;

/** A round returns fewer opening bets than this: three boxes, each insured, split and doubled twice. */
export const MAX_BETS_RETURNED = 29;
/** Up to this bet, the largest return is still an exact integer. */
export const MAX_BET = 100_000_000_000_000;

export interface Odds {
  readonly pays: number;
  readonly to: number;
}

export const BLACKJACK_ODDS: Odds = { pays: 3, to: 2 };
export const INSURANCE_ODDS: Odds = { pays: 2, to: 1 };
export const EVEN_ODDS: Odds = { pays: 1, to: 1 };

const PLAYS = ['hit', 'stand', 'double', 'split'] as const;
export const ACTIONS = [...PLAYS, 'accept', 'decline', 'accept-all', 'decline-all'] as const;

/** What a player does with a hand. */
export type Play = (typeof PLAYS)[number];
/** A play, or an answer to an offer of insurance or even money. */
export type Action = (typeof ACTIONS)[number];

/** All that the rules need to know of a hand. The analyser has no cards, only their values. */
export interface HandSummary {
  readonly total: number;
  readonly cardCount: number;
  readonly firstValue: number;
  readonly secondValue: number;
  /** It is one of the hands that a split made. */
  readonly split: boolean;
}

/** False for a hand that stands by itself or is bust. */
export function hasChoice({ total, firstValue, split }: HandSummary): boolean {
  return total < 21 && !(split && firstValue === ACE);
}

/** The plays that are open to a hand that has a choice. */
export function allowedPlays(rules: Rules, hand: HandSummary): Play[] {
  const plays: Play[] = ['hit', 'stand'];
  if (hand.cardCount > 2) return plays;
  if (!hand.split || rules.doubleAfterSplit) plays.push('double');
  if (!hand.split && hand.firstValue === hand.secondValue) plays.push('split');
  return plays;
}

export function offersInsurance(upCardValue: number): boolean {
  return upCardValue === ACE;
}

/** Whether the dealer looks for a blackjack before anyone plays. */
export function dealerPeeks(upCardValue: number): boolean {
  return upCardValue === ACE || upCardValue === TEN;
}

export function dealerDraws(rules: Rules, { total, soft }: Score): boolean {
  return total < DEALER_STANDS_ON || (total === DEALER_STANDS_ON && soft && rules.dealerHitsSoft17);
}

/** A short name for a set of rules, such as "6 S17 DAS". */
export function rulesKey({ decks, dealerHitsSoft17, doubleAfterSplit }: Rules): string {
  return `${decks} ${dealerHitsSoft17 ? 'H17' : 'S17'} ${doubleAfterSplit ? 'DAS' : 'NDAS'}`;
}
