import fc from 'fast-check';
import { expect, test } from 'vitest';
import { viewOf } from '../../src/engine/index.ts';
import { advise } from '../../src/odds/advice.ts';
import { anyGame, playOut, SEEDED } from '../engine/random-play.ts';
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
  ['10-6 against a 10, with surrender', 'surrender', 'T6', 'T', { surrender: true }],
  ['8-8 against a 10, with no hole card', 'hit', '88', 'T', { holeCard: false }],
  ['a split ace that drew an ace', 'split', 'AA', '6', { splitHands: 3, resplitAces: true, actions: 'split', draws: 'A5' }],
  ['8-8 twice, with room for one more hand', 'split', '88', '9', { splitHands: 3, actions: 'split', draws: '88' }],
  ['insurance when five boxes show no ten from one deck', 'accept', '23 45 67 89 78', 'A', { decks: 1, boxes: 5 }],
])('%s: %s', (_name, best, boxes, dealer, more) => {
  expect(adviceOn(boxes, dealer, more).best).toBe(best);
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
