import type { Advice } from '../../odds/advice.ts';
import { retryableImport } from '../boot/retryable-import.ts';
import type { Position } from './advice.worker.ts';
import { workerClient, type WorkerClient } from './worker-client.ts';

const loadWorker = retryableImport(() => import('./start-advice-worker.ts'));

export type Adviser = (...position: Position) => Promise<Advice>;

/** Fetches the analyser and starts its worker at the first question. */
export function workerAdviser(): Adviser {
  let worker: Promise<WorkerClient<Position, Advice>> | undefined;
  return async (...position) => {
    worker ??= loadWorker().then(({ AdviceWorker }) => workerClient(new AdviceWorker()));
    try {
      const advise = await worker;
      return await advise(position);
    } catch (error) {
      worker = undefined;
      throw error;
    }
  };
}
