import { describe, expect, test } from 'vitest';
import { settleByHand, unsettledTransactions } from '../../../src/server/backoffice/owed.ts';
import { voidByStaff } from '../../../src/server/backoffice/void.ts';
import { STAFF } from '../backoffice/actor.ts';
import { serversOnPostgres } from '../support/databases.ts';
import { dealCommand } from '../support/player.ts';
import { NO_POSTGRES, POSTGRES } from '../support/postgres.ts';
import { startWithHub88 } from '../support/hub88/servers.ts';
import { FAULTS, refusing } from '../support/hub88/faults.ts';

/** Eleven against the dealer's twenty, and a ten for the double. */
const DOUBLE = '5S TH 6D TC TD';
const BLACKJACK = 'AS 9H KD 9C';
const MINUTE = 60_000;
const DOWN = FAULTS['answers 500 before applying'];
const LOST = FAULTS['answers 500 after applying'];
const UNHEARD_OF = refusing('RS_ERROR_TRANSACTION_DOES_NOT_EXIST');
const distinct = (calls, field) => new Set(calls.map((call) => call[field])).size;

describe.skipIf(NO_POSTGRES)(`on ${POSTGRES}`, () => {
  const start = serversOnPostgres();
  const owedTo = ({ server }, { user }) => unsettledTransactions(server.database, { player: user });

  /** Some faults last until the timeout, so they all run at once. A busy machine may time a sound call out too. */
  async function withEachFault(cards, check) {
    const casino = await startWithHub88(start, { limits: { walletTimeoutMs: 1500 } });
    const settled = (player) =>
      expect
        .poll(
          () =>
            casino.server
              .advance(0)
              .then(player.open)
              .then(() => owedTo(casino, player)),
          { timeout: 60_000 },
        )
        .toEqual([]);
    await Promise.all(
      Object.entries(FAULTS).map(async ([user, fault]) =>
        check(await casino.newPlayer({ user, cards }), fault, settled),
      ),
    );
    expect(casino.wallet.ledger.violations).toEqual([]);
    return casino;
  }

  async function answered(player, command) {
    const answer = await player.send(command);
    return answer.error?.code === 'unavailable' ? answered(player, command) : answer;
  }

  test('a bet with an unknown result deals nothing, is rolled back, and may be tried again', async () => {
    const { wallet } = await withEachFault(DOUBLE, async (player, fault, settled) => {
      const command = dealCommand(0);
      player.faults.bet.push(fault);
      expect((await player.send(command)).error?.code, player.user).toBe('unavailable');
      await settled(player);
      expect(player.money(), player.user).toBe(10000);
      const [{ transaction_uuid: id, round }] = player.calls.bet;
      expect(player.calls.rollback[0]).toMatchObject({
        reference_transaction_uuid: id,
        round,
        round_closed: true,
      });
      expect(await answered(player, command), player.user).toMatchObject({ revision: 1, balance: 9000 });
    });
    expect(wallet.ledger.lateBets).toBeGreaterThan(0);
  });

  test('a win with an unknown result is shown, and paid once under one id', async () => {
    await withEachFault(BLACKJACK, async (player, fault, settled) => {
      player.faults.win.push(fault);
      expect(await answered(player, dealCommand(0)), player.user).toMatchObject({ balance: 11500 });
      await settled(player);
      const { win } = player.calls;
      expect([player.money(), distinct(win, 'transaction_uuid')], player.user).toEqual([11500, 1]);
      expect(distinct(win, 'request_uuid'), player.user).toBeGreaterThan(1);
    });
  });

  test('a round is a bet for each stake and one closing win, 0 on a loss', async () => {
    const player = await (await startWithHub88(start)).newPlayer({ cards: '8S AH 8D 9C 3S 2C 2D' });
    const { id: round } = (await player.deal()).round;
    for (const action of ['accept', 'split', 'double', 'stand']) await player.act(action);
    const { bet, win } = player.calls;
    expect(bet).toMatchObject([1e6, 5e5, 1e6, 1e6].map((amount) => ({ amount, round, round_closed: false })));
    expect(win).toMatchObject([
      { amount: 0, round, round_closed: true, reference_transaction_uuid: bet[0].transaction_uuid },
    ]);
    expect(player.money()).toBe(6500);
  });

  test('a win is retried with back-off, through a restart and after both tokens expire, and the player is told', async () => {
    const { server, newPlayer } = await startWithHub88(start);
    const player = await newPlayer({ cards: BLACKJACK });
    player.faults.win.push(...Array(100).fill(DOWN));
    const command = dealCommand(0);
    const reply = await player.send(command);
    expect(await player.pending()).toBe('2500');
    expect((await player.deal()).error.code).toBe('unavailable');
    expect(player.calls.bet).toHaveLength(1);
    for (let failed = 2; failed < 9; failed++) await server.advance(5 * MINUTE);
    expect(player.calls.win).toHaveLength(9);
    await server.advance(2 * MINUTE);
    expect(player.calls.win).toHaveLength(9);

    player.session.expired = true;
    player.faults.win.length = 0;
    await server.restart();
    await server.advance(60 * MINUTE);
    expect([player.money(), distinct(player.calls.win, 'token')]).toEqual([11500, 1]);
    const back = await newPlayer({ user: player.user });
    expect([await back.pending(), await back.send(command)]).toEqual([null, reply]);
  });

  test("a double's rollback leaves the round open, and the win waits for it", async () => {
    const { server, wallet, newPlayer } = await startWithHub88(start);
    const player = await newPlayer({ cards: DOUBLE });
    await player.deal();
    player.faults.bet.push(LOST);
    player.faults.rollback.push(DOWN, DOWN);
    await player.act('double');
    expect(await player.pending()).toBeNull();
    expect((await player.act('hit')).round.returned).toBe(2000);
    await server.advance(MINUTE);
    expect([player.calls.win, await player.pending()]).toEqual([[], '2000']);
    await server.advance(MINUTE);
    expect([player.money(), wallet.ledger.violations]).toEqual([11000, []]);
  });

  test.each([
    ['RS_ERROR_NOT_ENOUGH_MONEY', { code: 'insufficient-funds' }, 0],
    ['RS_ERROR_LIMIT_REACHED', { code: 'outside-limits', reason: 'player-limit' }, 0],
    ['RS_ERROR_WRONG_CURRENCY', { code: 'unavailable', reason: 'wallet-refuses' }, 1],
    ['RS_ERROR_TOKEN_EXPIRED', { code: 'session-expired' }, 1],
    ['RS_ERROR_USER_DISABLED', { code: 'session-expired' }, 1],
  ])(
    'a double that gets %s is refused as %j, with %i rollbacks, and the hand waits',
    async (status, error, rollbacks) => {
      const { server, newPlayer } = await startWithHub88(start);
      const player = await newPlayer({ cards: DOUBLE });
      const { round } = await player.deal();
      player.faults.bet.push(refusing(status));
      expect((await player.act('double')).error).toMatchObject(error);
      await server.advance(0);
      expect(player.calls.rollback).toHaveLength(rollbacks);
      expect('error' in (await player.open())).toBe(error.code === 'session-expired');

      const back = await newPlayer({ user: player.user });
      expect((await back.open()).round).toEqual(round);
      await back.act('double');
      expect([back.money(), back.calls.win[0].token]).toEqual([12000, player.walletToken]);
    },
  );

  test('a conflict is kept and not sent again, a refusal is retried, and neither stops play', async () => {
    const casino = await startWithHub88(start);
    const players = [];
    for (const status of ['RS_ERROR_DUPLICATE_TRANSACTION', 'RS_ERROR_USER_DISABLED']) {
      const player = await casino.newPlayer({ cards: BLACKJACK });
      player.faults.win.push(refusing(status));
      await player.deal();
      expect(await owedTo(casino, player)).toMatchObject([
        { kind: 'win', amount: 2500, lastError: expect.stringContaining(status) },
      ]);
      await casino.server.arrange(player.user, { cards: DOUBLE });
      expect((await player.deal()).balance).toBe(8000);
      players.push(player);
    }
    await casino.server.advance(10 * MINUTE);
    expect(players.map((player) => player.money())).toEqual([8000, 10500]);
    expect(await owedTo(casino, players[0])).toMatchObject([{ standing: 'conflict', attempts: 1 }]);
    expect(await players[0].pending()).toBe('2500');
  });

  test('a wallet that keeps stakes and refuses to give them back is given no more than three', async () => {
    const player = await (await startWithHub88(start)).newPlayer();
    player.faults.bet.push(...Array(6).fill(LOST));
    player.faults.rollback.push(...Array(6).fill(refusing('RS_ERROR_WRONG_SYNTAX')));
    for (let tries = 0; tries < 6; tries++) expect((await player.deal()).error.code).toBe('unavailable');
    expect(player.money()).toBe(7000);
  });

  test('the rollback of a bet that the wallet has not heard of is sent again for an hour', async () => {
    const casino = await startWithHub88(start);
    const player = await casino.newPlayer();
    player.faults.bet.push(DOWN);
    player.faults.rollback.push(...Array(9).fill(UNHEARD_OF));
    await player.deal();
    await casino.server.advance(50 * MINUTE);
    expect(await owedTo(casino, player)).toMatchObject([{ kind: 'rollback', standing: 'unheard-of' }]);
    await casino.server.advance(10 * MINUTE);
    expect(await owedTo(casino, player)).toEqual([]);
  });

  test("a void round's refund is never closed, whatever the wallet says of its bet", async () => {
    const casino = await startWithHub88(start);
    const player = await casino.newPlayer({ cards: DOUBLE });
    const { round } = await player.deal();
    player.faults.rollback.push(...Array(9).fill(UNHEARD_OF));
    await voidByStaff(casino.server.database, undefined, round.id, { reason: 'A test' }, STAFF);
    for (const minutes of [0, 61, 61]) await casino.server.advance(minutes * MINUTE);
    expect(await owedTo(casino, player)).toMatchObject([{ standing: 'refused', amount: 1000, attempts: 3 }]);
  });

  test.each([
    ['wins', BLACKJACK, { win: UNHEARD_OF }, 3],
    ['the rollbacks of bets that it kept', BLACKJACK, { bet: LOST, rollback: UNHEARD_OF }, 10],
    ['wins of nothing', 'TS KH 9D AC', { win: refusing('RS_ERROR_WRONG_TYPES') }, 12],
  ])(
    'a wallet that turns away %s is given so many of twelve stakes',
    async (_what, cards, faults, stakes) => {
      const casino = await startWithHub88(start);
      const player = await casino.newPlayer();
      for (const [call, fault] of Object.entries(faults)) player.faults[call].push(...Array(99).fill(fault));
      let last;
      for (let tries = 0; tries < 12; tries++) {
        await casino.server.arrange(player.user, { cards });
        last = await player.deal([100, 0, 0]);
      }
      expect([player.calls.bet.length, last.error?.reason]).toEqual([
        stakes,
        stakes < 12 ? 'wallet-refuses' : undefined,
      ]);
    },
  );

  test('an unanswered bet that is settled by hand is not rolled back', async () => {
    const casino = await startWithHub88(start);
    const player = await casino.newPlayer();
    const { database } = casino.server;
    const arrived = new Promise((resolve) => player.faults.bet.push(resolve));
    const dealt = player.deal();
    const { call, apply, send } = await arrived;
    const settle = () =>
      settleByHand(database, undefined, call.transaction_uuid, { reason: 'Restored' }, STAFF);
    await expect(settle()).rejects.toThrow(/may be sending/);
    await database
      .updateTable('debits')
      .set({ heldUntil: new Date(0) })
      .execute();
    await settle();
    send(apply());
    expect((await dealt).error.code).toBe('unavailable');
    await casino.server.advance(10 * MINUTE);
    expect([await owedTo(casino, player), player.calls.rollback]).toEqual([[], []]);
  });

  test('three servers that sweep at once play out each abandoned round once, and send each win once', async () => {
    const casino = await startWithHub88(start);
    const servers = [casino.server, await casino.another(), await casino.another()];
    const players = await Promise.all(
      Array.from({ length: 70 }, () => casino.newPlayer({ cards: 'TS 9H TD 9C' })),
    );
    await Promise.all(players.map((player) => player.deal()));
    await Promise.all(servers.map((server) => server.advance(24 * 60 * MINUTE)));
    expect(players.map(({ calls, money }) => [calls.win.length, money()])).toEqual(
      Array(70).fill([1, 11000]),
    );
    expect(servers.flatMap(({ logs }) => logs).filter((line) => line.includes('played out'))).toHaveLength(
      70,
    );
  });
});
