import { createHash } from 'node:crypto';
import { valueOf } from '../../../src/engine/cards.ts';
import { provenShoe } from '../../../src/fairness/shuffle.ts';

const MOST_TRIES = 500_000;

/**
 * A secret whose true shuffle begins with these values, such as '8 ? 8 T': T is any ten-value card and ? any
 * card. Each value but T makes the search 13 times longer, so name three or four.
 */
export function secretFor(values, clientSeed, decks = 6) {
  const wanted = values.split(' ');
  for (let index = 0; index < MOST_TRIES; index++) {
    const serverSeed = createHash('sha256').update(`${values} ${index}`).digest('hex');
    const shoe = provenShoe(decks, { serverSeed, clientSeed });
    if (wanted.every((value, place) => value === '?' || valueOf(value) === valueOf(shoe(place))))
      return serverSeed;
  }
  throw new Error(`No secret in ${MOST_TRIES} deals ${values}. Name fewer cards.`);
}
