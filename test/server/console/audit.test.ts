import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { readAudit } from '../../../src/server/backoffice/audit.ts';
import { blockPlayer, unblockPlayer } from '../../../src/server/backoffice/players.ts';
import { pseudonymise } from '../../../src/server/backoffice/pseudonym.ts';
import { reportTotals } from '../../../src/server/backoffice/report.ts';
import { voidByStaff } from '../../../src/server/backoffice/void.ts';
import { STAFF } from '../backoffice/actor.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { newSecret } from '../support/operator.ts';
import { newPlayer } from '../support/player.ts';
import { BLACKJACK, clientOf, startCasinos, UNFINISHED, withKey } from './office.ts';

const start = serversOnAnyDatabase();

async function wholeDatabase(database) {
  const tables = await database.introspection.getTables();
  const rows = [];
  for (const { name } of tables) rows.push(await sql`table ${sql.table(name)}`.execute(database));
  return JSON.stringify(rows);
}

test('a void is logged with who, why and from where, reaches the wallet, and counts once across servers', async () => {
  const [server, second] = [await start(), await start()];
  const { call, signIn } = clientOf(await server.listenForStaff());
  const key = await server.addStaff('Ioana', 'admin');
  const session = await signIn(key);
  const [ana, bob] = [
    await newPlayer(server, { player: 'ana', ...UNFINISHED }),
    await newPlayer(server, UNFINISHED),
  ];
  const [voided, playedOut] = [(await ana.deal()).round.id, (await bob.deal()).round.id];
  const reason = '=1+1 <b>Ștefan’s</b> ticket';
  await call(`POST /api/rounds/${voided}/void`, session, { reason });
  expect((await call(`POST /api/rounds/${voided}/void`, session, { reason })).status).toBe(409);
  await call(`POST /api/rounds/${playedOut}/play-out`, withKey(key), { reason: 'Closing' });
  await call('GET /api/downloads/rounds.csv', session);
  await server.advance(1000);
  expect(await ana.money()).toBe(10000);

  const { entries, next } = (await call('GET /api/audit?limit=3', session)).body;
  const who = { staff: 'Ioana', address: '127.0.0.1', at: expect.stringMatching(/^20.*Z$/) };
  expect(entries).toMatchObject([
    { ...who, action: 'download', via: 'console', reason: null },
    { ...who, action: 'play-out', via: 'api', reason: 'Closing', round: playedOut },
    { ...who, action: 'void', via: 'console', reason, round: voided, player: 'ana' },
  ]);
  const started = {
    action: 'start',
    staff: 'server',
    details: { version: expect.stringMatching(/^\d+\.\d+/) },
  };
  expect((await call(`GET /api/audit?cursor=${next}`, session)).body).toMatchObject({
    entries: [{ action: 'sign-in' }, { action: 'add-staff', details: { name: 'Ioana' } }, started, started],
    next: null,
  });
  for (const [query, count] of [
    [`round=${voided}`, 1],
    ['action=start', 2],
    ['staff=ioana', 4],
    ['to=2020-01-01', 0],
    ['from=2999-01-01', 0],
  ])
    expect((await call(`GET /api/audit?${query}`, session)).body.entries, query).toHaveLength(count);

  const addresses = [await server.listenForMetrics(), await second.listenForMetrics()];
  const scrape = () => Promise.all(addresses.map(async (url) => (await fetch(url)).text()));
  await scrape();
  const lines = (await scrape()).join('').split('\n');
  const total = (series) =>
    lines
      .filter((line) => line.startsWith(series))
      .reduce((sum, line) => sum + Number(line.split(' ')[1]), 0);
  expect(total('blackjack_rounds_total{currency="EUR",ended_by="void"}')).toBe(1);
  expect(total('blackjack_rounds_total{currency="EUR",ended_by="timeout"}')).toBe(1);
  expect(total('blackjack_staked_total{')).toBe(1000);
});

test('the database refuses to change the log, and an action that cannot be logged does not happen', async () => {
  const server = await start();
  const { database } = server;
  for (const statement of ["update audit_log set staff = 'x'", 'delete from audit_log', 'truncate audit_log'])
    await expect(sql.raw(statement).execute(database)).rejects.toThrow('can only be added to');
  const player = await newPlayer(server, UNFINISHED);
  const { round } = await player.deal();
  const nobody = { name: null, via: 'command' };
  await expect(voidByStaff(database, undefined, round.id, { reason: 'x' }, nobody)).rejects.toThrow(
    'not-null',
  );
  expect((await player.open()).round).toEqual(round);
});

