import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Command, InvalidArgumentError, Option } from 'commander';
import { faultInShoe } from '../config/rules.ts';
import { betUnit } from '../engine/bets.ts';
import type { Outcome } from '../engine/payout.ts';
import { boxesOf, type Rules } from '../engine/rules.ts';
import { paytablesOf, SIDE_BET_KINDS, type SideBetKind } from '../engine/side-bets.ts';
import { openingsOf, returnOver } from '../odds/return.ts';
import { sideBetReturn } from '../odds/side-bets.ts';
import { BATCH_ROUNDS, batchesOf, SIDE_BET, type Batch, type Simulation } from '../odds/simulation.ts';
import { strategyOver } from '../odds/strategy.ts';
import { emptyTally, estimate, mergeTallies, outcomesIn, type Estimate, type Tally } from '../odds/tally.ts';
import { OperatorError } from '../server/operator-error.ts';
import { chosenRules, gameOption, rulesOption, wholeNumberFrom, type GameOptions } from './options.ts';
import {
  counted,
  describeRules,
  figureTable,
  grouped,
  percent,
  progressBar,
  SIDE_BET_NAMES,
} from './output.ts';

/** Up to this, a tally's stakes and returns are exact integers. */
const MAX_ROUNDS = 1e12;
const MAX_THREADS = 256;

interface SimulationOptions {
  readonly rules: Rules;
  readonly rounds: number;
  readonly boxes: number;
  readonly seed: string;
  readonly threads: number;
}

interface Findings extends Estimate {
  readonly exactRtp: number;
}

/** Its own findings are those of the main game. */
interface SimulationResult extends SimulationOptions, Findings {
  readonly outcomes: Partial<Record<Outcome, number>>;
  readonly sideBets?: Partial<Record<SideBetKind, Findings>>;
  /** By the clock, from starting the threads to the last round. */
  readonly roundsPerSecond: number;
}

interface Options extends GameOptions, Pick<SimulationOptions, 'rounds' | 'threads'> {
  readonly boxes: string;
  readonly seed?: string;
  readonly json?: true;
}

export function simulateCommand(): Command {
  return new Command('simulate')
    .description('play the engine with best play, and compare its return with the exact one')
    .requiredOption('--rounds <n>', 'how many rounds, such as 1000000 or 1e6', wholeNumberFrom(1, MAX_ROUNDS))
    .addOption(
      new Option('--boxes <n>', 'boxes played in each round, up to as many as the rules have').default(
        '1',
        '1',
      ),
    )
    .option('--seed <text>', 'repeats a run, on any number of threads (default: a new one)', parseSeed)
    .option('--threads <n>', 'worker threads', wholeNumberFrom(1, MAX_THREADS), availableParallelism())
    .addOption(gameOption())
    .addOption(rulesOption())
    .option('--json', 'print { rounds, rtp, standardError, roundsPerSecond, … }')
    .addHelpText('after', '\nExample:\n  blackjack-table simulate --rounds 1e7 --boxes 3 --seed 21')
    .action(async (options: Options) => {
      const { rounds, threads, json, seed = crypto.randomUUID().slice(0, 8) } = options;
      const rules = await chosenRules(options);
      const fault = faultInShoe(rules);
      if (fault) throw new OperatorError(`error: the rules ${fault}.`);
      const result = await runSimulation({
        rules,
        rounds,
        boxes: parseBoxes(options.boxes, rules),
        seed,
        threads,
      });
      console.log(json ? JSON.stringify(result) : simulationReport(result));
    });
}

function parseBoxes(text: string, rules: Rules): number {
  try {
    return wholeNumberFrom(1, boxesOf(rules))(text);
  } catch (error) {
    throw new OperatorError(
      `error: option '--boxes <n>' argument '${text}' is invalid. ${(error as Error).message} These rules have ${counted(boxesOf(rules), 'box', 'boxes')}.`,
    );
  }
}

