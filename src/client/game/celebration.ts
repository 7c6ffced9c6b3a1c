import { isBust } from '../../engine/hand.ts';
import { SIDE_BET_LINES, type SideBet } from '../../engine/side-bets.ts';
import { faceUp, roundResultOf, type ShownRound } from './shown-round.ts';

/** Each has a flourish and a sound of its own. */
export type Celebration = 'top-line' | 'blackjack' | 'dealer-bust' | 'win';

/** The rarest moment of a settled round. There is none unless the whole round returns more than was staked. */
export function celebrationOf(round: ShownRound): Celebration | undefined {
  if (roundResultOf(round) !== 'won') return undefined;
  if (topLinesOf(round).length > 0) return 'top-line';
  if (round.hands.some(({ outcome }) => outcome === 'blackjack')) return 'blackjack';
  return isBust(faceUp(round.dealer)) ? 'dealer-bust' : 'win';
}

/** The side bets that hit the best line of their paytable. */
export function topLinesOf({ sideBets = [] }: ShownRound): SideBet[] {
  return sideBets.filter(({ kind, outcome }) => outcome === SIDE_BET_LINES[kind][0]);
}
