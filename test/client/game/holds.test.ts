import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LocalAdapter } from '../../../src/client/adapters/local.ts';
import { freshShoes } from '../../../src/client/adapters/shoes.ts';
import { Game } from '../../../src/client/game/game.ts';
import { inForce, shownAt } from '../../../src/client/game/settings.ts';
import { canPress, phaseOf } from '../../../src/client/game/state.ts';
import { Reporter } from '../../../src/client/host/reporter.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { TABLE } from '../setting.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A game with a bet down, whose table takes no time to show anything. `heard` is what its host is told. */
async function sit(cards, switches = {}) {
  const table = { ...TABLE, jurisdiction: { ...TABLE.jurisdiction, ...switches } };
  const adapter = new LocalAdapter(table, 100000, freshShoes(6, seededRandom(1), cards.split(' ')));
  const reporter = new Reporter();
  const heard = [];
  const game = new Game({
    adapter,
    session: await adapter.open(),
    presenter: { show() {}, async play() {} },
    onChange: (state) => heard.push(...reporter.follow(state).map((event) => ({ ...event, at: Date.now() }))),
    onFailure: expect.unreachable,
  });
  reporter.greet(game.state, 'en');
  game.placeChip(0);
  const all = (wanted) => heard.filter(({ type }) => type === wanted);
  return { game, adapter, all };
}

test('hammered for two minutes, deals are never under 5 s apart, and the host and the net position add up', async () => {
  const { game, all } = await sit('AS 9H KD 8C', { minRoundSeconds: 5 });
  for (let time = 0; time < 120_000; time += 50) {
    for (const control of ['deal', 'rebet', 'decline', 'stand']) game.press(control);
    await vi.advanceTimersByTimeAsync(50);
    expect(game.state.notice).toBeNull();
  }
  const starts = all('roundStarted').map(({ at }) => at);
  expect(starts.slice(1).map((at, index) => at - starts[index])).toEqual(Array(23).fill(5000));
  const net = all('roundEnded').reduce((sum, { staked, returned }) => sum + returned - staked, 0);
  expect([all('roundEnded').length, game.state.sitting.net, game.state.balance]).toEqual([
    24,
    net,
    100000 + net,
  ]);
});

test('a press during the wait is dropped, not kept for later', async () => {
  const { game, all } = await sit('AS 9H KD 8C', { minRoundSeconds: 5 });
  game.press('deal');
  await vi.advanceTimersByTimeAsync(4999);
  expect([phaseOf(game.state), canPress(game.state, 'rebet')]).toEqual(['settled', false]);
  game.press('rebet');
  await vi.advanceTimersByTimeAsync(60_000);
  expect([all('roundStarted').length, canPress(game.state, 'rebet')]).toEqual([1, true]);
});

test('a pause asked for just after the press lets that round be played, and one taken back says nothing', async () => {
  const { game, all } = await sit('TS 9H TD 8C');
  game.press('deal');
  game.pause();
  await vi.advanceTimersByTimeAsync(1000);
  expect(phaseOf(game.state)).toBe('play');
  game.resume();
  game.press('stand');
  await vi.advanceTimersByTimeAsync(1000);
  expect([phaseOf(game.state), all('paused'), all('resumed')]).toEqual(['settled', [], []]);
});

test('a refresh asked for while the table is busy is made once it is not', async () => {
  const { game, adapter } = await sit('AS 9H KD 8C');
  game.press('deal');
  game.refreshBalance();
  await vi.advanceTimersByTimeAsync(100);
  await adapter.refill();
  expect(game.state.balance).toBe(100150);
  await vi.advanceTimersByTimeAsync(1000);
  expect(game.state.balance).toBe(100000);
});

test('a refresh that the server cannot answer is made again', async () => {
  const { game, adapter } = await sit('AS 9H KD 8C');
  const session = await adapter.open();
  vi.spyOn(adapter, 'open')
    .mockResolvedValueOnce({ error: { code: 'unavailable', message: '' } })
    .mockResolvedValueOnce({ error: { code: 'rate-limited', message: '' } })
    .mockResolvedValue({ ...session, balance: 7 });
  game.refreshBalance();
  await vi.advanceTimersByTimeAsync(60_000);
  expect([game.state.balance, adapter.open.mock.calls.length]).toEqual([7, 3]);
});

test('at a fixed speed, a speed chosen at another table does not count', () => {
  const speedAt = (fixedSpeed) =>
    inForce({ speed: 'turbo' }, shownAt({ ...TABLE, jurisdiction: { fixedSpeed } })).speed;
  expect([speedAt(false), speedAt(true)]).toEqual(['turbo', 'normal']);
});
