import { expect, test } from 'vitest';
import { listOperators } from '../../../src/server/backoffice/accounts.ts';
import { periodOf } from '../../../src/server/backoffice/period.ts';
import {
  blockPlayer,
  endSessions,
  findPlayers,
  unblockPlayer,
} from '../../../src/server/backoffice/players.ts';
import { roundReport } from '../../../src/server/backoffice/round-report.ts';
import { searchRounds } from '../../../src/server/backoffice/search.ts';
import { voidByStaff } from '../../../src/server/backoffice/void.ts';
import { InvalidInput, NotFound } from '../../../src/server/operator-error.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { FAULTS } from '../support/hub88/faults.ts';
import { STAFF } from './actor.ts';
import { ELEVEN, startCasino } from './casino.ts';

const start = serversOnAnyDatabase();

test.each([
  ['2026-03-01T21:15', '2026-03-01T19:15Z', '2026-03-01T19:15Z'],
  ['2026-07-01 21:15:30', '2026-07-01T18:15:30Z', '2026-07-01T18:15:30Z'],
  ['2026-03-01T21:15-05:00', '2026-03-02T02:15Z', '2026-03-02T02:15Z'],
  ['2026-03-01T21:15:00+0200', '2026-03-01T19:15Z', '2026-03-01T19:15Z'],
  ['9999-12-31', '9999-12-30T22:00Z', '9999-12-30T22:00Z'],
  // The clocks skip the first of these, and show the second twice.
  ['2026-03-29T03:30', '2026-03-29T01:00Z', '2026-03-29T01:00Z'],
  ['2026-10-25T03:30', '2026-10-25T00:30Z', '2026-10-25T01:30Z'],
])('in Bucharest a search from %s starts at %s, and one up to it ends at %s', (typed, from, to) => {
  expect(periodOf({ from: typed }, 'Europe/Bucharest').from).toEqual(new Date(from));
  expect(periodOf({ to: typed }, 'Europe/Bucharest', { widest: true }).to).toEqual(new Date(to));
});

test("rounds are found by the operator's clocks, a page at a time, and only by their own operator", async () => {
  const { database, north, south, sit, playAt } = await startCasino(start);
  const before = await playAt('2026-03-01T18:59:59.999Z', north, { user: 'ana' });
  const within = [];
  for (const currency of ['EUR', 'RON', 'EUR'])
    within.push(await playAt('2026-03-01T19:00:00Z', north, { user: 'ana', currency }));
  const namesake = await playAt('2026-03-01T19:10:00Z', south, { user: 'ana' });
  const bob = await playAt('2026-03-01T19:15:00Z', north, { user: 'bob' });
  const { round: open } = await (await sit(north, { user: 'ana', secret: ELEVEN })).deal();
  const period = { from: '2026-03-01T21:00', to: '2026-03-01T21:30' };
  async function found(scope, query) {
    const ids = [];
    for (let cursor; cursor !== null;) {
      const page = await searchRounds(database, scope, { ...query, cursor, limit: 2 });
      ids.push(...page.rounds.map(({ id }) => id));
      cursor = page.next;
    }
    return ids;
  }

  const ofAna = [open.id, ...within.sort().reverse()];
  expect(await found(north.scope, { player: 'ana', ...period })).toEqual(ofAna);
  expect(await found(undefined, { player: 'ana', operator: 'north' })).toEqual([...ofAna, before]);
  expect(await found(undefined, { player: 'bob', ...period })).toEqual([bob]);
  expect(await found(south.scope, {})).toEqual([namesake]);
  expect(await found(undefined, { state: 'open' })).toEqual([open.id]);
  expect(await found(undefined, {})).toHaveLength(7);

  // An operator with many players is read in another way.
  const ofFew = await found(north.scope, period);
  const { wallet, secret } = await database
    .selectFrom('accounts')
    .selectAll()
    .where('player', '=', 'bob')
    .executeTakeFirst();
  const idle = Array.from({ length: 250 }, (_, n) => ({
    wallet,
    operator: 'north',
    player: `idle${n}`,
    currency: 'EUR',
    secret,
  }));
  await database.insertInto('accounts').values(idle).execute();
  expect([ofFew.length, await found(north.scope, period)]).toEqual([5, ofFew]);
  expect(await findPlayers(database, north.scope, { name: 'IDLE' })).toMatchObject({
    players: { length: 20 },
    more: true,
  });

  await expect(found(south.scope, { operator: 'north' })).rejects.toThrow(NotFound);
  await expect(roundReport(database, south.scope, bob)).rejects.toThrow(NotFound);
  await expect(roundReport(database, undefined, 'no id')).rejects.toThrow(NotFound);
  for (const query of [
    { from: '2026-02-30' },
    { to: 'yesterday' },
    { from: period.to, to: period.from },
    { timeZone: 'Mars/Olympus' },
    { cursor: '1_2' },
    { operator: 'nroth' },
  ])
    await expect(searchRounds(database, undefined, query)).rejects.toThrow(InvalidInput);
  expect((await listOperators(database, undefined)).map(({ id }) => id)).toEqual(['north', 'south']);
  expect(await listOperators(database, north.scope)).toEqual([{ id: 'north', timeZone: 'Europe/Bucharest' }]);
});

