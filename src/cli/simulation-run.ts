import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Rules } from '../engine/rules.ts';
import { openingsOf, returnOver } from '../odds/return.ts';
import { BET, type Simulation } from '../odds/simulation.ts';
import { strategyOver } from '../odds/strategy.ts';
import { emptyTally, estimate, mergeTallies, type Estimate, type Tally } from '../odds/tally.ts';
import { progressOn } from './progress.ts';
import type { Batch } from './simulation-worker.ts';
import type { Terminal } from './terminal.ts';

/** Each batch has its own seed, so no thread count changes a run. Changing this size would. */
const BATCH_ROUNDS = 50_000;

export interface Run {
  readonly rules: Rules;
  readonly rounds: number;
  readonly boxes: number;
  readonly seed: string;
  readonly threads: number;
}

export interface Findings extends Run, Estimate {
  readonly exactRtp: number;
  /** By the clock, from starting the threads to the last round. */
  readonly roundsPerSecond: number;
}

export async function runSimulation(run: Run, terminal: Terminal): Promise<Findings> {
  const { rules, rounds, boxes, seed } = run;
  const openings = [...openingsOf(rules)];
  const simulation: Simulation = { rules, boxes, strategy: strategyOver(openings) };
  const threads = Math.min(run.threads, Math.ceil(rounds / BATCH_ROUNDS));
  const batches = batchesOf(run);
  const showProgress = progressOn(terminal, rounds);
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
  return {
    rounds: tally.rounds,
    ...estimate(tally, BET),
    exactRtp: returnOver(openings).rtp,
    roundsPerSecond: Math.round(rounds / seconds),
    rules,
    boxes,
    seed,
    threads,
  };
}

function* batchesOf({ rounds, seed }: Run): Generator<Batch> {
  for (let index = 0; index * BATCH_ROUNDS < rounds; index++) {
    yield { rounds: Math.min(BATCH_ROUNDS, rounds - index * BATCH_ROUNDS), seed: `${seed}:${index}` };
  }
}

/** The threads share one iterator, so each takes the next batch that is left. */
async function* playOnThread(simulation: Simulation, batches: Iterable<Batch>): AsyncGenerator<Tally> {
  const worker = new Worker(new URL('simulation-worker.js', import.meta.url), { workerData: simulation });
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
