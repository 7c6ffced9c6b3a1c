import { at } from './list.ts';
import { allowedActions, type Round } from './round.ts';
import { totalReturned, totalStaked, viewOfHand, withResult, type RoundView } from './view.ts';

/** Built field by field, so that nothing added to a round later can reach a player by accident. */
export function viewOf(round: Round): RoundView {
  const settled = round.phase === 'settled';
  const hands = round.hands.map(viewOfHand);
  return {
    phase: round.phase,
    dealer: settled ? [...round.dealer] : [at(round.dealer, 0), null],
    hands: settled ? hands.map((hand, index) => withResult(hand, at(round.results, index))) : hands,
    active: round.active,
    actions: allowedActions(round),
    staked: totalStaked(round.hands),
    ...(settled && { returned: totalReturned(round.results) }),
  };
}
