// Samples of what deals real rounds. Nothing random is made here: it all comes from the server's own functions.
import type { Card } from '../engine/cards.ts';
import { shuffledShoe, uniformBelow, type Random, type Shoe } from '../engine/shoe.ts';
import { numbersFrom, provenShoe } from '../fairness/shuffle.ts';
import { newSecret } from '../server/context.ts';

/** It never changes, which is the worst that a player can do: all the chance in a sample is then the server's. */
export const SAMPLE_CLIENT_SEED = 'laboratory';

export type Seeds = Parameters<typeof provenShoe>[1];

/** The steps from nothing to a shoe. The tests of the tests put faulty ones in their place. */
export interface Source {
  readonly newSecret: () => string;
  readonly numbers: (seeds: Seeds) => Random;
  readonly shuffle: (laidOut: readonly Card[], random: Random) => Shoe;
  /** Those two together, as the server calls them. */
  readonly shoe: (decks: number, seeds: Seeds) => Shoe;
}

export const PRODUCTION: Source = {
  newSecret,
  numbers: numbersFrom,
  shuffle: shuffledShoe,
  shoe: provenShoe,
};

export function freshSeeds(source = PRODUCTION, clientSeed = SAMPLE_CLIENT_SEED): Seeds {
  return { serverSeed: source.newSecret(), clientSeed };
}

/** The first numbers of a round's stream, each as its four bytes were made. */
export function rawBytes(seeds: Seeds, numbers: number, source = PRODUCTION): Buffer {
  const random = source.numbers(seeds);
  const bytes = Buffer.alloc(4 * numbers);
  for (let place = 0; place < bytes.length; place += 4) bytes.writeUInt32BE(random(), place);
  return bytes;
}

/** The same stream, scaled as the shuffle scales it to choose among `below` cards. */
export function scaledNumbers(seeds: Seeds, count: number, below: number, source = PRODUCTION): number[] {
  const random = source.numbers(seeds);
  return Array.from({ length: count }, () => uniformBelow(below, random));
}

export function firstCards(seeds: Seeds, decks: number, count: number, source = PRODUCTION): Card[] {
  const shoe = source.shoe(decks, seeds);
  return Array.from({ length: count }, (_, place) => shoe(place)).filter((card) => card !== undefined);
}
