import type { Random } from '../engine/shoe.ts';

const STIRS = 16;

/**
 * The generator sfc32, for simulation alone: it repeats a run, and its next number can be predicted.
 * Seeds that differ at all give unrelated streams.
 */
export function seededRandom(seed: string): Random {
  const state = new Int32Array(4);
  const next = (): number => {
    const a = state[0] ?? 0;
    const b = state[1] ?? 0;
    const c = state[2] ?? 0;
    const counter = state[3] ?? 0;
    const value = (a + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + value;
    state[3] = counter + 1;
    return value >>> 0;
  };
  for (let place = 0; place < seed.length; place++) {
    state[0] = (state[0] ?? 0) ^ seed.charCodeAt(place);
    for (let stir = 0; stir < STIRS; stir++) next();
  }
  return next;
}
