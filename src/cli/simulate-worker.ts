import { parentPort, workerData } from 'node:worker_threads';
import { seededRandom, simulate, type Batch, type Simulation } from '../odds/simulation.ts';

parentPort?.on('message', ({ rounds, seed }: Batch) => {
  parentPort?.postMessage(simulate(workerData as Simulation, rounds, seededRandom(seed)));
});
