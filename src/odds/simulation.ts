import { betUnit } from '../engine/bets.ts';
import { boxesOf, type Action, type Rules } from '../engine/rules.ts';
import { valueOf } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import { act, deal } from '../engine/dealing.ts';
import type { Round } from '../engine/round.ts';
import { layOut, shuffledShoe, type Random, type Shoe } from '../engine/shoe.ts';
import { paytablesOf } from '../engine/side-bets.ts';
import type { OpeningBets } from '../engine/stakes.ts';
import { playFor, type Strategy } from './strategy.ts';
import { addRound, emptyTally, type Tally } from './tally.ts';

/** Each bet is the least that can be paid exactly, which keeps a tally's sums of squares small. */
export const SIDE_BET = 1;

export interface Simulation {
  readonly rules: Rules;
  readonly boxes: number;
  readonly strategy: Strategy;
}

/** Each batch has its own seed, so no thread count changes a run. Changing this size would. */
export const BATCH_ROUNDS = 50_000;

export interface Batch {
  readonly rounds: number;
  readonly seed: string;
}

export function* batchesOf(rounds: number, seed: string): Generator<Batch> {
  for (let index = 0; index * BATCH_ROUNDS < rounds; index++) {
    yield { rounds: Math.min(BATCH_ROUNDS, rounds - index * BATCH_ROUNDS), seed: `${seed}:${index}` };
  }
}

/** Plays the engine that deals real rounds, with a fresh shoe for each, and every side bet on each box. */
export function simulate(
  { rules, boxes, strategy }: Simulation,
  rounds: number,
  random: Random,
  onRound?: (round: Round) => void,
): Tally {
  const onBoxes = (bet: number): number[] =>
    Array.from({ length: boxesOf(rules) }, (_, box) => (box < boxes ? bet : 0));
  const sideBets = paytablesOf(rules).map(({ kind }) => [kind, onBoxes(SIDE_BET)] as const);
  const opening: OpeningBets = {
    bets: onBoxes(betUnit(rules)),
    sideBets: sideBets.length > 0 ? Object.fromEntries(sideBets) : undefined,
  };
  const laidOut = layOut(rules.decks);
  const tally = emptyTally();
  while (tally.rounds < rounds) {
    const round = playRound(rules, opening, strategy, shuffledShoe(laidOut, random));
    addRound(tally, round);
    onRound?.(round);
  }
  return tally;
}

function playRound(rules: Rules, { bets, sideBets }: OpeningBets, strategy: Strategy, shoe: Shoe): Round {
  let step = deal(rules, bets, shoe, sideBets);
  for (;;) {
    if ('error' in step) throw new Error(`The engine refused best play: ${step.error.message}`);
    const { round } = step;
    if (round.active === null) return round;
    const action: Action =
      round.phase === 'offer'
        ? 'decline'
        : playFor(strategy, valueOf(at(round.dealer, 0)), round.hands, round.active);
    step = act(round, action, shoe);
  }
}

const STIRS = 16;

/**
 * The generator sfc32, for simulation alone: it repeats a run, and its next number can be predicted.
 * Seeds that differ at all give unrelated streams.
 */
export function seededRandom(seed: string): Random {
  const state = new Int32Array(4);
  const next = (): number => {
    const a = state[0] ?? 0;
    const b = state[1] ?? 0;
    const c = state[2] ?? 0;
    const counter = state[3] ?? 0;
    const value = (a + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + value;
    state[3] = counter + 1;
    return value >>> 0;
  };
  for (let place = 0; place < seed.length; place++) {
    state[0] = (state[0] ?? 0) ^ seed.charCodeAt(place);
    for (let stir = 0; stir < STIRS; stir++) next();
  }
  return next;
}