test('each change of configuration is logged, at a reload and between starts, and no secret is', async () => {
  const { server, config, north, south } = await startCasinos(start);
  const changes = async () =>
    (await readAudit(server.database, { action: 'change-configuration' })).entries.map(
      ({ details }) => details,
    );
  await server.restart();
  expect(await changes()).toEqual([]);

  await server.restart({ ...config, tables: { ...config.tables, main: { closed: true }, extra: {} } });
  expect(await changes()).toEqual([
    {
      when: 'start',
      changes: [
        { setting: 'tables.main.closed', change: 'changed', from: false, to: true },
        { setting: 'tables.extra', change: 'added' },
      ],
    },
  ]);

  await server.restart(config);
  const secret = newSecret();
  north.giveSecrets(secret);
  const operators = { north: { ...config.operators.north, walletUrl: `${north.url}?token=hunter2` } };
  expect(await server.reload({ ...config, operators })).toBe(true);
  expect(await server.reload({ ...config, operators })).toBe(true);
  expect(
    await server.reload({
      ...config,
      tables: { ...config.tables, main: { currencies: { EUR: { decimals: 3 } } } },
    }),
  ).toBe(false);
  const [latest, ...earlier] = await changes();
  expect(earlier).toHaveLength(2);
  expect(latest).toEqual({
    when: 'reload',
    changes: [
      { setting: 'operators.north.walletUrl', change: 'changed' },
      { setting: 'operators.north.secret', change: 'changed' },
      { setting: 'operators.south', change: 'removed' },
    ],
  });
  const stored = await wholeDatabase(server.database);
  for (const hidden of [secret, north.secret, south.secret, 'hunter2'])
    expect(stored).not.toContain(hidden.replace('whsec_', ''));
});

test("so is a change of the main wallet's address", async () => {
  await start({ walletUrl: 'https://one.example' });
  const { database } = await start({ walletUrl: 'https://two.example' });
  const [{ details }] = (await readAudit(database, { action: 'change-configuration' })).entries;
  expect(details.changes).toEqual([{ setting: '--wallet-url', change: 'changed' }]);
});

test('a pseudonym replaces the name everywhere and keeps the books, once nothing could be lost', async () => {
  const server = await start();
  const { database } = server;
  const name = 'maria.pop+1@example.com';
  const forget = (reason = 'Request 12') => pseudonymise(database, { player: name }, reason, STAFF);
  const player = await newPlayer(server, { player: name, ...BLACKJACK });
  const neighbour = await newPlayer(server, { player: 'maria' });
  await player.deal();
  await server.arrange(name, UNFINISHED);
  const { round } = await player.deal();
  await expect(forget()).rejects.toThrow('unfinished round');
  await voidByStaff(database, undefined, round.id, { reason: 'Asked for' }, STAFF);
  await expect(forget()).rejects.toThrow('is called by name');
  await server.advance(1000);
  const block = { player: name, reason: 'Checks' };
  await blockPlayer(database, undefined, block, STAFF);
  await expect(forget()).rejects.toThrow('is blocked');
  await unblockPlayer(database, undefined, block, STAFF);
  await expect(forget(`For ${name}`)).rejects.toThrow("holds the player's name");
  expect((await player.open()).error).toBeUndefined();

  await database
    .updateTable('rounds')
    .set({ voidReason: `Asked for by ${name.toUpperCase()}.` })
    .where('id', '=', round.id)
    .execute();
  await database.updateTable('debits').set({ walletToken: 'casino-token' }).execute();
  const own = database.selectFrom('accounts').select('id').where('player', '=', name);
  await database
    .updateTable('sessions')
    .set({ walletToken: 'casino-token', lobbyUrl: `https://casino.example/${name}` })
    .where('accountId', 'in', own)
    .execute();
  const books = await reportTotals(database, {}, { by: [] });
  const { pseudonym, entriesWithName } = await forget();

  expect((await wholeDatabase(database)).toLowerCase()).not.toMatch(/maria\.pop|casino-token/);
  expect(entriesWithName).toEqual([]);
  expect(await reportTotals(database, {}, { by: [] })).toEqual(books);
  expect(await server.ledger.balance({ player: pseudonym, currency: 'EUR' })).toBe(11500);
  expect((await player.open()).error.code).toBe('session-expired');
  expect((await neighbour.open()).balance).toBe(10000);
  expect((await readAudit(database, { limit: 5 })).entries).toMatchObject(
    ['pseudonymise', 'end-sessions', 'unblock', 'block', 'void'].map((action) => ({
      action,
      player: pseudonym,
    })),
  );
  await expect(forget()).rejects.toThrow('No player is named');
});

test("a pseudonym is for one operator's player, and it tells which reasons still hold the name", async () => {
  const { server, north, south, deal } = await startCasinos(start);
  const { database } = server;
  const { round } = await deal(north, 'ana', UNFINISHED);
  await voidByStaff(database, undefined, round.id, { reason: 'Ana phoned' }, STAFF);
  await south.launch(server.url, { user: 'ana' });
  await server.advance(1000);
  await database.updateTable('sessions').set({ expiresAt: null }).execute();
  await expect(pseudonymise(database, { player: 'ana' }, 'Request', STAFF)).rejects.toThrow(
    'the wallet http:north with the operator north, the wallet http:south with the operator south',
  );
  const done = await pseudonymise(database, { player: 'ana', wallet: 'http:north' }, 'Banana', STAFF);
  expect(done.entriesWithName).toEqual([(await readAudit(database, { action: 'void' })).entries[0].id]);
  expect(
    await database.selectFrom('accounts').select(['operator', 'player']).orderBy('operator').execute(),
  ).toEqual([
    { operator: 'north', player: done.pseudonym },
    { operator: 'south', player: 'ana' },
  ]);
});
