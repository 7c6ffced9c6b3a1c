// The page's uses of the analyser. All run in a worker, so that the table never stalls.
import { mainGameKey, type Rules } from '../../engine/rules.ts';
import type { RoundView } from '../../engine/view.ts';
import type { Advice } from '../../odds/advice.ts';
import { retryableImport } from '../boot/retryable-import.ts';
import type { Tasks } from './analyser.worker.ts';
import { workerClient, type WorkerClient } from './worker-client.ts';

/** Put here by the build, from the analyser: the return of each title, by `mainGameKey`. */
declare const TITLE_RETURNS: Record<string, number>;

const loadWorker = retryableImport(() => import('./start-analyser.ts'));

export type Analyser = <Name extends keyof Tasks>(
  task: Name,
  ...inputs: Parameters<Tasks[Name]>
) => Promise<ReturnType<Tasks[Name]>>;

export type Adviser = (rules: Rules, view: RoundView) => Promise<Advice>;

/** Fetches the analyser and starts a worker at the first question, and again after a failure. */
export function workerAnalyser(): Analyser {
  let client: Promise<WorkerClient<unknown[], never>> | undefined;
  return async (...question: unknown[]) => {
    client ??= loadWorker().then(({ AnalyserWorker }) => workerClient(new AnalyserWorker()));
    try {
      const ask = await client;
      return await ask(question);
    } catch (error) {
      client = undefined;
      throw error;
    }
  };
}

export function workerAdviser(): Adviser {
  const analyser = workerAnalyser();
  return (rules, view) => analyser('advise', rules, view);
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
    const rtp = await workerClient<[keyof Tasks, Rules], number>(worker)(['mainGameReturn', rules]);
    computedReturns.set(mainGameKey(rules), rtp);
    return rtp;
  } finally {
    worker.terminate();
  }
}
