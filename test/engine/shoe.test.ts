import { expect, test } from 'vitest';
import { layOut, shuffledShoe } from '../../src/engine/index.ts';
import { seededRandom } from './random-play.ts';

const supply = (numbers) => () => numbers.shift();
const order = (cards, random) => {
  const shoe = shuffledShoe(cards, random);
  return cards.map((_, place) => shoe(place));
};

test('the shoe is laid out by deck, then suit, then rank', () => {
  const cards = layOut(6);
  expect(cards).toHaveLength(312);
  expect([0, 1, 12, 13, 26, 51, 52, 311].map((place) => cards[place]).join(' ')).toBe(
    'AS 2S KS AH AD KC AS KC',
  );
});

test('every order of a small shoe is reached equally often', () => {
  // 12 is a multiple of 4, 3 and 2, so 0 to 11 stand for all the numbers that are not skipped.
  const counts = new Map();
  for (let n = 0; n < 12 ** 4; n++) {
    const numbers = [0, 1, 2, 3].map((digit) => Math.floor(n / 12 ** digit) % 12);
    const key = order(['AS', '2S', '3S', '4S'], supply(numbers)).join();
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  expect([...counts.values()]).toEqual(Array(24).fill(12 ** 4 / 24));
});

test('numbers past the last whole multiple are skipped, and no others', () => {
  for (let left = 2; left <= 416; left++) {
    const cards = Array.from({ length: left }, (_, place) => place);
    const firstSkipped = Number((2n ** 32n / BigInt(left)) * BigInt(left));
    expect(shuffledShoe(cards, supply([firstSkipped - 1]))(0)).toBe(left - 1);
    if (firstSkipped < 2 ** 32)
      expect(shuffledShoe(cards, supply([firstSkipped, 2 ** 32 - 1, 1]))(0)).toBe(1);
  }
});

test('a shuffle keeps every card, and a place keeps its card however it is asked for', () => {
  const cards = layOut(2);
  const inOrder = order(cards, seededRandom(7));
  expect(inOrder.toSorted()).toEqual(cards.toSorted());
  expect(cards).toEqual(layOut(2));
  const shoe = shuffledShoe(cards, seededRandom(7));
  expect([shoe(50), shoe(3), shoe(50), shoe(104)]).toEqual([inOrder[50], inOrder[3], inOrder[50], undefined]);
});

test('the order is that of making every swap in turn', () => {
  const cards = layOut(8).map((_, place) => place);
  const swapped = [...cards];
  const numbers = cards.map(seededRandom(3)).map((number) => number >>> 1);
  numbers.forEach((number, place) => {
    const other = place + (number % (cards.length - place));
    [swapped[place], swapped[other]] = [swapped[other], swapped[place]];
  });
  expect(order(cards, supply(numbers))).toEqual(swapped);
});
