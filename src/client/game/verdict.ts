import type { Card } from '../../engine/cards.ts';
import type { Outcome } from '../../engine/payout.ts';
import { isBlackjack, isBust } from '../../engine/hand.ts';
import { at } from '../../engine/errors.ts';
import { stakesOf, totalStaked } from '../../engine/stakes.ts';
import { returnedIn, sideOf, type ShownRound } from './shown-round.ts';

export type Verdict = 'won' | 'even' | 'part' | 'lost' | 'void';

/** Only a round that returns more than was staked is a win, however well one box did. */
export function verdictOn(round: ShownRound): Verdict {
  if (round.refund !== undefined) return 'void';
  const returned = returnedIn(round);
  const staked = totalStaked(stakesOf(round));
  if (returned > staked) return 'won';
  if (returned === staked) return 'even';
  return returned > 0 ? 'part' : 'lost';
}

/** What anyone can see in the cards themselves. */
export function plainToSee(cards: readonly Card[], split = false): 'blackjack' | 'bust' | undefined {
  if (isBust(cards)) return 'bust';
  return isBlackjack(cards, split) ? 'blackjack' : undefined;
}

/** The dealer's word on a hand, or until then what its cards show. */
export function standingOf(round: ShownRound, index: number): Outcome | undefined {
  const { outcome, evenMoney, cards } = at(round.hands, index);
  return outcome ?? (evenMoney ? 'even-money' : plainToSee(cards, sideOf(round, index) !== 'whole'));
}
