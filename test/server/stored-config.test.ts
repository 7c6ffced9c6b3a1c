import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { findOperator } from '../../src/server/backoffice/accounts.ts';
import { openTable } from '../../src/server/backoffice/closures.ts';
import { exportedRounds } from '../../src/server/backoffice/export.ts';
import { reportTotals } from '../../src/server/backoffice/report.ts';
import { voidByStaff } from '../../src/server/backoffice/void.ts';
import { openDatabase } from '../../src/server/store/database.ts';
import { migrator } from '../../src/server/store/migrations.ts';
import { walletTokenFor } from '../../src/server/wallets/hub88/wallet.ts';
import { STAFF } from './backoffice/actor.ts';
import { serversOnAnyDatabase, temporaryDatabase } from './support/databases.ts';
import { newPlayer } from './support/player.ts';
import { NO_POSTGRES } from './support/postgres.ts';
import { openTestDatabase } from './support/shared-postgres.ts';

const start = serversOnAnyDatabase();
const offering = (currencies) => ({ tables: { main: { currencies } } });

test("a currency's decimals cannot change, in any spelling, even after it was taken out for a time", async () => {
  const server = await start({ config: offering({ EUR: {}, mBTC: { decimals: 5 } }) });
  await server.restart(offering({ EUR: {} }));
  await expect(server.restart(offering({ MBTC: { decimals: 3 }, JPY: { decimals: 2 } }))).rejects.toThrow(
    'MBTC has 3 decimals, but its amounts are stored with 5. Set it back to 5',
  );
  // The refused file has fixed nothing.
  await server.restart(offering({ mBTC: { decimals: 5 }, JPY: { decimals: 0 } }));
  await start({ walletName: 'another', config: offering({ mBTC: { decimals: 3 } }) });
});

test('a server warns of open rounds whose table or currency has gone', async () => {
  const server = await start({ config: { tables: { main: {}, high: {} } } });
  for (const place of [{}, { table: 'high' }, { currency: 'RON' }, { currency: 'RON' }])
    await (await newPlayer(server, { cards: 'TS 9H 8D KC', ...place })).deal();
  await server.restart(offering({ EUR: {} }));
  const warnings = server.logs.map((line) => JSON.parse(line)).filter(({ level }) => level === 40);
  expect(warnings.sort((a, b) => a.rounds - b.rounds)).toMatchObject([
    { table: 'high', currency: 'EUR', rounds: 1, msg: expect.stringContaining('a table that is no longer') },
    {
      table: 'main',
      currency: 'RON',
      rounds: 2,
      msg: expect.stringContaining('a currency that is no longer'),
    },
  ]);
});

async function undoOperators(database) {
  await sql`drop table operators, operator_closures`.execute(database);
  await sql`alter table sessions drop sub_partner`.execute(database);
  await sql`alter table debits drop table_name, drop game, drop sub_partner`.execute(database);
  await sql`delete from kysely_migration where name >= '007'`.execute(database);
}

test('the back office works on a database that no server has upgraded yet', async () => {
  const { database, close } = await openTestDatabase();
  onTestFinished(close);
  const server = await start({ database });
  const { round } = await (await newPlayer(server, { cards: 'TS 9H 8D KC' })).deal();
  await server.stop();
  await undoOperators(database);
  await sql`drop table session_limits, opening_balances, reality_checks`.execute(database);

  expect(await voidByStaff(database, undefined, round.id, { reason: 'A complaint' }, STAFF)).toMatchObject({
    returned: 1000,
  });
  expect((await exportedRounds(database, {}).next()).value.id).toBe(round.id);
  expect(await reportTotals(database, {}, { by: ['game'] })).toMatchObject([{ game: 'classic', voids: 1 }]);
  expect(await openTable(database, undefined, {}, STAFF)).toEqual([]);
  await expect(findOperator(database, 'north')).rejects.toThrow('No operator has the id');
});

test("the upgrade takes the decimals that Hub88's sessions were launched with", async () => {
  const database = await openDatabase({ url: NO_POSTGRES ? undefined : await temporaryDatabase() });
  onTestFinished(() => database.destroy());
  await migrator(database).migrateTo('004-wallets');
  const [secret, walletToken] = [
    '0'.repeat(64),
    walletTokenFor({ token: 't', currency: 'JPY', decimals: 0 }),
  ];
  const account = { wallet: 'hub88', operator: '1', player: 'ana', currency: 'JPY', secret };
  const { id } = await database.insertInto('accounts').values(account).returning('id').executeTakeFirst();
  await database
    .insertInto('sessions')
    .values({ tokenHash: secret, accountId: id, tableName: 'main', walletToken })
    .execute();
  await expect(
    start({ database, walletName: 'hub88', config: offering({ JPY: { decimals: 2 } }) }),
  ).rejects.toThrow('stored with 0');
});