test("a wallet tells a launch's operator from a configured one with the same id", async () => {
  const { database, north, sit } = await startCasino(start);
  await sit(north, { user: 'ana' });
  const launched = { wallet: 'hub88', operator: 'north', player: 'ana', currency: 'EUR', secret: ELEVEN };
  await database.insertInto('accounts').values(launched).execute();
  const walletsOf = async (scope, wallet) =>
    (await findPlayers(database, scope, { name: 'ana', operator: 'north', wallet })).players.map(
      (one) => one.wallet,
    );

  expect(await walletsOf(undefined)).toEqual(['http:north']);
  expect(await walletsOf(undefined, 'hub88')).toEqual(['hub88']);
  expect(await walletsOf(north.scope, 'hub88')).toEqual([]);
});

test("a stake that was taken and rolled back, or refused, is found by its player and by the wallet's ids", async () => {
  const { server, database, north, clock, sit } = await startCasino(start);
  clock.time = '2026-03-01T19:15:00Z';
  const ana = await sit(north, { user: 'ana', currency: 'RON', balance: 5000 });
  expect((await ana.deal([6000, 0, 0])).error.code).toBe('insufficient-funds');
  clock.time = '2026-03-01T19:16:00Z';
  north.fault = (kind) =>
    FAULTS[kind === 'bet' ? 'answers 500 after applying' : 'answers 500 before applying'];
  await ana.deal([5000, 0, 0]);
  await server.advance(0);
  const search = async () => (await searchRounds(database, north.scope, { player: 'ana' })).rounds;
  const stake = { state: 'not-dealt', table: 'main', game: 'classic', currency: 'RON', decimals: 2 };
  expect([ana.money(), await search()]).toMatchObject([
    0,
    [
      { ...stake, bet: 'rolled-back', staked: 5000, owed: 5000, startedAt: '2026-03-01T19:16:00.000Z' },
      { ...stake, bet: 'refused', staked: 6000, returned: null, owed: 0 },
    ],
  ]);

  north.fault = undefined;
  clock.time = '2026-03-01T19:20:00Z';
  await server.advance(0);
  const rollback = north.calls.at(-1);
  const attempts = north.calls.filter(({ id }) => id === rollback.id).length;
  for (const id of [rollback.id, rollback.debitId.toUpperCase(), rollback.roundId]) {
    expect(await roundReport(database, north.scope, id)).toMatchObject({
      ...{ ...stake, id: rollback.roundId, owed: 0, view: null, record: null },
      transactions: [
        { id: rollback.debitId, kind: 'bet', state: 'rolled-back', amount: 5000 },
        {
          id: rollback.id,
          kind: 'rollback',
          state: 'paid',
          attempts,
          lastError: expect.stringContaining('500'),
        },
      ],
    });
  }
  expect([ana.money(), attempts]).toEqual([5000, 2]);
});

