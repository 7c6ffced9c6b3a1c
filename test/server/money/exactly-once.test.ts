import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { describe, expect, test, vi } from 'vitest';
import { HistorySchema, ReplySchema } from '../../../src/protocol/index.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import {
  actCommand,
  CLIENT_SEED,
  dealCommand,
  httpAdapter,
  netOf,
  playAtRandom,
  newPlayer,
  wholeHistory,
} from '../support/player.ts';
import { secretFor } from '../support/secrets.ts';

/** Eleven against the dealer's twenty, and a ten for the double. */
const secret = secretFor('5 T 6 T T', CLIENT_SEED);
const fifty = (make) => Promise.all(Array.from({ length: 50 }, (_, index) => make(index)));

const never = new Promise(() => {});
const FAULTS = {
  'fails before applying': () => Promise.reject(new Error('The wallet is down')),
  'fails after applying': (apply) => apply().then(() => Promise.reject(new Error('The answer is lost'))),
  'times out before applying': () => never,
  'times out after applying': (apply) => apply().then(() => never),
};

/** The demo ledger, with `faultFor(method, transfer)` standing in for a call whenever it gives a fault. */
const faulty = (faultFor) => (ledger) =>
  Object.fromEntries(
    ['balance', 'debit', 'credit', 'rollback'].map((method) => [
      method,
      (transfer) => (faultFor(method, transfer) ?? ((apply) => apply()))(() => ledger[method](transfer)),
    ]),
  );

const start = serversOnAnyDatabase();

/** A player whose wallet takes its next faults from `faults`, and notes its calls. */
async function atFaultyWallet(walletTimeoutMs, asked) {
  const faults = { balance: [], debit: [], credit: [], rollback: [] };
  const ids = { balance: [], debit: [], credit: [], rollback: [] };
  const name = crypto.randomUUID();
  const wallet = faulty((method, transfer) => {
    if (transfer.player !== name) return undefined;
    ids[method].push(transfer.id);
    return faults[method].shift();
  });
  const server = await start({ wallet, config: { limits: { walletTimeoutMs } } });
  const player = await newPlayer(server, { player: name, secret, ...asked });
  return { server, player, faults, ids };
}
const timeoutFor = (fault) => (fault.startsWith('times out') ? 750 : 30_000);

describe('at once, through two servers', () => {
  async function twoDevices() {
    const config = { limits: { walletTimeoutMs: 30_000 } };
    const first = await newPlayer(await start({ config }), { secret });
    return [first, await newPlayer(await start({ config }), { player: first.player })];
  }

  test('fifty copies of a command all get one answer, and move money once', async () => {
    const devices = await twoDevices();
    for (const [command, balance] of [
      [dealCommand(0), 9000],
      [actCommand(1, 'double'), 12000],
    ]) {
      const replies = await fifty((index) => devices[index % 2].send(command));
      expect(replies).toEqual(Array(50).fill(replies[0]));
      expect([replies[0].balance, await devices[0].money()]).toEqual([balance, balance]);
    }
  });

  test('of fifty different commands on one revision, one is carried out', async () => {
    const devices = await twoDevices();
    const commands = [
      (index) => dealCommand(0, [100 + 2 * index, 0, 0]),
      (index) => actCommand(1, ['double', 'stand', 'hit'][index % 3]),
    ];
    for (const command of commands) {
      const replies = await fifty((index) => devices[index % 2].send(command(index)));
      expect(replies.filter(({ error }) => error?.code === 'stale-revision')).toHaveLength(49);
      expect(await devices[0].money()).toBe(10000 + netOf([replies.find(({ round }) => round).round]));
    }
  });
});

test.each(Object.keys(FAULTS))('a debit that %s deals nothing, and may be tried again', async (fault) => {
  const { player, faults, ids } = await atFaultyWallet(timeoutFor(fault), { balance: 1000 });
  const before = await player.open();
  const command = dealCommand(0);
  faults.debit.push(FAULTS[fault]);
  expect((await player.send(command)).error.code).toBe('unavailable');
  expect(await player.open()).toEqual(before);
  expect(await player.money()).toBe(1000);
  expect(await player.send(command)).toMatchObject({ balance: 0, revision: 1 });
  expect(new Set(ids.debit).size).toBe(2);
});

test.each(Object.keys(FAULTS))('a win whose credit %s is paid once, after a restart', async (fault) => {
  const { server, player, faults, ids } = await atFaultyWallet(timeoutFor(fault));
  await player.deal();
  faults.credit.push(FAULTS[fault], FAULTS[fault]);
  expect(await player.act('double')).toMatchObject({ balance: 12000, round: { returned: 4000 } });
  expect((await player.open()).balance).toBe(12000);
  await server.restart();
  await server.advance(60_000);
  await server.advance(600_000);
  expect(await player.money()).toBe(12000);
  expect(ids.credit).toEqual(Array(3).fill(ids.credit[0]));
});

