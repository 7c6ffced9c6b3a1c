import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { viewOf } from '../../src/engine/index.ts';
import { advise } from '../../src/odds/advice.ts';
import { anyGame, playOut, SEEDED } from '../engine/random-play.ts';
import { oracle } from './oracle.ts';
import { position } from './positions.ts';

const adviceOn = (...where) => advise(...position(...where));
const values = ({ worth }) => Object.fromEntries(worth.map(({ action, value }) => [action, value]));

// prettier-ignore
test.each([
  ['10-6 against a 6', 'stand', 'T6', '6', {}],
  ['8-8 against a 10', 'split', '88', 'T', {}],
  ['insurance off a full shoe', 'decline', 'T9', 'A', {}],
  ['even money off a full shoe', 'decline', 'AK', 'A', {}],
  ['10-6 against a 10', 'hit', 'T6', 'T', {}],
  ['4-5-7 against a 10', 'stand', '45', 'T', { actions: 'hit', draws: '7' }],
  ['10-6 against a 10, with small cards on the other boxes', 'stand', 'T6 45 54', 'T', {}],
  ['6-5 against an ace', 'hit', '65', 'A', { actions: 'decline' }],
  ['6-5 against an ace that hits soft 17', 'double', '65', 'A', { actions: 'decline', dealerHitsSoft17: true }],
  ['4-4 against a 5', 'split', '44', '5', {}],
  ['4-4 against a 5, with no double after a split', 'hit', '44', '5', { doubleAfterSplit: false }],
])('%s: %s', (_name, best, boxes, dealer, more) => {
  expect(adviceOn(boxes, dealer, more).best).toBe(best);
});

describe('agrees with plain recursion to a billionth of the bet', () => {
  // prettier-ignore
  test.each([
    ['a stiff hand after the peek under a 10', 'T2', 'K', {}],
    ['a soft hand against an ace that hits soft 17', 'A7', 'A', { actions: 'decline', dealerHitsSoft17: true }],
    ['an insured hand', 'T4', 'A', { actions: 'accept' }],
    ['a stiff hand against a 2', 'T3', '2', { decks: 8 }],
    ['a pair after the peek', '88', 'T', { decks: 2 }],
    ['a pair with no double after a split', '77', '7', { doubleAfterSplit: false }],
    ['aces, with most of the others on the table', 'AA AA AA', '9', { decks: 2 }],
    ['a hand when no ace is left', 'AA AA AA', 'T', { decks: 2, actions: 'hit hit', draws: 'AA' }],
    ['the second hand of a split, beside a bust', 'T6 99', '8', { actions: 'hit split stand', draws: 'K52' }],
    ['three offers on unlike bets', 'AK 99 T5', 'A', { bets: [1e9, 4e8, 2e8] }],
    ['the offers that are still open', 'T2 T7 AQ', 'A', { actions: 'accept', decks: 2 }],
  ])('%s', (_name, boxes, dealer, more) => {
    const [rules, view] = position(boxes, dealer, more);
    const expected = oracle(rules, view);
    const { worth } = advise(rules, view);
    expect(worth.map(({ action }) => action)).toEqual(view.actions);
    worth.forEach(({ value }, index) => expect(Math.abs(value - expected[index])).toBeLessThan(0.501));
  });
});

test('even money is sure, and a blackjack wins 3 to 2 unless one of 95 tens in 309 is hidden', () => {
  expect(values(adviceOn('AK', 'A', { bets: [1000, 0, 0] }))).toEqual({
    accept: 1000,
    decline: Math.round(1500 * (1 - 95 / 309)),
  });
});

test('the best action does not depend on rounding, and no figure is minus zero', () => {
  const bets = [2, 0, 0];
  const close = adviceOn('45', 'T', { actions: 'hit', draws: '7', bets });
  expect(close).toMatchObject({ best: 'stand', worth: [{ value: -1 }, { value: -1 }] });
  expect(values(adviceOn('T6', '6', { bets })).stand).toBe(0);
});

test('the hidden card changes nothing', () => {
  expect(adviceOn('T6 55', 'AK')).toEqual(adviceOn('T6 55', 'A5'));
  expect(adviceOn('T6', 'TT')).toEqual(adviceOn('T6', 'T2'));
});

test('any open round gets a whole figure for each action, and the best is worth most', () => {
  const property = fc.property(anyGame, (game) => {
    for (const { round } of playOut(game).slice(0, -1)) {
      const view = viewOf(round);
      const advice = advise(game.rules, view);
      const worth = values(advice);
      expect(Object.keys(worth)).toEqual(view.actions);
      expect(Object.values(worth).every(Number.isSafeInteger)).toBe(true);
      const single = view.actions.filter((action) => !action.endsWith('-all'));
      expect(worth[advice.best]).toBe(Math.max(...single.map((action) => worth[action])));
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test('a settled round has nothing to advise on', () => {
  expect(() => adviceOn('AK', '9')).toThrow('no action');
});
