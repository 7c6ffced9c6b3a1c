import { sql } from 'kysely';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../../src/server/store/database.ts';
import { runBeside } from '../../cli/run.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { temporaryDatabase } from '../support/databases.ts';
import { linkTo } from '../support/link.ts';
import { behindPgBouncer, NO_PGBOUNCER } from '../support/pgbouncer.ts';
import { httpAdapter, netOf, playAtRandom, request } from '../support/player.ts';
import { NO_POSTGRES, POSTGRES, setReadOnly } from '../support/postgres.ts';
import { serve } from '../support/serve-process.ts';

const PATIENTLY = { timeout: 60_000, interval: 200 };

async function serveOn(databaseUrl) {
  const server = serve(['--demo', '--database-url', databaseUrl]);
  const url = await server.listening();
  return {
    ...server,
    health: async () => (await request(`${url}/healthz`)).status,
    newPlayer: async () => httpAdapter(url, (await request(`${url}/demo/players`, '', {})).body.token),
  };
}

async function connectTo(url) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

const playersOf = (server, count) => Promise.all(Array.from({ length: count }, server.newPlayer));
const errorsOf = async (players) =>
  (await Promise.all(players.map((player) => player.open()))).flatMap(({ error }) => error?.code ?? []);

describe.skipIf(NO_POSTGRES)(`on ${POSTGRES}`, () => {
  test("the back office's pool gives a statement up, in a transaction too", async () => {
    const database = await openDatabase({ url: await temporaryDatabase(), longTimeoutMs: 300 });
    onTestFinished(() => database.destroy());
    const hang = (within) => sql`select pg_sleep(30)`.execute(within);
    await expect(hang(database)).rejects.toThrow('statement timeout');
    await expect(database.transaction().execute(hang)).rejects.toThrow('statement timeout');
  });

  describe.for([
    ['directly', (url) => url],
    ['behind PgBouncer in session mode', (url) => behindPgBouncer(url, 'session', 30)],
    ['behind PgBouncer in transaction mode', (url) => behindPgBouncer(url, 'transaction', 3)],
  ])('%s', ([name, reach]) => {
    const testHere = test.skipIf(NO_PGBOUNCER && name !== 'directly');

    testHere('two servers migrate, play and export, and leave no setting for the next client', async () => {
      const url = await reach(await temporaryDatabase());
      const servers = await Promise.all([serveOn(url), serveOn(url)]);
      const players = (await Promise.all(servers.map((server) => playersOf(server, 5)))).flat();
      await Promise.all(
        players.map(async (player, seed) => {
          const seen = await playAtRandom(player.send, seededRandom(seed), (rounds) => rounds < 5);
          expect((await player.open()).balance).toBe(100_000 + netOf(seen));
        }),
      );
      expect((await runBeside(['export', '--database-url', url])).stderr).toBe('Exported 50 rounds.\n');
      expect((await (await connectTo(url)).query('show statement_timeout')).rows).toEqual([
        { statement_timeout: '0' },
      ]);
    });

    testHere('a read-only database is unhealthy, and the server recovers with it', async () => {
      const direct = await temporaryDatabase();
      const server = await serveOn(await reach(direct));
      const players = await playersOf(server, 10);
      await setReadOnly(direct, true);
      for (let tries = 0; tries < 3; tries++) {
        expect(await errorsOf(players)).toEqual(Array(10).fill('unavailable'));
        expect(await server.health()).toBe(503);
      }
      await setReadOnly(direct, false);
      await expect.poll(() => errorsOf(players), PATIENTLY).toEqual([]);
      await expect.poll(server.health, PATIENTLY).toBe(200);
    });

    testHere('a statement that times out ends in PostgreSQL too', async () => {
      const direct = await temporaryDatabase();
      const server = await serveOn(await reach(direct));
      const admin = await connectTo(direct);
      const player = await server.newPlayer();
      await admin.query(`
        create function hang() returns trigger language plpgsql as 'begin perform pg_sleep(100); return new; end';
        create trigger hang before insert on sittings for each row execute function hang()`);
      expect(await errorsOf([player])).toEqual(['unavailable']);
      const sleeping = `select from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()`;
      expect((await admin.query(sleeping)).rowCount).toBe(0);
    });
  });

  test("a lock on one player's row fails that player alone", async () => {
    const url = await temporaryDatabase();
    const server = await serveOn(url);
    const players = await playersOf(server, 10);
    const admin = await connectTo(url);
    await admin.query('begin; select from sessions order by created_at desc limit 1 for update');
    expect(await errorsOf(players)).toEqual(['unavailable']);
  });

  test('on a silent link, health says so before a statement times out, play recovers, and SIGTERM ends the process', async () => {
    const link = await linkTo(await temporaryDatabase());
    const server = await serveOn(link.url);
    const players = await playersOf(server, 10);
    link.silence();
    const stuck = errorsOf(players);
    expect(await Promise.race([server.health(), stuck])).toBe(503);
    link.mend();
    await stuck;
    expect(await errorsOf(players)).toEqual([]);
    await expect.poll(server.health, PATIENTLY).toBe(200);

    link.silence();
    void errorsOf(players).catch(() => {});
    await server.health();
    expect(await server.kill('SIGTERM')).toBe(0);
  });
});
