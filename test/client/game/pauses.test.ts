import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { effectiveSettings, visibleSettings } from '../../../src/client/game/settings.ts';
import { canPress, phaseOf } from '../../../src/client/game/state.ts';
import { TABLE } from '../setting.ts';
import { openPage } from '../page-fixture.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A game with a bet down, whose table takes no time to show anything. */
async function sit(cards, switches = {}) {
  const table = { ...TABLE, jurisdiction: { ...TABLE.jurisdiction, ...switches } };
  const page = await openPage({ cards, table });
  page.game.placeChip({ box: 0, kind: 'main' });
  return page;
}

test('hammered for two minutes, deals are never under 5 s apart, and the host and the net position add up', async () => {
  const { store, game, events } = await sit('AS 9H KD 8C', { minRoundSeconds: 5 });
  for (let time = 0; time < 120_000; time += 50) {
    for (const control of ['deal', 'rebet', 'decline', 'stand']) game.press(control);
    await vi.advanceTimersByTimeAsync(50);
    expect(store.state.notice).toBeNull();
  }
  const starts = events('roundStarted').map(({ at }) => at);
  expect(starts.slice(1).map((at, index) => at - starts[index])).toEqual(Array(23).fill(5000));
  const net = events('roundEnded').reduce((sum, { staked, returned }) => sum + returned - staked, 0);
  expect([events('roundEnded').length, store.state.sitting.net, store.state.balance]).toEqual([
    24,
    net,
    100000 + net,
  ]);
});

test('a press during the wait is dropped, not kept for later', async () => {
  const { store, game, events } = await sit('AS 9H KD 8C', { minRoundSeconds: 5 });
  game.press('deal');
  await vi.advanceTimersByTimeAsync(4999);
  expect([phaseOf(store.state), canPress(store.state, 'rebet')]).toEqual(['settled', false]);
  game.press('rebet');
  await vi.advanceTimersByTimeAsync(60_000);
  expect([events('roundStarted').length, canPress(store.state, 'rebet')]).toEqual([1, true]);
});

test('a pause asked for just after the press lets that round be played, and one taken back says nothing', async () => {
  const { store, game, events } = await sit('TS 9H TD 8C');
  game.press('deal');
  game.pause();
  await vi.advanceTimersByTimeAsync(1000);
  expect(phaseOf(store.state)).toBe('play');
  game.resume();
  game.press('stand');
  await vi.advanceTimersByTimeAsync(1000);
  expect([phaseOf(store.state), events('paused'), events('resumed')]).toEqual(['settled', [], []]);
});

test('a refresh asked for while the table is busy is made once it is not', async () => {
  const { store, game, adapter } = await sit('AS 9H KD 8C');
  game.press('deal');
  game.refreshBalance();
  await vi.advanceTimersByTimeAsync(100);
  await adapter.refill();
  expect(store.state.balance).toBe(100150);
  await vi.advanceTimersByTimeAsync(1000);
  expect(store.state.balance).toBe(100000);
});

test('a refresh that the server cannot answer is made again', async () => {
  const { store, game, adapter } = await sit('AS 9H KD 8C');
  const session = await adapter.open();
  vi.spyOn(adapter, 'open')
    .mockResolvedValueOnce({ error: { code: 'unavailable', message: '' } })
    .mockResolvedValueOnce({ error: { code: 'rate-limited', message: '' } })
    .mockResolvedValue({ ...session, balance: 7 });
  game.refreshBalance();
  await vi.advanceTimersByTimeAsync(60_000);
  expect([store.state.balance, adapter.open.mock.calls.length]).toEqual([7, 3]);
});

test('at a fixed speed, a speed chosen at another table does not count', () => {
  const speedAt = (fixedSpeed) =>
    effectiveSettings({ speed: 'turbo' }, visibleSettings({ ...TABLE, jurisdiction: { fixedSpeed } })).speed;
  expect([speedAt(false), speedAt(true)]).toEqual(['turbo', 'normal']);
});
