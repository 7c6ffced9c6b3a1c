import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { canPress, phaseOf } from '../../../src/client/game/state.ts';
import { openPage } from '../page-fixture.ts';
import { TABLE } from '../setting.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const MINUTE = 60_000;
const wait = (milliseconds = 1000) => vi.advanceTimersByTimeAsync(milliseconds);

async function sit({ switches = { sessionLimits: true }, ...options } = {}) {
  const table = { ...TABLE, jurisdiction: { ...TABLE.jurisdiction, ...switches } };
  const page = await openPage({ table, ...options });
  const press = async (controls) => {
    for (const control of controls.split(' ')) {
      page.game.press(control);
      await wait();
    }
  };
  const bet = (chips = 1) =>
    Array.from({ length: chips }, () => page.game.placeChip({ box: 0, kind: 'main' }));
  return { ...page, press, bet };
}

test('nothing is staked before the limits are set, and a press made meanwhile starts no round later', async () => {
  const { store, game, press, bet, events } = await sit();
  bet();
  await press('deal');
  expect([store.state.stop, phaseOf(store.state), store.state.slip]).toEqual(['unset', 'paused', []]);
  expect(await game.session.setLimits({ minutes: 30, loss: 1 })).toBe('invalid-input');
  expect(await game.session.setLimits({ minutes: 30, loss: 500 })).toBeUndefined();
  await wait(MINUTE);
  expect([phaseOf(store.state), events('roundStarted')]).toEqual(['betting', []]);
  expect(events('limitsSet')).toMatchObject([{ minutes: 30, loss: 500 }]);
});

test('time warns, waits for the round, stops without a reality check, and asks anew after the break', async () => {
  const switches = { sessionLimits: true, realityCheckMinutes: 30 };
  const { store, game, press, bet, events } = await sit({ switches, cards: 'TS 9H TD 8C' });
  await game.session.setLimits({ minutes: 30, loss: 500 });
  await wait(24 * MINUTE - 1);
  expect(store.state.nearLimits).toEqual([]);
  await wait(1);
  expect(store.state.nearLimits).toEqual(['time']);
  bet();
  await press('deal');
  await wait(10 * MINUTE);
  expect(store.state).toMatchObject({ stop: null, nearLimits: [] });
  await press('stand rebet');
  expect(store.state).toMatchObject({ stop: 'time', realityCheck: false, balance: 100_100 });
  expect(['limitNear', 'limitReached', 'roundStarted'].map((type) => events(type).length)).toEqual([1, 1, 1]);
  await wait(49 * MINUTE);
  expect(store.state.stop).toBe('time');
  await wait(MINUTE);
  expect(store.state).toMatchObject({ stop: 'unset', sessionLimits: null });
});

test('every way to bet more than is left is explained and never sent, but a double is allowed', async () => {
  const { store, game, adapter, press, bet } = await sit({ cards: 'TS TH 8D TC 6S TH 5D TC 2H' });
  const send = vi.spyOn(adapter, 'send');
  await game.session.setLimits({ minutes: 30, loss: 300 });
  bet(2);
  await press('deal stand');
  expect(store.state.nearLimits).toEqual(['loss']);
  const notices = [];
  for (const attempt of ['rebet', 'last-bets', 'chips', 'double-bet']) {
    if (attempt === 'chips') bet(2);
    else await press(attempt);
    notices.push(store.state.notice);
  }
  expect(new Set(notices).size).toBe(4);
  expect(notices).toEqual(Array(4).fill({ reason: 'over-loss-limit', amount: 100 }));
  expect(send).toHaveBeenCalledTimes(2);
  await press('deal');
  expect(canPress(store.state, 'double')).toBe(true);
  await press('double');
  expect(store.state).toMatchObject({ stop: 'loss', sessionLimits: { lost: 400 } });
});

test('play stops when no chip fits into what is left, although the minimum bet would', async () => {
  const table = { ...TABLE, chips: [500], jurisdiction: { ...TABLE.jurisdiction, sessionLimits: true } };
  const { store, game, press, bet } = await sit({ table, cards: 'TS TH 8D TC' });
  await game.session.setLimits({ minutes: 30, loss: 500 + TABLE.limits.min });
  bet();
  await press('deal stand');
  expect(store.state).toMatchObject({ stop: 'loss', sessionLimits: { lost: 500 } });
});

test('neither the totals nor the limits give a result away while the table shows it', async () => {
  const seen = new Set();
  const page = await sit({
    cards: 'TS AH 8D TC',
    play: async () => {
      const { sitting, sessionLimits, stop, nearLimits } = page.store.state;
      seen.add(JSON.stringify([sitting.totals, sessionLimits.lost, stop, nearLimits]));
      page.game.refreshBalance();
      await Promise.resolve();
    },
  });
  await page.game.session.setLimits({ minutes: 30, loss: 100 });
  page.bet();
  await page.press('deal decline');
  const opening = { openingBalance: 100_000, staked: 0, won: 0, lost: 0 };
  expect([...seen].map((text) => JSON.parse(text))).toEqual([[opening, 0, null, []]]);
  expect(page.store.state).toMatchObject({
    stop: 'loss',
    sitting: { totals: { ...opening, staked: 100, lost: 100 } },
  });
});

test('an answer that was on its way while the limits were set does not bring the form back', async () => {
  const { store, game, adapter } = await sit();
  const stale = await adapter.open();
  vi.spyOn(adapter, 'open').mockImplementationOnce(
    () => new Promise((resolve) => setTimeout(resolve, 500, stale)),
  );
  game.catchUp();
  await game.session.setLimits({ minutes: 30, loss: 500 });
  await wait();
  expect(store.state.stop).toBeNull();
});

test('the reality check comes at the chosen interval, but never later than the table’s', async () => {
  const { store, game } = await sit({ switches: { realityCheckMinutes: 60, realityCheckChoice: true } });
  for (const [chosen, due] of [
    [15, 15],
    [90, 60],
  ]) {
    game.session.chooseCheckInterval(chosen);
    await wait(due * MINUTE - 1);
    expect(store.state.realityCheck).toBe(false);
    await wait(1);
    expect(store.state.realityCheck).toBe(true);
    game.session.acknowledgeRealityCheck();
  }
});
