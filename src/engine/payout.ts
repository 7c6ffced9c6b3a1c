import type { Card } from './cards.ts';
import { isBlackjack, total, type Hand } from './hand.ts';
import { blackjackOdds, EVEN_ODDS, INSURANCE_ODDS, type Odds, type Rules } from './rules.ts';

export const OUTCOMES = ['blackjack', 'win', 'push', 'lose', 'bust', 'even-money', 'surrender'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Result {
  readonly outcome: Outcome;
  /** The stake and its winnings, without insurance. */
  readonly returned: number;
  readonly insuranceReturned: number;
}

export function settle(rules: Rules, hand: Hand, dealer: readonly Card[]): Result {
  const dealerTotal = total(dealer);
  const dealerBlackjack = dealerTotal === 21 && isBlackjack(dealer);
  const outcome = outcomeOf(hand, dealerTotal, dealerBlackjack);
  return {
    outcome,
    returned: returnOn(rules, hand.stake, outcome),
    insuranceReturned: dealerBlackjack ? paid(hand.insurance, INSURANCE_ODDS) : 0,
  };
}

function outcomeOf(hand: Hand, dealerTotal: number, dealerBlackjack: boolean): Outcome {
  if (hand.evenMoney) return 'even-money';
  if (hand.surrendered) return 'surrender';
  const held = total(hand.cards);
  if (held > 21) return 'bust';
  if (held === 21 && isBlackjack(hand.cards, hand.split)) return dealerBlackjack ? 'push' : 'blackjack';
  if (dealerBlackjack) return 'lose';
  if (dealerTotal > 21 || held > dealerTotal) return 'win';
  return held === dealerTotal ? 'push' : 'lose';
}

/** What a hand's stake returns, itself included. */
export function returnOn(rules: Rules, stake: number, outcome: Outcome): number {
  switch (outcome) {
    case 'blackjack':
      return paid(stake, blackjackOdds(rules));
    case 'win':
    case 'even-money':
      return paid(stake, EVEN_ODDS);
    case 'push':
      return stake;
    case 'surrender':
      return stake / 2;
    case 'lose':
    case 'bust':
      return 0;
  }
}

function paid(stake: number, odds: Odds): number {
  return stake + (stake / odds.to) * odds.pays;
}
