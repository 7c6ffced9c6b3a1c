import { parentPort, workerData } from 'node:worker_threads';
import { seededRandom, simulate, type Simulation } from '../odds/simulation.ts';

export interface Batch {
  readonly rounds: number;
  readonly seed: string;
}

parentPort?.on('message', ({ rounds, seed }: Batch) => {
  parentPort?.postMessage(simulate(workerData as Simulation, rounds, seededRandom(seed)));
});