test('a round is shown as its player saw it, and gives away nothing more until it is over', async () => {
  const { database, north, sit } = await startCasino(start);
  const ana = await sit(north, { user: 'ana', secret: ELEVEN });
  const { id, ...dealt } = (await ana.deal()).round;
  const { record } = await database.selectFrom('rounds').select('record').executeTakeFirst();
  const { secret: nextSecret } = await database.selectFrom('accounts').select('secret').executeTakeFirst();
  const report = (round = id) => roundReport(database, north.scope, round);

  const open = await report();
  expect(open).toMatchObject({
    state: 'open',
    view: dealt,
    returned: null,
    record: null,
    verification: null,
  });
  const shown = JSON.stringify([open, await searchRounds(database, undefined, {})]);
  expect(new Set(shown.match(/(?<=")[2-9TJQKA][SHDC](?=")/g))).toEqual(new Set(record.cards.slice(0, 3)));
  expect(record.cards.slice(0, 3)).not.toContain(record.cards[3]);
  expect(shown).not.toMatch(/[\da-f]{64}/);

  // The deal's version is the round's, whichever server takes a later stake.
  await database.updateTable('debits').set({ serverVersion: '0.0.9' }).execute();
  const { round, balance } = await ana.act('double');
  const { proof, ...last } = round;
  const settled = await report();
  expect(settled).toMatchObject({
    ...{ state: 'settled', endedBy: 'player', staked: 2000, balanceBefore: 10000, balanceAfter: balance },
    ...{ record: { proof }, verification: { ok: true }, serverVersion: '0.0.9' },
    transactions: north.calls.filter((call) => call.id).map((call) => ({ id: call.id, amount: call.amount })),
  });
  expect(settled.steps.map(({ choice, hand, view }) => [choice, hand, { ...view, id }])).toEqual([
    ['deal', null, { ...dealt, id }],
    ['double', 0, last],
  ]);
  expect(JSON.stringify(settled)).not.toContain(nextSecret);
  await database.updateTable('rounds').set({ returned: 1 }).execute();
  expect((await report()).verification).toMatchObject({
    ok: false,
    message: expect.stringContaining('returned'),
  });

  const voided = (await (await sit(north, { user: 'bob', secret: ELEVEN })).deal()).round;
  await voidByStaff(database, north.scope, voided.id, { reason: 'A complaint' }, STAFF);
  expect(await report(voided.id)).toMatchObject({
    ...{ state: 'void', voidReason: 'A complaint', owed: 1000, verification: { ok: true } },
    view: { dealer: voided.dealer },
  });
});

test('a player is found by the start of a name, and is blocked or signed out at one operator alone', async () => {
  const { database, north, south, sit } = await startCasino(start);
  const ana = await sit(north, { user: 'Ana_M' });
  await sit(north, { user: 'Ana_M', currency: 'RON' });
  await sit(north, { user: 'anatol' });
  const namesake = await sit(south, { user: 'Ana_M' });
  const find = async (scope, name) => (await findPlayers(database, scope, { name })).players;
  const body = { player: 'Ana_M', reason: 'Self-exclusion' };

  expect((await find(north.scope, ' aNa')).map(({ player }) => player)).toEqual(['Ana_M', 'anatol']);
  expect(await find(undefined, '%')).toEqual([]);
  await expect(blockPlayer(database, undefined, body, STAFF)).rejects.toThrow('Several players');
  await expect(blockPlayer(database, north.scope, { ...body, player: 'ana_m' }, STAFF)).rejects.toThrow(
    NotFound,
  );
  await expect(blockPlayer(database, south.scope, { ...body, operator: 'north' }, STAFF)).rejects.toThrow(
    NotFound,
  );

  await blockPlayer(database, undefined, { ...body, operator: 'north', wallet: 'http:north' }, STAFF);
  expect(await find(undefined, 'ana_')).toMatchObject([
    {
      operator: 'north',
      currencies: ['EUR', 'RON'],
      liveSessions: 2,
      block: { staff: 'irina', reason: body.reason },
    },
    { operator: 'south', block: null },
  ]);
  await expect(unblockPlayer(database, south.scope, body, STAFF)).rejects.toThrow('is not blocked');
  expect(await unblockPlayer(database, north.scope, body, STAFF)).toMatchObject({ block: null });

  expect(await endSessions(database, north.scope, body, STAFF)).toEqual({ ended: 2 });
  expect([(await ana.open()).error?.code, (await namesake.open()).error]).toEqual([
    'session-expired',
    undefined,
  ]);
  const log = database
    .selectFrom('auditLog')
    .select(['action', 'operator', 'reason'])
    .where('staff', '=', 'irina');
  expect(await log.orderBy('id').execute()).toEqual(
    ['block', 'unblock', 'end-sessions'].map((action) => ({
      action,
      operator: 'north',
      reason: body.reason,
    })),
  );
});