test('a debit that reaches the wallet after its rollback takes nothing', async () => {
  const { server, player, faults } = await atFaultyWallet(30_000);
  let arrive;
  faults.debit.push((apply) => ((arrive = apply), Promise.reject(new Error('The connection broke'))));
  await player.deal();
  await server.advance(0);
  expect((await arrive()).taken).toBe(false);
  expect(await player.money()).toBe(10000);
});

test('a late yes cannot deal a bet that has been given back', async () => {
  const { server, player, faults } = await atFaultyWallet(30_000);
  let answer;
  faults.debit.push((apply) =>
    apply().then((yes) => new Promise((resolve) => (answer = () => resolve(yes)))),
  );
  const reply = player.deal();
  await vi.waitUntil(() => answer, 10_000);
  expect(await player.open()).toMatchObject({ balance: 10000, round: null, stakePending: true });
  await server.advance(60_000);
  answer();
  expect((await reply).error.code).toBe('unavailable');
  expect(await player.open()).toMatchObject({ revision: 0, round: null });
  expect(await player.money()).toBe(10000);
});

test('a wallet that is down stops stakes, but voids nothing and lets the hand be played', async () => {
  const { server, player, faults } = await atFaultyWallet(30_000);
  await player.deal();
  faults.debit.push(FAULTS['fails after applying']);
  faults.rollback.push(...Array(2).fill(FAULTS['fails before applying']));
  for (let tries = 0; tries < 2; tries++) expect((await player.act('double')).error.code).toBe('unavailable');
  expect(await player.act('stand')).toMatchObject({
    balance: 9000,
    round: { phase: 'settled', returned: 0 },
  });
  expect(await player.money()).toBe(8000);
  await server.advance(60_000);
  expect(await player.money()).toBe(9000);
});

test('Yes to all is one debit, and a lost round closes with a credit', async () => {
  const { player, ids } = await atFaultyWallet(30_000, { cards: 'TS TH AS 7S 7H 9C' });
  await player.deal([1000, 500, 0]);
  expect((await player.act('accept-all')).balance).toBe(7750);
  await player.act('stand');
  expect((await player.act('stand')).round.returned).toBe(0);
  expect([ids.debit.length, ids.credit.length]).toEqual([2, 1]);
});

test('a session reads the balance from the wallet, and is unavailable without it', async () => {
  const { server, player, faults } = await atFaultyWallet(30_000);
  await server.ledger.credit({
    id: crypto.randomUUID(),
    player: player.player,
    currency: 'EUR',
    amount: 500,
  });
  faults.balance.push(FAULTS['fails before applying']);
  expect((await player.open()).error.code).toBe('unavailable');
  expect((await player.open()).balance).toBe(10500);
});

test('with a fifth of wallet calls faulty, on two servers, every balance comes right', async () => {
  const random = seededRandom(7);
  const late = [];
  const faults = [
    ...Object.values(FAULTS),
    (apply) => (late.push(sleep(200).then(apply)), never),
    (apply) => apply().then((answer) => sleep(200, answer)),
  ];
  let calm = false;
  const wallet = faulty(() => (calm || random() % 5 > 0 ? undefined : faults[random() % faults.length]));
  const options = { wallet, config: { limits: { walletTimeoutMs: 150 } }, sweepEveryMs: 100 };
  const servers = [await start(options), await start(options)];
  const players = await Promise.all(
    [1, 2, 3].map(async (seed) => {
      const { token, player } = await servers[0].mint({ balance: 100000 });
      async function send(command) {
        const answer = await httpAdapter(servers[random() % 2].url, token).send(command);
        return answer.error?.code === 'unavailable' ? send(command) : answer;
      }
      return { token, player, seen: await playAtRandom(send, seededRandom(seed), (rounds) => rounds < 10) };
    }),
  );
  calm = true;
  await Promise.all(late);
  await servers[0].advance(600_000);
  for (const { token, player, seen } of players) {
    const money = () => servers[0].ledger.balance({ player, currency: 'EUR' });
    await expect.poll(money, { timeout: 10_000 }).toBe(100000 + netOf(seen));
    const history = await wholeHistory(httpAdapter(servers[1].url, token));
    expect(history.map(({ id }) => id).reverse()).toEqual(seen.map(({ id }) => id));
  }
});

test.each([Number.MAX_SAFE_INTEGER, 2 ** 60])(
  'a balance of %d stays within every schema through a win',
  async (balance) => {
    const wallet = () => ({
      balance: async () => balance,
      debit: async () => ({ taken: true, balance }),
      credit: async () => {},
    });
    const player = await newPlayer(await start({ wallet }), { cards: 'AS 9H KD 9C' });
    const most = Number.MAX_SAFE_INTEGER;
    expect(v.parse(ReplySchema, await player.deal())).toMatchObject({
      balance: most,
      round: { returned: 2500 },
    });
    expect((await player.open()).balance).toBe(most);
    expect(v.parse(HistorySchema, await player.history()).rounds).toMatchObject([
      { balanceBefore: most, balanceAfter: most },
    ]);
  },
);
