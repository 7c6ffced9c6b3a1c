import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { actCommand, dealCommand, newPlayer } from '../support/player.ts';

const start = serversOnAnyDatabase();
const DAY = 86_400_000;
const cards = 'TS 9H TD 9C';

test('a write that fails for one player fails no other', async () => {
  const server = await start();
  const players = [];
  for (let count = 0; count < 12; count++) players.push(await newPlayer(server, { cards }));
  const [{ round }] = await Promise.all(players.map((player) => player.deal()));
  const failing = sql`check (round_id <> ${sql.lit(round.id)}) not valid`;
  await sql`alter table payments add constraint failing ${failing}`.execute(server.database);
  onTestFinished(() => sql`alter table payments drop constraint failing`.execute(server.database));
  const replies = await Promise.all(players.map((player) => player.act('stand')));
  expect(replies.map(({ error, balance }) => error?.code ?? balance)).toEqual([
    'unavailable',
    ...Array(11).fill(11000),
  ]);
});

test('a column that a later release adds, with a default, does not stop a running server', async () => {
  const server = await start();
  const player = await newPlayer(server, { cards });
  await player.deal();
  await player.act('stand');
  const tables = [
    'accounts',
    'sessions',
    'rounds',
    'answers',
    'debits',
    'payments',
    'sittings',
    'session_limits',
    'demo_entries',
  ];
  for (const table of tables) {
    await sql`alter table ${sql.table(table)} add later text not null default 'added'`.execute(
      server.database,
    );
    onTestFinished(() => sql`alter table ${sql.table(table)} drop later`.execute(server.database));
  }
  await server.arrange(player.player, { cards });
  expect((await player.open()).balance).toBe(11000);
  await player.deal();
  expect((await player.act('stand')).balance).toBe(12000);
  expect([(await player.history()).rounds.length, await player.money()]).toEqual([2, 12000]);
});

test('old answers and dead sessions are deleted, and a command whose answer has gone is not carried out again', async () => {
  const patient = { periods: { idleMinutes: 40 * 24 * 60 } };
  const server = await start({ config: { tables: { main: {}, patient } } });
  const live = await newPlayer(server, { table: 'patient', cards });
  const dead = await newPlayer(server);
  const deal = dealCommand(0);
  const reply = await live.send(deal);
  await live.send(actCommand(1, 'stand'));
  await server.advance(29 * DAY);
  expect([await live.send(deal), (await dead.open()).error.code]).toEqual([reply, 'session-expired']);
  await server.advance(2 * DAY);
  expect([(await live.send(deal)).error.code, (await dead.open()).error.code]).toEqual([
    'stale-revision',
    'unauthorized',
  ]);
  expect([(await live.history()).rounds.length, await live.money()]).toEqual([1, 11000]);
});

test('only the last ten refused deals of an account are kept, and those not for good', async () => {
  const server = await start();
  const player = await newPlayer(server, { cards, balance: 1000 });
  for (let tries = 0; tries < 15; tries++)
    expect((await player.deal([2000, 0, 0])).error.code).toBe('insufficient-funds');
  await player.deal();
  const states = async () =>
    (await server.database.selectFrom('debits').select('state').orderBy('state').execute()).map(
      ({ state }) => state,
    );
  expect(await states()).toEqual(['applied', ...Array(10).fill('refused')]);
  await server.advance(31 * DAY);
  expect(await states()).toEqual(['applied']);
});
