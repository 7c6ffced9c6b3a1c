import type { Card } from './cards.ts';

export const OUTCOMES = ['blackjack', 'win', 'push', 'lose', 'bust', 'even-money'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Result {
  readonly outcome: Outcome;
  /** The stake and its winnings, without insurance. */
  readonly returned: number;
  readonly insuranceReturned: number;
}

/**
 * What happened, in the order that a player at the table would see it. Every event is public.
 * `hand` indexes the hands as they lie at that moment: a split moves the later ones up by one.
 */
export type RoundEvent =
  | { readonly type: 'opened'; readonly bets: readonly number[] }
  | { readonly type: 'card'; readonly hand: number; readonly card: Card }
  | { readonly type: 'dealer-card'; readonly card: Card | null }
  | { readonly type: 'offer'; readonly hand: number }
  | { readonly type: 'insured'; readonly hand: number; readonly stake: number }
  | { readonly type: 'even-money'; readonly hand: number }
  | { readonly type: 'peek'; readonly blackjack: boolean }
  | { readonly type: 'turn'; readonly hand: number }
  | { readonly type: 'doubled'; readonly hand: number }
  | { readonly type: 'split'; readonly hand: number }
  | { readonly type: 'revealed'; readonly card: Card }
  | { readonly type: 'settled'; readonly results: readonly Result[] };
