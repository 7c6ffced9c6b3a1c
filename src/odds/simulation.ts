import type { Action } from '../engine/actions.ts';
import { valueOf } from '../engine/cards.ts';
import { at } from '../engine/list.ts';
import { act, deal, type Round } from '../engine/round.ts';
import { BOXES, type Rules } from '../engine/rules.ts';
import { layOut, shuffledShoe, type Random, type Shoe } from '../engine/shoe.ts';
import { playFor, type Strategy } from './strategy.ts';
import { count, emptyTally, type Tally } from './tally.ts';

/** The least bet that 3 to 2 pays exactly. It keeps a tally's sums of squares small. */
export const BET = 2;

export interface Simulation {
  readonly rules: Rules;
  readonly boxes: number;
  readonly strategy: Strategy;
}

/** Plays the engine that deals real rounds, with a fresh shoe for each. */
export function simulate({ rules, boxes, strategy }: Simulation, rounds: number, random: Random): Tally {
  const bets = Array.from({ length: BOXES }, (_, box) => (box < boxes ? BET : 0));
  const laidOut = layOut(rules.decks);
  const tally = emptyTally();
  while (tally.rounds < rounds) count(tally, playRound(rules, bets, strategy, shuffledShoe(laidOut, random)));
  return tally;
}

function playRound(rules: Rules, bets: readonly number[], strategy: Strategy, shoe: Shoe): Round {
  let step = deal(rules, bets, shoe);
  for (;;) {
    if ('error' in step) throw new Error(`The engine refused best play: ${step.error.message}`);
    const { round } = step;
    if (round.active === null) return round;
    const action: Action =
      round.phase === 'offer'
        ? 'decline'
        : playFor(strategy, valueOf(at(round.dealer, 0)), at(round.hands, round.active));
    step = act(round, action, shoe);
  }
}
