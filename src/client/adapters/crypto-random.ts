import { at } from '../../engine/errors.ts';
import type { Random } from '../../engine/shoe.ts';

export function cryptoRandom(): Random {
  const pool = new Uint32Array(1024);
  let next = pool.length;
  return () => {
    if (next === pool.length) {
      crypto.getRandomValues(pool);
      next = 0;
    }
    return at(pool, next++);
  };
}
