import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import { layOut, shuffledShoe, type Random, type Shoe } from '../../engine/shoe.ts';

/** A freshly shuffled shoe for each round. The first begins with the `arranged` cards, taken out of it. */
export function freshShoes(decks: number, random: Random, arranged: readonly Card[] = []): () => Shoe {
  let waiting = arranged;
  return () => {
    const first = waiting;
    waiting = [];
    const rest = layOut(decks);
    for (const card of first) {
      if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
    }
    const shuffled = shuffledShoe(rest, random);
    return (place) => first[place] ?? shuffled(place - first.length);
  };
}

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
