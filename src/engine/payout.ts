import type { Card } from './cards.ts';
import type { Outcome, Result } from './events.ts';
import { isBlackjack, isBust, total, type Hand } from './hand.ts';
import { BLACKJACK_ODDS, EVEN_ODDS, INSURANCE_ODDS, type Odds } from './rules.ts';

export function settle(hand: Hand, dealer: readonly Card[]): Result {
  const outcome = outcomeOf(hand, dealer);
  return {
    outcome,
    returned: returnOn(hand.stake, outcome),
    insuranceReturned: isBlackjack(dealer) ? paid(hand.insurance, INSURANCE_ODDS) : 0,
  };
}

function outcomeOf(hand: Hand, dealer: readonly Card[]): Outcome {
  if (hand.evenMoney) return 'even-money';
  if (isBust(hand.cards)) return 'bust';
  if (isBlackjack(hand.cards, hand.split)) return isBlackjack(dealer) ? 'push' : 'blackjack';
  if (isBlackjack(dealer)) return 'lose';
  if (isBust(dealer)) return 'win';
  const lead = total(hand.cards) - total(dealer);
  if (lead === 0) return 'push';
  return lead > 0 ? 'win' : 'lose';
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
