import type { Advice } from '../../odds/advice.ts';
import type { Position } from './advice.worker.ts';
import type { WorkerClient } from './worker-client.ts';

export type Adviser = (...position: Position) => Promise<Advice>;

/** Fetches the analyser and starts its worker at the first question. */
export function workerAdviser(): Adviser {
  let worker: Promise<WorkerClient<Position, Advice>> | undefined;
  return async (...position) => {
    worker ??= import('./start-advice-worker.ts').then(({ startAdviceWorker }) => startAdviceWorker());
    try {
      const advise = await worker;
      return await advise(position);
    } catch (error) {
      worker = undefined;
      throw error;
    }
  };
}
