import type { Card } from './cards.ts';
import { isBlackjack, total, type Hand } from './hand.ts';
import { BLACKJACK_ODDS, EVEN_ODDS, INSURANCE_ODDS, type Odds } from './rules.ts';

export const OUTCOMES = ['blackjack', 'win', 'push', 'lose', 'bust', 'even-money'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Result {
  readonly outcome: Outcome;
  /** The stake and its winnings, without insurance. */
  readonly returned: number;
  readonly insuranceReturned: number;
}

export function settle(hand: Hand, dealer: readonly Card[]): Result {
  const dealerTotal = total(dealer);
  const dealerBlackjack = dealerTotal === 21 && isBlackjack(dealer);
  const outcome = outcomeOf(hand, dealerTotal, dealerBlackjack);
  return {
    outcome,
    returned: returnOn(hand.stake, outcome),
    insuranceReturned: dealerBlackjack ? paid(hand.insurance, INSURANCE_ODDS) : 0,
  };
}

function outcomeOf(hand: Hand, dealerTotal: number, dealerBlackjack: boolean): Outcome {
  if (hand.evenMoney) return 'even-money';
  const held = total(hand.cards);
  if (held > 21) return 'bust';
  if (held === 21 && isBlackjack(hand.cards, hand.split)) return dealerBlackjack ? 'push' : 'blackjack';
  if (dealerBlackjack) return 'lose';
  if (dealerTotal > 21 || held > dealerTotal) return 'win';
  return held === dealerTotal ? 'push' : 'lose';
}

function returnOn(stake: number, outcome: Outcome): number {
  switch (outcome) {
    case 'blackjack':
      return paid(stake, BLACKJACK_ODDS);
    case 'win':
    case 'even-money':
      return paid(stake, EVEN_ODDS);
    case 'push':
      return stake;
    case 'lose':
    case 'bust':
      return 0;
  }
}

function paid(stake: number, odds: Odds): number {
  return stake + (stake / odds.to) * odds.pays;
}
