// The page's two uses of the analyser. Both run in a worker, so that the table never stalls.
import { mainGameKey, type Rules } from '../../engine/rules.ts';
import type { RoundView } from '../../engine/view.ts';
import type { Advice } from '../../odds/advice.ts';
import { retryableImport } from '../boot/retryable-import.ts';
import { workerClient, type WorkerClient } from './worker-client.ts';

/** Put here by the build, from the analyser: the return of each title, by `mainGameKey`. */
declare const TITLE_RETURNS: Record<string, number>;

const loadWorker = retryableImport(() => import('./start-analyser.ts'));

type Position = readonly [Rules, RoundView];

export type Adviser = (...position: Position) => Promise<Advice>;

/** Fetches the analyser and starts its worker at the first question. */
export function workerAdviser(): Adviser {
  let worker: Promise<WorkerClient<Position, Advice>> | undefined;
  return async (...position) => {
    worker ??= loadWorker().then(({ AnalyserWorker }) => workerClient(new AnalyserWorker()));
    try {
      const advise = await worker;
      return await advise(position);
    } catch (error) {
      worker = undefined;
      throw error;
    }
  };
}

const computedReturns = new Map<string, number>();

/** The main game's return, if it is a title's or has been computed before. */
export function knownReturn(rules: Rules): number | undefined {
  const key = mainGameKey(rules);
  return TITLE_RETURNS[key] ?? computedReturns.get(key);
}

/** It has a worker of its own, so that no hint waits for it. */
export async function mainGameReturn(rules: Rules): Promise<number> {
  const known = knownReturn(rules);
  if (known !== undefined) return known;
  const worker = new (await loadWorker()).AnalyserWorker();
  try {
    const rtp = await workerClient<[Rules], number>(worker)([rules]);
    computedReturns.set(mainGameKey(rules), rtp);
    return rtp;
  } finally {
    worker.terminate();
  }
}
