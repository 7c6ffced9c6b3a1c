import type { Advice } from '../../odds/advice.ts';
import type { Adviser } from '../game/game.ts';
import type { Ask } from '../page/worker.ts';
import type { Position } from './advice.worker.ts';

/** Fetches the analyser and starts its worker at the first question. */
export function workerAdviser(): Adviser {
  let worker: Promise<Ask<Position, Advice>> | undefined;
  return async (...position) => {
    worker ??= import('./start.ts').then(({ start }) => start());
    try {
      return await (
        await worker
      )(position);
    } catch (error) {
      worker = undefined;
      throw error;
    }
  };
}
