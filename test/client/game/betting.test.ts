import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  betsOn,
  chipsInView,
  newRail,
  pickedChip,
  pickOnRail,
  scrollRail,
} from '../../../src/client/game/betting.ts';
import { canPress, confirmationFor, phaseOf } from '../../../src/client/game/state.ts';
import { tableOf } from '../../../src/apps/workbench/states/builders.ts';
import { SEEDED } from '../../engine/random-play.ts';
import { openPage } from '../page-fixture.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const LOSING = 'TS TH 7D KC';

/** A number is a box, and an object a side bet's spot. */
async function sit({ chip = 1000, config, ...options }) {
  const { store, game } = await openPage({ table: tableOf(config), ...options });
  game.pickChip(store.state.rail.chips.indexOf(chip));
  async function press(...presses) {
    for (const one of presses) {
      if (typeof one === 'string') game.press(one);
      else game.placeChip(typeof one === 'number' ? { box: one, kind: 'main' } : one);
      await vi.runAllTimersAsync();
    }
    return betsOn(store.state.slip, 3);
  }
  return { store, game, press };
}

test('doubling takes in the side bets, and one Undo takes all of it back', async () => {
  const { press } = await sit({ config: { game: 'side-bets' } });
  const placed = await press(0, 2, 2, { box: 2, kind: 'pairs' });
  expect(await press('double-bet')).toEqual({ bets: [2000, 0, 4000], sideBets: { pairs: [0, 0, 2000] } });
  expect(await press('double-bet', 0, 'undo', 'undo', 'undo')).toEqual(placed);
  expect(await press('undo')).toEqual({ bets: [1000, 0, 2000] });
});

test.each([
  ['MAX', { chip: 50000 }, [1], { reason: 'double-over-max', max: 50000 }],
  [
    'a side bet’s maximum',
    { chip: 5000, config: { game: 'side-bets' } },
    [1, { box: 1, kind: 'poker' }],
    { reason: 'double-over-max', max: 5000 },
  ],
  ['the balance', { balance: 3999 }, [0, 1], { reason: 'cannot-afford', amount: 4000 }],
])('bets are not doubled past %s', async (_, options, presses, notice) => {
  const { store, press } = await sit(options);
  const placed = await press(...presses);
  expect(canPress(store.state, 'double-bet')).toBe(false);
  expect(await press('double-bet')).toEqual(placed);
  expect(store.state.notice).toEqual(notice);
});

test('Last bet puts the opening chips back without dealing, also after New bet', async () => {
  const { store, press } = await sit({ cards: '5S TH 6D KC 2C' });
  expect(await press('last-bets')).toEqual({ bets: [0, 0, 0] });
  expect(await press(1, 1, 'deal', 'double', 'last-bets')).toEqual({ bets: [0, 2000, 0] });
  expect([phaseOf(store.state), store.state.balance]).toEqual(['betting', 96000]);
  expect(await press('undo')).toEqual({ bets: [0, 1000, 0] });
  expect(await press('clear', 'last-bets')).toEqual({ bets: [0, 2000, 0] });
});

test('a double tap on Last bet does not double it, though that button takes its place', async () => {
  const { game, press } = await sit({ cards: LOSING });
  await press(1, 'deal', 'stand', 'new-bet');
  game.press('last-bets');
  await vi.advanceTimersByTimeAsync(300);
  expect(await press('double-bet')).toEqual({ bets: [0, 1000, 0] });
});

test('last bets that the balance no longer covers stay off the table', async () => {
  const { store, press } = await sit({ cards: LOSING, balance: 1500 });
  await press(1, 'deal', 'stand', 'last-bets');
  expect([phaseOf(store.state), store.state.notice]).toEqual([
    'settled',
    { reason: 'cannot-afford', amount: 1000 },
  ]);
});

test('no way to the next bet gets round the minimum round time', async () => {
  const { store, game, press } = await sit({
    cards: LOSING,
    config: { jurisdiction: { minRoundSeconds: 5 } },
  });
  await press(1);
  for (const control of ['deal', 'stand']) {
    game.press(control);
    await vi.advanceTimersByTimeAsync(1000);
  }
  game.placeChip({ box: 0, kind: 'main' });
  game.press('double-bet');
  game.press('deal');
  await vi.advanceTimersByTimeAsync(10_000);
  expect([phaseOf(store.state), betsOn(store.state.slip, 3).bets]).toEqual(['betting', [2000, 0, 0]]);
});

test.each([[['refill']], [['new-bet', 'refill']]])('after %j the picked chip is MIN', async (presses) => {
  const { store, press } = await sit({ cards: LOSING, balance: 100, chip: 50 });
  await press(1, 1, 'deal', 'stand', ...presses);
  expect(pickedChip(store.state.rail)).toBe(100);
});

test('scrolling keeps the picked chip, keeps it in view, and reaches every other', () => {
  const chips = fc.uniqueArray(fc.integer({ min: 1, max: 999 }), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(chips, fc.nat(11), (values, index) => {
      const ascending = (list) => [...new Set(list)].sort((a, b) => a - b);
      const start = pickOnRail(newRail(ascending(values), 1), index);
      const rails = values.map((_, step) => scrollRail(scrollRail(start, -12), step));
      for (const rail of rails) {
        expect(pickedChip(rail)).toBe(pickedChip(start));
        expect(chipsInView(rail)).toEqual(ascending([...chipsInView(rail), pickedChip(start)]));
      }
      expect(ascending(rails.flatMap(chipsInView))).toEqual(start.chips);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test.each([
  ['TS 7D', 'hit', true],
  ['TS 6D AC', 'hit', true],
  ['TS 6D', 'hit', false],
  ['AS 9D', 'hit', false],
  ['5S 6D', 'stand', true],
  ['TS 2D', 'stand', false],
  ['AS 2D', 'stand', false],
  ['TS 7D', 'double', false],
])('with %s, whether %s is asked about first: %s', (cards, action, asked) => {
  const round = { hands: [{ cards: ['2C', '2H'] }, { cards: cards.split(' ') }], active: 1 };
  expect(Boolean(confirmationFor({ round }, action))).toBe(asked);
});
