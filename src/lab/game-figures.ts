// The mathematics of one set of rules: what is exact, and what can only be simulated.
import { betUnit } from '../engine/bets.ts';
import { DECK, SUITS } from '../engine/cards.ts';
import type { Round } from '../engine/round.ts';
import { INSURANCE_ODDS, offersEvenMoney, type Rules } from '../engine/rules.ts';
import { paytablesOf, type Paytable, type SideBetKind, type SideBetLine } from '../engine/side-bets.ts';
import { stakesOf, totalReturned, totalStaked } from '../engine/stakes.ts';
import { chartOver, type Row } from '../odds/chart.ts';
import { openingsOf, returnOver, type ExactReturn } from '../odds/return.ts';
import { sideBetReturn, waysOf } from '../odds/side-bets.ts';
import { batchesOf, seededRandom, SIDE_BET, simulate, type Simulation } from '../odds/simulation.ts';
import { strategyOver } from '../odds/strategy.ts';
import { emptyTally, estimate, mergeTallies, type Estimate } from '../odds/tally.ts';
import { chiSquare, runTests, type Result } from './statistics.ts';

/** Always the same, so that a laboratory can repeat the run with `simulate`. */
const SIMULATION_SEED = 'laboratory';

export interface SideBetFigures {
  readonly kind: SideBetKind;
  /** The equally likely deals, of which each line has so many `ways`. */
  readonly deals: number;
  readonly lines: readonly { readonly line: SideBetLine; readonly odds: number; readonly ways: number }[];
  readonly rtp: number;
  readonly hitRate: number;
  readonly variance: number;
}

export interface Estimated {
  readonly value: number;
  readonly standardError: number;
}

export interface Simulated {
  readonly rounds: number;
  readonly seed: string;
  readonly rtp: Estimated;
  /** Of a round's net result, in opening bets, as are the next two. */
  readonly variance: Estimated;
  readonly standardDeviation: Estimated;
  readonly results: readonly { readonly net: number; readonly rounds: number }[];
  readonly sideBets: Partial<Record<SideBetKind, Estimated>>;
}

export interface GameFigures {
  readonly exact: ExactReturn & {
    readonly chanceOfBlackjack: number;
    readonly insuranceRtp: number;
    readonly sideBets: readonly SideBetFigures[];
  };
  readonly simulated: Simulated;
  readonly chart: readonly Row[];
  /** Of the simulated return against the exact one. */
  readonly tests: readonly Result[];
}

export function gameFigures(name: string, rules: Rules, rounds: number): GameFigures {
  const openings = [...openingsOf(rules)];
  const cards = rules.decks * DECK.length;
  const exact = {
    ...returnOver(openings),
    chanceOfBlackjack: chanceOfBlackjack(acesIn(rules), tensIn(rules), cards),
    insuranceRtp: insuranceReturn(rules),
    sideBets: paytablesOf(rules).map((paytable) => sideBetFigures(paytable, rules.decks)),
  };
  const simulation = { rules, boxes: 1, strategy: strategyOver(openings) };
  const simulated = play(simulation, rounds, SIMULATION_SEED);
  const test = {
    name,
    method: 'The engine, played with best play, returns what the analyser computes.',
    measure: ({ rtp }: Simulated) => chiSquare(((rtp.value - exact.rtp) / rtp.standardError) ** 2, 1),
  };
  const tests = runTests([test], simulated, () => play(simulation, rounds, `${SIMULATION_SEED}-2`));
  return { exact, simulated, chart: chartOver(openings), tests };
}

function acesIn({ decks }: Rules): number {
  return decks * SUITS.length;
}

/** With the jacks, queens and kings. */
function tensIn(rules: Rules): number {
  return 4 * acesIn(rules);
}

function chanceOfBlackjack(aces: number, tens: number, cards: number): number {
  return (2 * aces * tens) / (cards * (cards - 1));
}

/** Over all the hands that are offered it. Where a blackjack is offered even money instead, those are left out. */
function insuranceReturn(rules: Rules): number {
  const [tens, unseen] = [tensIn(rules), rules.decks * DECK.length - 1];
  const leftOut = offersEvenMoney(rules) ? chanceOfBlackjack(acesIn(rules) - 1, tens, unseen) : 0;
  const wins = tens / unseen - (leftOut * (tens - 1)) / (unseen - 2);
  return (wins / (1 - leftOut)) * (1 + INSURANCE_ODDS.pays / INSURANCE_ODDS.to);
}

function sideBetFigures(paytable: Paytable, decks: number): SideBetFigures {
  const { deals, ways } = waysOf(paytable.kind, decks);
  const lines = paytable.lines.map((line) => ({ ...line, ways: ways[line.line] ?? 0 }));
  const moment = (power: number): number =>
    lines.reduce((sum, line) => sum + line.ways * (line.odds + 1) ** power, 0) / deals;
  const rtp = sideBetReturn(paytable, decks);
  return { kind: paytable.kind, deals, lines, rtp, hitRate: moment(0), variance: moment(2) - rtp ** 2 };
}

function play(simulation: Simulation, rounds: number, seed: string): Simulated {
  const { rules } = simulation;
  const counts = new Map<number, number>();
  function count({ hands, results }: Round): void {
    const stakes = stakesOf({ hands, results });
    const net = (totalReturned(stakes) - totalStaked(stakes)) / betUnit(rules);
    counts.set(net, (counts.get(net) ?? 0) + 1);
  }
  let tally = emptyTally();
  for (const batch of batchesOf(rounds, seed))
    tally = mergeTallies(tally, simulate(simulation, batch.rounds, seededRandom(batch.seed), count));

  const results = [...counts].sort(([a], [b]) => b - a).map(([net, times]) => ({ net, rounds: times }));
  const moment = (power: number, about: number): number =>
    results.reduce((sum, result) => sum + result.rounds * (result.net - about) ** power, 0) / rounds;
  const mean = moment(1, 0);
  const variance = (moment(2, mean) * rounds) / (rounds - 1);
  const error = Math.sqrt((moment(4, mean) - variance ** 2) / rounds);
  const deviation = Math.sqrt(variance);
  return {
    rounds,
    seed,
    rtp: returnIn(estimate(tally.main, rounds, betUnit(rules))),
    variance: { value: variance, standardError: error },
    standardDeviation: { value: deviation, standardError: error / (2 * deviation) },
    results,
    sideBets: Object.fromEntries(
      paytablesOf(rules).map(({ kind }) => [
        kind,
        returnIn(estimate(tally.sideBets[kind], rounds, SIDE_BET)),
      ]),
    ),
  };
}

function returnIn({ rtp, standardError }: Estimate): Estimated {
  return { value: rtp, standardError: standardError ?? NaN };
}
