// A file of its own, so that the analyser is fetched only when the first hint is asked for.
import type { Advice } from '../../odds/advice.ts';
import { workerClient, type WorkerClient } from './worker-client.ts';
// Inline, because a sandboxed frame may not load a worker by its address.
import AdviceWorker from './advice.worker.ts?worker&inline';
import type { Position } from './advice.worker.ts';

export function startAdviceWorker(): WorkerClient<Position, Advice> {
  return workerClient(new AdviceWorker());
}
