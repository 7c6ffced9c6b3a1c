import { expect, test } from 'vitest';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { voidByStaff } from '../../../src/server/backoffice/void.ts';
import { STAFF } from '../backoffice/actor.ts';
import { dealCommand, newPlayer, request } from '../support/player.ts';

const MINUTE = 60_000;
const WIN = 'TS 9H TD 8C';
const LOSS = 'TS TH 8D TC';
/** It ends with the deal. */
const DEALER_BLACKJACK = 'TS KH 8D AC';
const TABLES = {
  main: { jurisdiction: 'ES', periods: { unfinishedHours: 0.25 } },
  brief: { jurisdiction: { sessionLimits: true, sessionBreakMinutes: 1 } },
  classic: {},
};

const start = serversOnAnyDatabase();

/** On a clock that moves only when told to. */
async function startWith(options) {
  const clock = { time: Date.now() };
  const now = () => new Date(clock.time);
  return [await start({ config: { tables: TABLES }, now, ...options }), clock];
}

async function setLimits(server, { token }, minutes, loss) {
  return (await request(`${server.url}/v1/session`, token, { sessionLimits: { minutes, loss } })).body
    .sessionLimits;
}

test('a stop holds on a new token and at every table, until a whole break has passed with no deal', async () => {
  const [server, clock] = await startWith();
  const first = await newPlayer(server, { cards: DEALER_BLACKJACK });
  const at = (table, cards) => newPlayer(server, { player: first.player, table, cards });
  await setLimits(server, first, 120, 2050);
  clock.time += 10 * MINUTE;
  expect((await first.deal()).sessionLimits).toEqual({
    minutes: 120,
    loss: 2050,
    playedMs: 10 * MINUTE,
    lost: 1000,
    lapsesInMs: 60 * MINUTE,
  });
  const classic = await at('classic', DEALER_BLACKJACK);
  expect((await classic.deal([1052, 0, 0])).error).toMatchObject({ sessionLimit: 'stake', lossLeft: 1050 });
  expect((await classic.deal()).sessionLimits.lost).toBe(2000);

  clock.time += 60 * MINUTE - 1;
  for (const table of Object.keys(TABLES)) {
    const tab = await at(table);
    expect(await setLimits(server, tab, 600, 9000)).toMatchObject({
      minutes: 120,
      loss: 2050,
      lapsesInMs: 1,
    });
    expect((await tab.deal([100, 0, 0])).error.sessionLimit).toBe('loss');
  }
  expect(await first.money()).toBe(8000);

  clock.time += 1;
  expect((await (await at('main')).deal()).error.sessionLimit).toBe('unset');
  // A deal elsewhere does not bring lapsed limits back.
  const free = await at('classic', DEALER_BLACKJACK);
  expect(await free.deal()).not.toHaveProperty('sessionLimits');
  expect(await free.open()).not.toHaveProperty('sessionLimits');
  expect(await setLimits(server, await at('main'), 600, 9000)).toMatchObject({
    loss: 9000,
    lost: 0,
    playedMs: 0,
  });
});

test('a round goes on past the time limit with all its moves, and is paid', async () => {
  const [server, clock] = await startWith();
  const player = await newPlayer(server, { cards: '8S AH 8D 6C 3S TH 9D' });
  await setLimits(server, player, 5, 1000);
  clock.time += 5 * MINUTE - 1;
  await player.deal();
  clock.time += 1;
  for (const action of ['accept', 'split', 'double'])
    expect((await player.act(action)).error).toBeUndefined();
  const { round, sessionLimits } = await player.act('stand');
  expect([round.staked, round.returned, sessionLimits.lost, await player.money()]).toEqual([
    3500, 6000, -2500, 12500,
  ]);
  expect((await player.deal()).error.sessionLimit).toBe('time');
});

test('a win makes room, a round that times out counts, and a void or a stake that was rolled back does not', async () => {
  const wallet = { failing: false };
  const [server, clock] = await startWith({
    wallet: (ledger) => ({
      balance: (call) => ledger.balance(call),
      credit: (call) => ledger.credit(call),
      rollback: (call) => ledger.rollback(call),
      async debit(call) {
        const result = await ledger.debit(call);
        if (wallet.failing) throw new Error('The answer was lost');
        return result;
      },
    }),
  });
  const { player, ...first } = await newPlayer(server, { cards: WIN });
  const next = (cards) => newPlayer(server, { player, cards });
  const lost = async () => (await first.open()).sessionLimits.lost;
  await setLimits(server, first, 120, 1000);
  await first.deal();
  await first.act('stand');
  expect(await lost()).toBe(-1000);

  const { round } = await (await next(LOSS)).deal([2000, 0, 0]);
  await voidByStaff(server.database, undefined, round.id, { reason: 'A test' }, STAFF);
  expect(await lost()).toBe(-1000);

  wallet.failing = true;
  expect((await (await next(LOSS)).deal([2000, 0, 0])).error.code).toBe('unavailable');
  wallet.failing = false;
  expect(await lost()).toBe(-1000);

  await (await next(LOSS)).deal([2000, 0, 0]);
  clock.time += 16 * MINUTE;
  await server.advance(0);
  expect([await lost(), await first.money()]).toEqual([1000, 9000]);
  expect((await (await next()).deal([100, 0, 0])).error.sessionLimit).toBe('loss');
});

test('tabs that race on two servers can neither raise a limit nor stake past it', async () => {
  const stacked = new Map();
  const [one] = await startWith({ stacked });
  const [other] = await startWith({ stacked, database: one.database });
  const { player, money } = await newPlayer(one);
  const servers = [one, other, one, other];
  const tabs = await Promise.all(servers.map((server) => newPlayer(server, { player })));
  await Promise.all(tabs.map((tab, index) => setLimits(servers[index], tab, 40 - index, 1500 + index)));
  expect((await tabs[0].open()).sessionLimits).toMatchObject({ minutes: 37, loss: 1500 });

  await one.arrange(player, { cards: DEALER_BLACKJACK });
  // Each tab also guesses the revision that follows the winner's round.
  const answers = await Promise.all(
    tabs.map(async (tab) => [await tab.send(dealCommand(0)), await tab.send(dealCommand(1))]),
  );
  expect(answers.flat().filter(({ error }) => !error)).toHaveLength(1);
  expect(answers.map(([, second]) => second.error?.lossLeft)).toEqual([500, 500, 500, 500]);
  expect(await money()).toBe(9000);
});
