import { expect, test } from 'vitest';
import { cryptoRandom, freshShoes } from '../../../src/client/adapters/shoes.ts';
import { DECK } from '../../../src/engine/cards.ts';
import { seededRandom } from '../../engine/random-play.ts';

/** How far card against position is from even, in standard deviations of the chi-squared statistic. */
function unevenness(nextShoe, shuffles) {
  const places = 312;
  const counts = new Map(DECK.map((card) => [card, new Array(places).fill(0)]));
  for (let shuffle = 0; shuffle < shuffles; shuffle++) {
    const shoe = nextShoe();
    for (let place = 0; place < places; place++) counts.get(shoe(place))[place]++;
  }
  const expected = shuffles / DECK.length;
  const chiSquared = [...counts.values()]
    .flat()
    .reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  // Whole shoes fix the totals of both rows and columns, which widens the statistic by 312/311.
  const freedom = (DECK.length - 1) * (places - 1);
  return ((chiSquared * (places - 1)) / places - freedom) / Math.sqrt(2 * freedom);
}

test('the production shuffle passes a chi-squared test of card against position', () => {
  // The source cannot be seeded, so the bound is one that chance passes about once in 500 million runs.
  expect(Math.abs(unevenness(freshShoes(6, cryptoRandom()), 20000))).toBeLessThan(6);
});

test('that test fails a shuffle whose numbers have only eight bits', () => {
  const random = seededRandom(5);
  expect(
    unevenness(
      freshShoes(6, () => random() % 256),
      20000,
    ),
  ).toBeGreaterThan(6);
});
