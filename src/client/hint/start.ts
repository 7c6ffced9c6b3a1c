import type { Advice } from '../../odds/advice.ts';
import { questioner, type Ask } from '../page/worker.ts';
// Inline, because a sandboxed frame may not load a worker by its address.
import AdviceWorker from './advice.worker.ts?worker&inline';
import type { Position } from './advice.worker.ts';

export function start(): Ask<Position, Advice> {
  return questioner(new AdviceWorker());
}
