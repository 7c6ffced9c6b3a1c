import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { closeTable, listTables, openTable } from '../../../src/server/backoffice/closures.ts';
import { listOwed, retryPayment } from '../../../src/server/backoffice/owed.ts';
import { roundReport } from '../../../src/server/backoffice/round-report.ts';
import { playOutByStaff, voidByStaff } from '../../../src/server/backoffice/void.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { refusing } from '../support/hub88/faults.ts';
import { STAFF } from './actor.ts';
import { ELEVEN, PAIR, startCasino, TWENTY } from './casino.ts';

const start = serversOnAnyDatabase();
const WHY = { reason: 'Complaint 7' };

const logOf = (database) =>
  database
    .selectFrom('auditLog')
    .select(['action', 'roundId', 'reason'])
    .where('staff', '=', STAFF.name)
    .orderBy('id')
    .execute();

test('a won side bet is not voided by a slip, and playing out pays it through the outbox', async () => {
  const { server, database, north, south, sit } = await startCasino(start);
  const ana = await sit(north, { table: 'side', secret: PAIR });
  const { id, sideBets } = (await ana.deal([1000, 0, 0], { pairs: [100, 0, 0] })).round;
  const report = () => roundReport(database, undefined, id);

  expect((await report()).sideWin).toBe(sideBets[0].returned);
  await expect(voidByStaff(database, undefined, id, WHY, STAFF)).rejects.toThrow('cancelSideWin');
  const [bet] = (await report()).transactions;
  for (const anyId of [id, bet.id])
    await expect(playOutByStaff(database, south.scope, anyId, WHY, STAFF)).rejects.toThrow(
      'No round has the id',
    );
  const { returned } = await playOutByStaff(database, north.scope, bet.id, WHY, STAFF);
  expect(returned).toBeGreaterThanOrEqual(sideBets[0].returned);
  expect(ana.money()).toBe(8900);

  north.fault = (kind) => kind === 'win' && refusing('RS_ERROR_DUPLICATE_TRANSACTION');
  await server.advance(0);
  const { transactions, totals } = await listOwed(database, north.scope, {});
  expect([transactions, totals]).toMatchObject([
    [{ round: id, standing: 'conflict', amount: returned, decimals: 2 }],
    [{ wallet: 'http:north', currency: 'EUR', count: 1, amount: String(returned) }],
  ]);
  expect(await listOwed(database, south.scope, {})).toEqual({ transactions: [], more: false, totals: [] });
  north.fault = undefined;
  await retryPayment(database, north.scope, transactions[0].id, WHY, STAFF);
  await server.advance(0);

  expect(ana.money()).toBe(8900 + returned);
  expect(await report()).toMatchObject({ endedBy: 'staff', verification: { ok: true }, owed: 0 });
  await expect(playOutByStaff(database, undefined, id, WHY, STAFF)).rejects.toThrow('is already settled');
  expect(await logOf(database)).toEqual(
    ['play-out', 'retry-payment'].map((action) => ({ action, roundId: id, ...WHY })),
  );
});

test('a round ends once when staff, its player and the sweep all reach for it', async () => {
  const { server, database, north, sit } = await startCasino(start);
  for (let turn = 0; turn < 4; turn++) {
    const player = await sit(north, { secret: TWENTY });
    const { id } = (await player.deal()).round;
    await database
      .updateTable('rounds')
      .set({ playOutAt: new Date(0) })
      .where('id', '=', id)
      .execute();
    const rivals = [
      () => playOutByStaff(database, undefined, id, WHY, STAFF),
      () => voidByStaff(database, undefined, id, WHY, STAFF),
      () => player.act('stand'),
      () => server.advance(0),
    ];
    const [playedOut, voided] = await Promise.allSettled(rivals.slice(0, 2 + turn).map((rival) => rival()));
    await server.advance(0);
    const won = Object.entries({ 'play-out': playedOut, void: voided }).filter(([, { value }]) => value);
    expect(won.length).toBeLessThan(2);
    expect(player.money()).toBe(voided.value ? 10000 : 11000);
    expect(
      (await logOf(database)).filter(({ roundId }) => roundId === id).map(({ action }) => action),
    ).toEqual(won.map(([action]) => action));
  }
  expect(north.ledger.violations).toEqual([]);
});

test('a round is not played out under a double, nor ended at all if the audit log cannot say so', async () => {
  const { database, north, sit } = await startCasino(start);
  const ana = await sit(north, { secret: ELEVEN });
  const { id } = (await ana.deal()).round;

  await sql`alter table audit_log add constraint is_full check (false) not valid`.execute(database);
  await expect(voidByStaff(database, undefined, id, WHY, STAFF)).rejects.toThrow('is_full');
  await sql`alter table audit_log drop constraint is_full`.execute(database);

  const arrived = new Promise((resolve) => (north.fault = (kind) => kind === 'bet' && resolve));
  const doubled = ana.act('double');
  const { apply, send } = await arrived;
  await expect(playOutByStaff(database, undefined, id, WHY, STAFF)).rejects.toThrow('raising the stake');
  send(apply());
  expect((await doubled).round).toMatchObject({ phase: 'settled', staked: 2000 });
});

test("the list of tables says what closes each, and shows an operator no other's", async () => {
  const { database, config, north, south, sit } = await startCasino(start);
  await (await sit(north, { secret: ELEVEN })).deal();
  await closeTable(database, north.scope, { table: 'main', ...WHY }, STAFF, config);
  await closeTable(database, undefined, { table: 'beach', ...WHY }, STAFF, config);
  await expect(closeTable(database, undefined, { table: 'mian' }, STAFF, config)).rejects.toThrow(
    'There is no table',
  );
  await expect(closeTable(database, south.scope, { operator: 'north' }, STAFF, config)).rejects.toThrow(
    'No operator',
  );
  await expect(openTable(database, south.scope, { table: 'beach' }, STAFF)).rejects.toThrow(
    'for south alone',
  );
  const states = async (scope) => {
    const { tables, closures } = await listTables(database, scope, {}, config);
    return [
      ...tables.map(({ table, closedBy, openRounds }) => [table, openRounds, ...closedBy].join(' ')),
      closures.length,
    ];
  };

  expect(await states(north.scope)).toEqual(['main 1 operator', 'side 0', 1]);
  expect(await states(south.scope)).toEqual(['main 0', 'beach 0 everyone', 1]);
  expect(await states(undefined)).toEqual([
    'main 1',
    'side 0',
    'beach 0 everyone',
    'public 0 configuration',
    2,
  ]);
  expect(await states({ id: '', wallets: ['demo'] })).toEqual(['public 0 configuration', 0]);
  await openTable(database, undefined, { table: 'main', operator: 'north', ...WHY }, STAFF);
  expect(await states(north.scope)).toEqual(['main 1', 'side 0', 0]);
  expect((await logOf(database)).map(({ action }) => action)).toEqual([
    'close-table',
    'close-table',
    'open-table',
  ]);
});
