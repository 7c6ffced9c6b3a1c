import type { Card } from './cards.ts';
import { act, deal } from './dealing.ts';
import { refuse, type Refusal } from './errors.ts';
import type { Step } from './round.ts';
import type { Action, Rules } from './rules.ts';
import { listShoe, type Shoe } from './shoe.ts';
import type { SideBets } from './side-bets.ts';

/** All that makes a round. */
export interface RoundRecord {
  readonly rules: Rules;
  readonly bets: readonly number[];
  readonly sideBets?: SideBets;
  /** In drawing order. It may run past the round's end. */
  readonly cards: readonly Card[];
  readonly actions: readonly Action[];
}

/** The round after the record's last action, with every event since the deal. */
export function replay(record: RoundRecord): Step | Refusal {
  const { steps, last } = replaySteps(record, listShoe(record.cards));
  return 'error' in last ? last : { round: last.round, events: steps.flatMap(({ events }) => events) };
}

/** The step of the deal and of each action. `last` is the last of them, or the refusal that cut them short. */
export function replaySteps(
  { rules, bets, sideBets, actions }: Omit<RoundRecord, 'cards'>,
  shoe: Shoe,
): { steps: Step[]; last: Step | Refusal } {
  let last = deal(rules, bets, shoe, sideBets);
  if ('error' in last) return { steps: [], last };
  const steps = [last];
  for (const action of actions) {
    last = act(last.round, action, shoe);
    if ('error' in last) {
      return { steps, last: refuse(last.error.code, `Action ${steps.length}: ${last.error.message}`) };
    }
    steps.push(last);
  }
  return { steps, last };
}
