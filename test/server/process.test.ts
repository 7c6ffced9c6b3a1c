import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../src/server/store/database.ts';
import { migrate } from '../../src/server/store/migrations.ts';
import { run } from '../cli/run.ts';
import { seededRandom } from '../engine/random-play.ts';
import {
  acting,
  CLIENT_SEED,
  dealing,
  httpAdapter,
  netOf,
  playAtRandom,
  request,
  seat,
  wholeHistory,
} from './support/player.ts';
import { NO_POSTGRES, POSTGRES, startPostgres } from './support/postgres.ts';
import { secretFor } from './support/secrets.ts';
import { serve, temporaryFolder } from './support/serve-process.ts';
import { startServer } from './support/start-server.ts';

const BALANCE = 10_000_000;
const KILLS = 4;

/** Four players play through kills and dropped replies. What they saw must be what the ledger holds. */
async function playThroughKills(place, flags) {
  const config = join(temporaryFolder(), 'config.json');
  writeFileSync(
    config,
    JSON.stringify({ limits: { walletTimeoutMs: 300, requestsPerToken: 1e6, requestsPerAddress: 1e6 } }),
  );
  const args = ['--demo', '--config', config, ...flags];
  const random = seededRandom(11);
  let server = serve(args);
  let url = await server.listening();
  let playing = true;
  let answered = 0;
  const deadline = AbortSignal.timeout(100_000);

  const players = [1, 2, 3, 4].map(async (seed) => {
    const { token, player } = (await request(`${url}/demo/players`, null, { balance: BALANCE })).body;
    async function send(command) {
      const answer = await httpAdapter(url, token)
        .send(command)
        .catch(() => undefined);
      if (!answer || answer.error?.code === 'unavailable') {
        await sleep(50, undefined, { signal: deadline });
        return send(command);
      }
      answered++;
      if (random() % 5 > 0) return answer;
      const again = await send(command);
      expect(again).toEqual(answer);
      return again;
    }
    return { token, player, seen: await playAtRandom(send, seededRandom(seed), () => playing) };
  });
  for (let kill = 0; kill < KILLS; kill++) {
    const enough = answered + 30;
    await vi.waitUntil(() => answered >= enough, 30_000);
    await sleep(random() % 200);
    await server.kill('SIGKILL');
    server = serve(args);
    url = await server.listening();
  }
  playing = false;

  const results = await Promise.all(players);
  for (const { token, seen } of results) {
    const history = await wholeHistory(httpAdapter(url, token));
    expect(history.map(({ id, proof, view }) => ({ id, proof, ...view })).reverse()).toEqual(seen);
    expect((await httpAdapter(url, token).open()).balance).toBe(BALANCE + netOf(seen));
  }
  expect(await server.kill('SIGTERM')).toBe(0);
  const database = await openDatabase(place);
  onTestFinished(() => database.destroy());
  // A payment that a killed server was sending is taken over when its hold ends.
  const heir = await startServer({ database, sweepEveryMs: 2 ** 30 });
  onTestFinished(heir.close);
  await heir.advance(60_000);
  for (const { player, seen } of results) {
    expect(await heir.ledger.balance({ player, currency: 'EUR' })).toBe(BALANCE + netOf(seen));
  }
}

describe('on a PGlite folder', () => {
  test('kill -9, in its creation and then in play, loses no money', async () => {
    const folder = temporaryFolder();
    const first = serve(['--data', folder]);
    await vi.waitUntil(() => existsSync(join(folder, 'database.new')), 30_000);
    await first.kill('SIGKILL');
    await playThroughKills({ folder }, ['--data', folder]);
  });

  test('a second process is refused, and a void waits for the server to stop', async () => {
    const data = ['--data', temporaryFolder()];
    const server = serve(['--demo', ...data]);
    const url = await server.listening();
    const [, token] = /\/\?mode=real&token=(\S+)/.exec(server.output.stdout);
    const { round, revision, balance } = await dealUntilOpen(httpAdapter(url, token));
    const voiding = ['void', round.id, '--reason', 'Complaint 7', ...data];
    expect(run(['serve', '--port', '0', ...data])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('in use by another process'),
    });
    expect(run(voiding)).toMatchObject({ status: 1, stderr: expect.stringContaining('Stop the server') });
    expect(await server.kill('SIGINT')).toBe(0);
    expect(server.output.stderr).not.toContain(token);
    for (const line of server.output.stderr.trim().split('\n'))
      expect(JSON.parse(line)).toHaveProperty('level');

    expect(run(voiding).status).toBe(0);
    const session = await httpAdapter(await serve(['--demo', ...data]).listening(), token).open();
    expect(session).toMatchObject({ round: null, revision: revision + 1, balance: balance + 1000 });
  });

  async function dealUntilOpen(adapter, revision = 0) {
    const reply = await adapter.send(dealing(revision));
    return reply.round.phase === 'settled' ? dealUntilOpen(adapter, reply.revision) : reply;
  }
});

