import { valueOf, type Card } from './cards.ts';
import { at, refuse, type Refusal } from './errors.ts';
import { total, type Hand } from './hand.ts';
import type { Result } from './payout.ts';
import { allowedPlays, type Action, type HandSummary, type Rules } from './rules.ts';
import type { SideBetResult, SideBets } from './side-bets.ts';

/** All of a round, hidden card included. A player gets `viewOf(round)` instead. */
export interface Round {
  readonly rules: Rules;
  readonly phase: 'offer' | 'play' | 'settled';
  readonly dealer: readonly Card[];
  readonly hands: readonly Hand[];
  readonly active: number | null;
  /** How many cards have left the shoe. */
  readonly drawn: number;
  /** One for each hand once settled, and none before. */
  readonly results: readonly Result[];
  /** Decided by the deal. Undefined in a round with none. */
  readonly sideBets?: readonly SideBetResult[];
}

/**
 * What happened, in the order that a player at the table would see it. Every event is public.
 * `hand` indexes the hands as they lie at that moment: a split moves the later ones up by one.
 */
export type RoundEvent =
  | { readonly type: 'opened'; readonly bets: readonly number[]; readonly sideBets?: SideBets }
  | { readonly type: 'card'; readonly hand: number; readonly card: Card }
  | { readonly type: 'dealer-card'; readonly card: Card | null }
  | { readonly type: 'side-bets'; readonly results: readonly SideBetResult[] }
  | { readonly type: 'offer'; readonly hand: number; readonly noEvenMoney?: true }
  | { readonly type: 'insured'; readonly hand: number; readonly stake: number }
  | { readonly type: 'even-money'; readonly hand: number }
  | { readonly type: 'peek'; readonly blackjack: boolean }
  | { readonly type: 'turn'; readonly hand: number }
  | { readonly type: 'doubled'; readonly hand: number }
  | { readonly type: 'split'; readonly hand: number }
  | { readonly type: 'surrendered'; readonly hand: number }
  | { readonly type: 'revealed'; readonly card: Card }
  | { readonly type: 'settled'; readonly results: readonly Result[] };

/** A round after a deal or an action, with what happened on the way. */
export interface Step {
  readonly round: Round;
  readonly events: readonly RoundEvent[];
}

export function allowedActions({ phase, hands, active, rules }: Round): Action[] {
  if (active === null) return [];
  if (phase === 'play') return allowedPlays(rules, summaryOf(hands, active));
  const severalOpen = active < hands.length - 1;
  return severalOpen ? ['accept', 'decline', 'accept-all', 'decline-all'] : ['accept', 'decline'];
}

export function notAllowed(action: Action, allowed: readonly Action[]): Refusal<'illegal-action'> {
  return refuse('illegal-action', `"${action}" is not allowed now. Allowed: ${allowed.join(', ')}.`);
}

export function summaryOf(hands: readonly Hand[], index: number): HandSummary {
  const { box, cards, split } = at(hands, index);
  return {
    total: total(cards),
    cardCount: cards.length,
    firstValue: valueOf(at(cards, 0)),
    secondValue: valueOf(at(cards, 1)),
    handsInBox: split ? handsInBox(hands, box) : 1,
  };
}

export function handsInBox(hands: readonly Hand[], box: number): number {
  return hands.filter((hand) => hand.box === box).length;
}
