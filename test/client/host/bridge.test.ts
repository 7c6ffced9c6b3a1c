import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { rulesOfTitle } from '../../../src/config/titles.ts';
import { refuse } from '../../../src/engine/errors.ts';
import { openPage } from '../page-fixture.ts';
import { TABLE } from '../setting.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

async function openAndDeal(options) {
  const page = await openPage({ cards: 'TS 9H TD 8C', ...options });
  page.game.placeChip({ box: 0, kind: 'main' });
  page.game.press('deal');
  await vi.runAllTimersAsync();
  return page;
}

test('a host that connects again in mid-round is told that the round is resumed', async () => {
  const { connect, events } = await openAndDeal();
  connect();
  expect(events('ready')).toMatchObject([
    { balance: 100000 },
    { balance: 99900, currency: 'EUR', lang: 'en' },
  ]);
  expect(events('roundStarted')).toMatchObject([{ resumed: false }, { resumed: true, staked: 100 }]);
});

test("a change that is not the game's repeats no event", async () => {
  const { store, game, command, events } = await openAndDeal();
  command({ type: 'handle', events: ['cashier'] });
  game.press('stand');
  await vi.runAllTimersAsync();
  command({ type: 'setMuted', muted: true });
  expect(store.state.handledByHost).toEqual(['cashier']);
  expect([events('roundStarted').length, events('roundEnded').length]).toEqual([1, 1]);
});

test.each([
  ['session-expired', 'expired'],
  ['unauthorized', 'unauthorized'],
])('%s stops the game, which then ignores the host and asks the server nothing', async (code, kind) => {
  const open = vi.fn();
  const through = () => ({ open, send: async () => refuse(code, '') });
  const { store, game, command, events } = await openAndDeal({ through });
  command({ type: 'pause' });
  command({ type: 'refreshBalance' });
  game.catchUp();
  expect(store.state).toMatchObject({ fatalError: { kind }, hostPause: 'none' });
  expect([open.mock.calls, events('paused')]).toEqual([[], []]);
});

test("a round's events count its side bets, and a side win only once the round is over", async () => {
  const table = { ...TABLE, rules: rulesOfTitle('side-bets') };
  const { game, events } = await openPage({ cards: '8H 9S 8D TC', table });
  for (const kind of ['main', 'pairs']) game.placeChip({ box: 0, kind });
  for (const control of ['deal', 'stand']) {
    game.press(control);
    await vi.runAllTimersAsync();
  }
  expect(events('roundStarted')).toMatchObject([{ staked: 200, balance: 99800 }]);
  expect(events('balanceChanged')).toMatchObject([{ balance: 99800 }, { balance: 101100 }]);
  expect(events('roundEnded')).toMatchObject([{ staked: 200, returned: 1300, balance: 101100 }]);
});