describe.skipIf(NO_POSTGRES)(`on ${POSTGRES}`, () => {
  async function postgres() {
    const started = await startPostgres();
    onTestFinished(started.close);
    return started;
  }

  async function serverOn(url) {
    const database = await openDatabase({ url });
    onTestFinished(() => database.destroy());
    const server = await startServer({ database });
    onTestFinished(server.close);
    return server;
  }

  test('kill -9 in play loses no money', async () => {
    const { url } = await postgres();
    await playThroughKills({ url }, ['--database-url', url]);
  });

  test('servers migrate at the same moment, outlive a crash of the database, and refuse a newer one', async () => {
    const { url, crash, start } = await postgres();
    const [server] = await Promise.all([serverOn(url), serverOn(url), serverOn(url)]);
    const player = await seat(server, { cards: 'TS 9H TD QC' });
    await player.deal();
    const command = acting(1, 'stand');
    crash();
    expect((await request(`${server.url}/healthz`)).status).toBe(503);
    expect((await player.send(command)).error.code).toBe('unavailable');
    start();
    expect(await player.send(command)).toMatchObject({ balance: 11000 });

    await server.database
      .insertInto('kyselyMigration')
      .values({ name: '999', timestamp: '2999-01-01' })
      .execute();
    await expect(migrate(server.database)).rejects.toThrow('A newer version');
  });

  test('an operator finds a round and voids it once, beside the running server', async () => {
    const { url } = await postgres();
    const command = (...args) => run(['void', '--database-url', url, ...args]);
    expect(command('--list').stderr).toContain('has not run on this database');
    const player = await seat(await serverOn(url), { secret: secretFor('T 6 T 7 T', CLIENT_SEED) });
    await player.deal();
    const { id } = (await player.act('split')).round;
    const { stdout } = command('--list', '--player', player.player);
    expect(JSON.parse(stdout)).toEqual({
      id,
      player: player.player,
      currency: 'EUR',
      table: 'main',
      staked: 2000,
      startedAt: expect.any(String),
      playOutAt: expect.any(String),
    });

    expect(JSON.parse(command(id, '--reason', 'Complaint 7').stdout)).toMatchObject({ returned: 2000 });
    expect(command(id, '--reason', 'Again')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('already void (Complaint 7)'),
    });
    await expect.poll(player.money, { timeout: 10_000 }).toBe(10000);
    expect((await player.act('stand')).error.code).toBe('stale-revision');
    expect((await player.history()).rounds).toMatchObject([
      { phase: 'void', returned: 2000, view: { phase: 'void', dealer: [expect.stringMatching(/^6/), null] } },
    ]);
  });
});

// prettier-ignore
test.each([
  [['serve', '--config', 'missing.json'], 'Cannot read the configuration missing.json'],
  [['serve', '--config', '.prettierrc.json'], 'singleQuote is not a known field'],
  [['serve', '--port', '70000'], 'from 0 to 65535'],
  [['serve', '--database-url', 'name'], 'must look like postgres://'],
  [['serve', '--data', 'a', '--database-url', 'b'], 'cannot be used with'],
  [['serve', '--data', 'package.json'], 'Cannot open the data folder package.json'],
  [['void'], "Give either a round's id, or --list"],
  [['void', '00000000-0000-4000-8000-000000000000'], 'Say why, with --reason'],
  [['void', '--list', '--data', 'missing'], 'There is no database in missing'],
])('%j fails, saying %j', (args, message) => {
  const { status, stdout, stderr } = run(args);
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining(message)]);
  expect(stderr).not.toContain('    at ');
});
