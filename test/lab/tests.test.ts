// The pack's tests must pass what is fair and fail what is not. Secrets are counted here, so no run differs from the last.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { layOut, listShoe, uniformBelow } from '../../src/engine/shoe.ts';
import { testBytes } from '../../src/lab/byte-tests.ts';
import { PRODUCTION } from '../../src/lab/samples.ts';
import { testShoes } from '../../src/lab/shoe-tests.ts';
import { chiSquare, runTests } from '../../src/lab/statistics.ts';
import { seededRandom } from '../../src/odds/simulation.ts';

const SHOES = 5000;
const failedIn = ({ results }) => results.filter(({ passed }) => !passed).map(({ name }) => name);

function countedSecrets() {
  let count = 0;
  return () => createHash('sha256').update(`secret ${count++}`).digest('hex');
}

/** `pick` chooses the card to swap with that at `place`. The stream is a fast one, since it is not what is wrong. */
function shufflingBy(pick, seedOf = ({ serverSeed, clientSeed }) => serverSeed.slice(0, 10) + clientSeed) {
  function shuffle(laidOut, random) {
    const cards = [...laidOut];
    for (let place = 0; place < cards.length; place++) {
      const other = pick(place, cards.length, random);
      [cards[place], cards[other]] = [cards[other], cards[place]];
    }
    return listShoe(cards);
  }
  const numbers = (seeds) => seededRandom(seedOf(seeds));
  const shoe = (decks, seeds) => shuffle(layOut(decks), numbers(seeds));
  return { newSecret: countedSecrets(), numbers, shuffle, shoe };
}

const fair = (place, size, random) => place + uniformBelow(size - place, random);
const naive = (_place, size, random) => uniformBelow(size, random);
const sattolo = (place, size, random) => (place === size - 1 ? place : fair(place + 1, size, random));
const shortModulo = (place, size, random) => place + ((random() % 512) % (size - place));
const modulo = (place, size, random) => place + (random() % (size - place));

test('the real generator and shuffle pass, with no second sample', () => {
  const source = { ...PRODUCTION, newSecret: countedSecrets() };
  const results = [testBytes(1e6, source), testShoes(1, SHOES, source)].flatMap((suite) => suite.results);
  expect(results.filter(({ passed, measurements }) => !passed || measurements.length > 1)).toEqual([]);
  expect(results).toHaveLength(20);
});

test.each([
  ['the naive swap', 6, naive, 'Distance moved'],
  ['Sattolo’s off-by-one', 6, sattolo, 'Distance moved'],
  ['the naive swap', 1, naive, 'Every card in every position'],
  ['Sattolo’s off-by-one', 1, sattolo, 'First card'],
  ['modulo bias from nine bits', 6, shortModulo, 'Scaled output'],
])('%s with %i decks fails by its statistics alone', (_name, decks, pick, caughtBy) => {
  expect(failedIn(testShoes(decks, SHOES, shufflingBy(pick)))).toContain(caughtBy);
});

test('modulo bias from 32 bits, which no sample shows, fails the exact check', () => {
  // Both differ from the published steps in their stream.
  expect(failedIn(testShoes(1, SHOES, shufflingBy(fair)))).toEqual(['Published steps']);
  expect(failedIn(testShoes(1, SHOES, shufflingBy(modulo)))).toEqual(['Published steps', 'No modulo bias']);
});

test('a shuffle that ignores the client seed, repeats a shoe or loses a card fails', () => {
  const failedWith = (source) => failedIn(testShoes(1, SHOES, source));
  const deaf = shufflingBy(fair, ({ serverSeed }) => serverSeed.slice(0, 10));
  expect(failedWith(deaf)).toContain('Client seeds');
  let shoes = 0;
  expect(failedWith(shufflingBy(fair, () => String(shoes++ >> 1)))).toContain('Successive rounds');
  const source = shufflingBy(fair);
  function shoe(decks, seeds) {
    const whole = source.shoe(decks, seeds);
    return (place) => whole(Math.min(place, 50));
  }
  expect(failedWith({ ...source, shoe })).toContain('Whole shoes');
});

test.each([
  ['a bit that is a one 52% of the time', (next) => next() | (next() % 25 === 0 ? 256 : 0), 'Bits by place'],
  [
    'a number that sometimes comes again',
    (next, last) => (next() % 20 ? next() : last),
    'Serial correlation',
  ],
  ['low bits that only count', (next, last) => (next() << 6) | ((last + 1) & 63), 'Pairs of numbers'],
])('a stream with %s fails', (_name, draw, caughtBy) => {
  function numbers({ serverSeed }) {
    const next = seededRandom(serverSeed.slice(0, 10));
    let last = next();
    return () => (last = draw(next, last) >>> 0);
  }
  expect(failedIn(testBytes(1e6, { newSecret: countedSecrets(), numbers }))).toContain(caughtBy);
});

test('a secret that comes twice fails', () => {
  const next = countedSecrets();
  const twice = [next(), 'ab'.repeat(32), 'ab'.repeat(32)];
  expect(failedIn(testBytes(1e6, { ...PRODUCTION, newSecret: () => twice.pop() ?? next() }))).toEqual([
    'Secrets',
  ]);
});

// With 100 degrees of freedom, p is 1e-6 at 182.1 and 1 - 1e-6 at 46.5.
test.each([
  [[180], true],
  [[48], true],
  [[185, 100], true],
  [[185, 185], false],
  [[45, 45], false],
  [[NaN, NaN], false],
])('samples whose statistics are %j pass: %s', (samples, passed) => {
  const tests = [{ name: '', method: '', measure: (statistic) => chiSquare(statistic, 100) }];
  const [result] = runTests(tests, samples[0], () => samples[1]);
  expect([result.measurements.map(({ statistic }) => statistic), result.passed]).toEqual([samples, passed]);
});
