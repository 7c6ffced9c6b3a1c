import type { Action } from './actions.ts';
import type { Card } from './cards.ts';
import { refuse, type Refusal } from './refusal.ts';
import { act, deal, type Step } from './round.ts';
import type { Rules } from './rules.ts';
import { listShoe } from './shoe.ts';

/** All that makes a round. */
export interface RoundRecord {
  readonly rules: Rules;
  readonly bets: readonly number[];
  /** In drawing order. It may run past the round's end. */
  readonly cards: readonly Card[];
  readonly actions: readonly Action[];
}

/** The round after the record's last action, with every event since the deal. */
export function replay({ rules, bets, cards, actions }: RoundRecord): Step | Refusal {
  const shoe = listShoe(cards);
  const dealt = deal(rules, bets, shoe);
  if ('error' in dealt) return dealt;
  let { round, events } = dealt;
  for (const [index, action] of actions.entries()) {
    const next = act(round, action, shoe);
    if ('error' in next) return refuse(next.error.code, `Action ${index + 1}: ${next.error.message}`);
    round = next.round;
    events = [...events, ...next.events];
  }
  return { round, events };
}