/** An empty seed is most likely a shell variable that was never set. */
function parseSeed(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

async function runSimulation(run: SimulationOptions): Promise<SimulationResult> {
  const { rules, rounds, boxes, seed } = run;
  const openings = [...openingsOf(rules)];
  const simulation: Simulation = { rules, boxes, strategy: strategyOver(openings) };
  const threads = Math.min(run.threads, Math.ceil(rounds / BATCH_ROUNDS));
  const batches = batchesOf(rounds, seed);
  const showProgress = progressBar(process.stderr, rounds);
  let tally = emptyTally();
  const started = performance.now();
  await Promise.all(
    Array.from({ length: threads }, async () => {
      for await (const played of playOnThread(simulation, batches)) {
        tally = mergeTallies(tally, played);
        showProgress(tally.rounds);
      }
    }),
  );
  const seconds = (performance.now() - started) / 1000;
  const { surrender, ...outcomes } = outcomesIn(tally);
  const sideBets = paytablesOf(rules).map((table): [SideBetKind, Findings] => [
    table.kind,
    {
      ...estimate(tally.sideBets[table.kind], tally.rounds, SIDE_BET),
      exactRtp: sideBetReturn(table, rules.decks),
    },
  ]);
  return {
    rounds: tally.rounds,
    ...estimate(tally.main, tally.rounds, betUnit(rules)),
    outcomes: rules.surrender ? { ...outcomes, surrender } : outcomes,
    exactRtp: returnOver(openings).rtp,
    ...(sideBets.length > 0 && { sideBets: Object.fromEntries(sideBets) }),
    roundsPerSecond: Math.round(rounds / seconds),
    rules,
    boxes,
    seed,
    threads,
  };
}

/** The threads share one iterator, so each takes the next batch that is left. */
async function* playOnThread(simulation: Simulation, batches: Iterable<Batch>): AsyncGenerator<Tally> {
  const worker = new Worker(new URL('simulate-worker.js', import.meta.url), { workerData: simulation });
  try {
    for (const batch of batches) {
      worker.postMessage(batch);
      const [tally] = (await once(worker, 'message')) as [Tally];
      yield tally;
    }
  } finally {
    await worker.terminate();
  }
}

function simulationReport(result: SimulationResult): string {
  const { rules, rounds, boxes, seed, threads, sideBets, roundsPerSecond } = result;
  const outcomes = Object.entries(result.outcomes);
  const hands = outcomes.reduce((sum, [, count]) => sum + count, 0);
  return [
    describeRules(rules),
    `${counted(rounds, 'round')} on ${counted(boxes, 'box', 'boxes')}, best play, seed ${seed}`,
    '',
    ...findingsTable(result),
    ...SIDE_BET_KINDS.flatMap((kind) =>
      sideBets?.[kind] ? ['', `${SIDE_BET_NAMES[kind]} side bet`, ...findingsTable(sideBets[kind])] : [],
    ),
    '',
    `Outcomes of ${counted(hands, 'hand')}`,
    ...figureTable(outcomes.map(([outcome, count]) => [outcome, percent(count / hands), grouped(count)])),
    '',
    `${grouped(roundsPerSecond)} rounds a second on ${counted(threads, 'thread')}`,
  ]
    .map((line) => line.trimEnd())
    .join('\n');
}

function findingsTable({
  rtp,
  exactRtp,
  standardError: error,
  standardDeviation: deviation,
}: Findings): string[] {
  const distance = error ? `${(Math.abs(rtp - exactRtp) / error).toFixed(2)} standard errors away` : '';
  return figureTable([
    ['Simulated return', percent(rtp), 'all that was returned over all that was staked'],
    ['Standard error', error === null ? 'unknown' : percent(error), ''],
    ['Exact return', percent(exactRtp), distance],
    ['Spread', deviation?.toFixed(4) ?? 'unknown', "standard deviation of a round, in one box's bets"],
  ]);
}
