import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { RemoteAdapter } from '../../../src/client/adapters/remote.ts';
import { metersOf, phaseOf } from '../../../src/client/game/state.ts';
import { openPage } from '../page-fixture.ts';

const commitment = 'ab'.repeat(32);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const unavailable = () => Response.json({ error: { code: 'unavailable', message: '' } }, { status: 503 });
const cut = () => Promise.reject(new TypeError('Failed to fetch'));

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers() && vi.unstubAllGlobals());

/** The game on the real remote adapter. Behind `fetch` is the local dealer, and `faults` may stand in for it. */
async function sit(cards, ...presses) {
  const faults = {};
  const copies = [];
  const through = () => new RemoteAdapter({ apiUrl: '', token: 't', onStatus() {} });
  const page = await openPage({ cards, through });
  vi.stubGlobal('fetch', (path, { body, signal }) => {
    const route = path.slice('/v1/'.length);
    if (route === 'commands') copies.push(performance.now());
    async function serve(more) {
      const answer = await (route === 'session' ? page.adapter.open() : page.adapter.send(JSON.parse(body)));
      return Response.json({ ...answer, commitment, ...more }, { status: answer.error ? 409 : 200 });
    }
    const aborted = new Promise((_resolve, reject) => signal.addEventListener('abort', reject));
    return Promise.race([faults[route]?.(serve) ?? serve(), aborted]);
  });
  page.game.placeChip({ box: 0, kind: 'main' });
  page.game.placeChip({ box: 1, kind: 'main' });
  for (const control of presses) {
    page.game.press(control);
    await vi.runAllTimersAsync();
  }
  copies.length = 0;
  const notices = new Set();
  page.store.subscribe(({ notice }) => notice && notices.add(notice.reason));
  return { ...page, faults, copies, notices };
}

describe.each([
  ['deal', '8S 8H 6C 8D 8C 9D', []],
  ['rebet', 'AS AH 6C KD KC 9D', ['deal']],
  ['double', '8S 8H 6C 8D 8C 9D', ['deal']],
  ['split', '8S 8H 6C 8D 8C 9D', ['deal']],
  ['accept', '8S 8H AC 8D 8C 9D', ['deal']],
  ['accept-all', '8S 8H AC 8D 8C 9D', ['deal']],
])('%s', (control, cards, presses) => {
  test.each([
    ['fails at once', unavailable, 3],
    ['fails after 5 s', () => sleep(5000).then(unavailable), 2],
    ['is cut', cut, 3],
    ['never answers', () => new Promise(() => {}), 1],
  ])('is given up when its route %s, and waits for a new press', async (_how, fault, attempts) => {
    const { store, game, faults, copies } = await sit(cards, ...presses);
    const before = store.state;
    const pressedAt = performance.now();
    faults.commands = fault;
    game.press(control);
    await vi.advanceTimersByTimeAsync(10_000);
    expect(copies.map((time) => time - pressedAt < 10_000)).toEqual(Array(attempts).fill(true));
    delete faults.commands;
    await vi.runAllTimersAsync();
    expect(copies).toHaveLength(attempts);
    expect([store.state.notice, phaseOf(store.state), metersOf(store.state)]).toEqual([
      { reason: 'no-stake' },
      phaseOf(before),
      metersOf(before),
    ]);
    game.press(control);
    await vi.runAllTimersAsync();
    expect(store.state.revision).toBe(before.revision + 1);
  });
});

test('a device that slept between two attempts makes no further one', async () => {
  const { store, game, faults, copies } = await sit('8S');
  faults.commands = unavailable;
  game.press('deal');
  await vi.advanceTimersByTimeAsync(100);
  vi.setSystemTime(Date.now() + 3_600_000);
  await vi.runAllTimersAsync();
  expect([copies.length, store.state.notice]).toEqual([1, { reason: 'no-stake' }]);
});

test.each([
  ['stand', '8S 8H 6C 8D 8C 9D'],
  ['accept', 'AS 8H AC KD 8C 9D'],
])('a free %s is repeated until it is answered', async (control, cards) => {
  const { store, game, faults } = await sit(cards, 'deal');
  faults.commands = unavailable;
  game.press(control);
  await vi.advanceTimersByTimeAsync(60_000);
  delete faults.commands;
  await vi.runAllTimersAsync();
  expect([store.state.revision, store.state.notice]).toEqual([2, null]);
});

test.each([
  ['at once', (faults) => (faults.commands = (serve) => serve().then(cut))],
  [
    'while a lost copy is on its way',
    (faults) => (faults.commands = (serve) => (sleep(5000).then(serve), cut())),
  ],
  [
    'while the session says that it is pending',
    (faults) => {
      faults.session = (serve) => serve({ stakePending: true });
      faults.commands = (serve) => (sleep(40_000).then(serve), cut());
    },
  ],
  [
    'while the session cannot be asked',
    (faults) => {
      faults.session = unavailable;
      faults.commands = (serve) => serve().then(unavailable);
      setTimeout(() => delete faults.session, 40_000);
    },
  ],
])('a stake that is taken %s is shown, and never denied', async (_when, arrange) => {
  const { store, game, faults, notices, events } = await sit('8S 8H 6C 8D 8C 9D');
  arrange(faults);
  game.press('deal');
  await vi.advanceTimersByTimeAsync(60_000);
  expect([phaseOf(store.state), store.state.balance, [...notices]]).toEqual(['play', 99800, ['reconnected']]);
  expect(events('roundStarted')).toMatchObject([{ staked: 200, balance: 99800, resumed: false }]);
});

test('a copy that arrives a minute late is caught up with', async () => {
  const { store, game, faults, notices } = await sit('8S 8H 6C 8D 8C 9D');
  faults.commands = (serve) => (sleep(60_000).then(serve), cut());
  game.press('deal');
  await vi.runAllTimersAsync();
  expect([phaseOf(store.state), [...notices]]).toEqual(['play', ['no-stake', 'reconnected']]);
});

test('a late copy takes the denial back, and is shown, though its round is over and cannot be given at once', async () => {
  const { store, game, faults, notices } = await sit('AS AH 6C KD KC 9D');
  let round;
  faults.commands = (serve) => (
    sleep(20_000).then(async () => ({ round } = await (await serve()).json())),
    cut()
  );
  game.press('deal');
  await vi.advanceTimersByTimeAsync(40_000);
  expect([store.state.balance, [...notices]]).toEqual([100300, ['no-stake', 'ended-elsewhere']]);
  faults.session = (serve) => (delete faults.session, serve({ round }));
  await vi.runAllTimersAsync();
  expect(metersOf(store.state)).toEqual({ balance: 100300, bet: 200, win: 500 });
});

test('a session that ends while a stake is in doubt stops the game', async () => {
  const { store, game, faults } = await sit('8S');
  faults.commands = cut;
  faults.session = () => Response.json({ error: { code: 'session-expired', message: '' } }, { status: 401 });
  game.press('deal');
  await vi.runAllTimersAsync();
  expect(store.state.fatalError.kind).toBe('expired');
});
