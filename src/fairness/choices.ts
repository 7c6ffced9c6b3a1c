import type { Action, Rules } from '../engine/rules.ts';
import { at } from '../engine/errors.ts';
import { act, deal } from '../engine/dealing.ts';
import type { Round } from '../engine/round.ts';
import type { Shoe } from '../engine/shoe.ts';
import { openingBets } from '../engine/stakes.ts';
import type { RoundView } from '../engine/view.ts';

/** Plays a shoe with the bets and choices that a finished view shows, or gives nothing if the rules forbid them. */
export function playedAsIn(view: RoundView, rules: Rules, shoe: Shoe): Round | undefined {
  let step = deal(rules, openingBets(view.hands), shoe);
  while (!('error' in step) && step.round.active !== null) {
    step = act(step.round, choiceIn(view, step.round, step.round.active), shoe);
  }
  return 'error' in step ? undefined : step.round;
}

function choiceIn(view: RoundView, { phase, hands }: Round, active: number): Action {
  const { box, cards, split } = at(hands, active);
  const onBox = view.hands.filter((hand) => hand.box === box);
  const ended = onBox[hands[active - 1]?.box === box ? 1 : 0];
  if (phase === 'offer') return ended?.evenMoney || ended?.insurance ? 'accept' : 'decline';
  if (onBox.length > 1 && !split) return 'split';
  if (ended?.doubled) return 'double';
  return ended && ended.cards.length > cards.length ? 'hit' : 'stand';
}
