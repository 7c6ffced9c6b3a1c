import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { unsettledTransactions } from '../../../src/server/backoffice/owed.ts';
import { loadAccount, createStore } from '../../../src/server/store/accounts.ts';
import { serversOnPostgres } from '../support/databases.ts';
import { FAULTS, refusing } from '../support/hub88/faults.ts';
import { startWithHub88 } from '../support/hub88/servers.ts';
import { dealCommand } from '../support/player.ts';
import { NO_POSTGRES, POSTGRES } from '../support/postgres.ts';

/** Eleven against the dealer's twenty, and a ten for a hit or a double. */
const ELEVEN = '5S TH 6D TC TD';
const BLACKJACK = 'AS 9H KD 9C';
const DEALER_BLACKJACK = 'TS KH 9D AC';
const SECOND = 1000;
const HOUR = 3_600_000;
const DOWN = FAULTS['answers 500 before applying'];
const LOST = FAULTS['answers 500 after applying'];
const http = (status) => (call) => call.send('No', status);
const always = (fault) => Array(500).fill(fault);

describe.skipIf(NO_POSTGRES)(`on ${POSTGRES}`, () => {
  const start = serversOnPostgres();

  /** On a clock that moves only when told to. */
  async function casino(config) {
    let time = Date.now();
    const started = await startWithHub88(
      (options) => start({ ...options, now: () => new Date(time) }),
      config,
    );
    const { server } = started;
    const metricsUrl = await server.listenForMetrics();
    return {
      ...started,
      /** Without a sweep, so that only requests send payments. */
      wait: (milliseconds) => (time += milliseconds),
      sweepAfter: (milliseconds) => ((time += milliseconds), server.advance(0)),
      deal: (player, cards) => server.arrange(player.user, { cards }).then(() => player.deal([100, 0, 0])),
      owed: (player) => unsettledTransactions(server.database, { player: player.user }),
      stopped: async () =>
        Number(/^blackjack_players_stopped (\d+)/m.exec(await (await fetch(metricsUrl)).text())[1]),
    };
  }

  test.each([
    ['says that it knows no such bet', refusing('RS_ERROR_TRANSACTION_DOES_NOT_EXIST'), 10],
    ['answers 404', http(404), 3],
  ])(
    'play resumes with the bet route, though the wallet %s to each rollback',
    async (_name, fault, limit) => {
      const { newPlayer, deal, wait, stopped } = await casino();
      const player = await newPlayer();
      player.faults.bet.push(...always(DOWN));
      player.faults.rollback.push(...always(fault));
      for (let tries = 0; tries < 15; tries++) await deal(player, BLACKJACK);
      expect([player.calls.bet.length, await stopped()]).toEqual([limit, 1]);
      wait(5 * SECOND);
      for (let tries = 0; tries < 3; tries++) await deal(player, BLACKJACK);
      expect(player.calls.bet).toHaveLength(limit + 1);

      player.faults.bet.length = 0;
      wait(5 * SECOND);
      for (let round = 0; round < 3; round++)
        expect((await deal(player, BLACKJACK)).round?.returned).toBe(250);
      expect([player.money(), await stopped()]).toEqual([10450, 0]);
    },
  );

  test.each([
    [400, 'refused', 0],
    [500, 'retrying', 10 * SECOND],
    [429, 'retrying', 10 * SECOND],
  ])(
    'a win that always gets HTTP %i is kept as %s, and holds up no later one',
    async (status, standing, held) => {
      const { newPlayer, deal, sweepAfter, owed } = await casino();
      const player = await newPlayer();
      let first;
      const onlyTheFirst = (asked) =>
        (first ??= asked.call.transaction_uuid) === asked.call.transaction_uuid
          ? http(status)(asked)
          : asked.send(asked.apply());
      player.faults.win.push(...always(onlyTheFirst));
      await deal(player, BLACKJACK);
      for (let waited = 0; waited < held; waited += SECOND) {
        expect((await deal(player, BLACKJACK)).error?.code).toBe('unavailable');
        await sweepAfter(SECOND);
      }
      expect((await deal(player, BLACKJACK)).round?.returned).toBe(250);
      expect([player.money(), await owed(player)]).toMatchObject([10050, [{ id: first, standing }]]);
    },
  );

  test.each([
    [404, 0],
    [500, 16],
  ])(
    "a double's rollback that always gets HTTP %i holds its win back for %i s at most",
    async (status, seconds) => {
      const { newPlayer, deal, sweepAfter, owed } = await casino();
      const player = await newPlayer();
      await deal(player, ELEVEN);
      player.faults.bet.push(LOST);
      player.faults.rollback.push(...always(http(status)));
      await player.act('double');
      expect((await player.act('hit')).round.returned).toBe(200);
      for (let waited = 0; waited < seconds; waited++) await sweepAfter(SECOND);
      expect([player.money(), await owed(player)]).toMatchObject([
        10000,
        [{ kind: 'rollback', amount: 100 }],
      ]);
    },
  );

  test('after an outage of the whole wallet, a rollback still goes before the win that closes its round', async () => {
    const { newPlayer, deal, sweepAfter, wallet } = await casino();
    const player = await newPlayer();
    await deal(player, ELEVEN);
    player.faults.bet.push(LOST);
    for (const call of ['win', 'rollback']) player.faults[call].push(...always(DOWN));
    await player.act('double');
    await player.act('hit');
    for (let waited = 0; waited < 35; waited++) await sweepAfter(SECOND);
    for (const call of ['win', 'rollback']) player.faults[call].length = 0;
    for (let waited = 0; waited < 35; waited++) await sweepAfter(SECOND);
    expect([player.money(), [...wallet.ledger.transactions.values()].map(({ kind }) => kind)]).toEqual([
      10100,
      ['bet', 'bet', 'rollback', 'win'],
    ]);
  });

  test.each([
    [400, 'wallet-refuses'],
    [500, undefined],
  ])(
    'three wins that get HTTP %i stop stakes, until the first stake after they can be paid',
    async (status, reason) => {
      const { newPlayer, deal, sweepAfter, stopped } = await casino();
      const player = await newPlayer();
      player.faults.win.push(...always(http(status)));
      for (let wins = 0; wins < 3; wins++) {
        await deal(player, BLACKJACK);
        for (let sweeps = 0; sweeps < 2; sweeps++) await sweepAfter(60 * SECOND);
      }
      const { error } = await deal(player, BLACKJACK);
      expect([error.code, error.reason, player.calls.bet.length, await stopped()]).toEqual([
        'unavailable',
        reason,
        3,
        1,
      ]);
      player.faults.win.length = 0;
      expect((await deal(player, BLACKJACK)).round?.returned).toBe(250);
      expect([player.money(), await stopped()]).toEqual([10600, 0]);
    },
  );

  test('refused wins of 0 are not read by a request, come after money that is owed, and are closed after a day', async () => {
    const { newPlayer, deal, wait, sweepAfter, owed, server } = await casino();
    const [loser, winner] = [await newPlayer(), await newPlayer()];
    loser.faults.win.push(...always(http(400)));
    for (let round = 0; round < 60; round++) await deal(loser, DEALER_BLACKJACK);
    const { id } = await server.database
      .selectFrom('accounts')
      .select('id')
      .where('player', '=', loser.user)
      .executeTakeFirst();
    expect([loser.calls.win.length, (await loadAccount(createStore(server.database), id)).owed]).toEqual([
      60,
      [],
    ]);

    wait(SECOND);
    winner.faults.win.push(DOWN);
    await deal(winner, BLACKJACK);
    await sweepAfter(SECOND);
    expect([winner.money(), (await owed(loser)).length]).toEqual([10150, 60]);
    for (let sweeps = 0; sweeps < 2; sweeps++) await sweepAfter(24 * HOUR);
    expect(await owed(loser)).toEqual([]);
  });

  test.each([
    ['says that it knows no such bet', refusing('RS_ERROR_TRANSACTION_DOES_NOT_EXIST'), 13],
    ['refuses their rollbacks', http(400), 6],
  ])('a wallet that keeps failed bets and %s cannot drain the balance', async (_name, fault, limit) => {
    const { newPlayer, deal, wait, stopped } = await casino();
    const player = await newPlayer();
    player.faults.bet.push(...always(LOST));
    player.faults.rollback.push(...always(fault));
    for (let tries = 0; tries < 20; tries++) await deal(player, BLACKJACK).then(() => wait(6 * SECOND));
    expect([player.money(), await player.pending(), await stopped()]).toEqual([
      10000 - 100 * limit,
      '300',
      1,
    ]);

    for (const faults of Object.values(player.faults)) faults.length = 0;
    expect((await deal(player, BLACKJACK)).round?.returned).toBe(250);
  });

  test('a session waits for payments for one time-out in all', async () => {
    const { newPlayer, deal, sweepAfter } = await casino({ limits: { walletTimeoutMs: 3 * SECOND } });
    const player = await newPlayer();
    player.faults.win.push(...always(DOWN));
    for (let wins = 0; wins < 2; wins++) {
      await deal(player, BLACKJACK);
      for (let sweeps = 0; sweeps < 2; sweeps++) await sweepAfter(60 * SECOND);
    }
    const { round } = await deal(player, ELEVEN);
    let isSecondOver = false;
    player.faults.win.unshift(
      (call) => sleep(2.5 * SECOND).then(() => DOWN(call)),
      ({ gone }) => gone.then(() => (isSecondOver = true)),
    );
    expect([(await player.open()).round, isSecondOver]).toEqual([round, false]);
  });

  test('a stake that is waiting for a payment is not taken once its page has hung up', async () => {
    const { newPlayer, deal, server } = await casino();
    const player = await newPlayer();
    player.faults.win.push(DOWN);
    const { revision } = await deal(player, BLACKJACK);
    const resent = new Promise((resolve) => player.faults.win.push(resolve));
    const headers = { authorization: `Bearer ${player.token}` };
    const waiting = request(`${server.url}/v1/commands`, { method: 'POST', headers, agent: false });
    waiting.on('error', () => {}).end(JSON.stringify({ ...dealCommand(revision), clientSeed: 'a seed' }));
    const { send, apply } = await resent;
    await once(waiting.socket.end(), 'close');
    send(apply());
    await server.stop();
    expect([player.calls.bet.length, player.money()]).toEqual([1, 10150]);
  });

  test('with the wallet down, a reload still reaches the moves that cost nothing, and their result', async () => {
    const { newPlayer, deal, sweepAfter } = await casino();
    const player = await newPlayer();
    const { round } = await deal(player, ELEVEN);
    for (const faults of Object.values(player.faults)) faults.push(...always(DOWN));
    expect(await player.open()).toMatchObject({ round, balance: 9900 });
    expect((await player.act('hit')).round.returned).toBe(200);
    for (let sweeps = 0; sweeps < 3; sweeps++) await sweepAfter(60 * SECOND);
    expect(await player.open()).toMatchObject({ round: null, balance: 10100 });
  });
});
