import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/server/store/database.ts';
import { run } from '../cli/run.ts';
import { actCommand, CLIENT_SEED, dealCommand, httpAdapter, request, newPlayer } from './support/player.ts';
import { temporaryDatabase } from './support/databases.ts';
import { NO_POSTGRES, POSTGRES, startPostgres } from './support/postgres.ts';
import { secretFor } from './support/secrets.ts';
import { serve, temporaryFolder } from './support/serve-process.ts';
import { startServer } from './support/start-server.ts';

const DAY_MS = 86_400_000;

async function dealUntilOpen(adapter, revision = 0) {
  const reply = await adapter.send(dealCommand(revision));
  return reply.round.phase === 'settled' ? dealUntilOpen(adapter, reply.revision) : reply;
}

describe('on a PGlite folder', () => {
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
});

describe.skipIf(NO_POSTGRES)(`on ${POSTGRES}`, () => {
  async function serverOn(url) {
    const database = await openDatabase({ url });
    onTestFinished(() => database.destroy());
    const server = await startServer({ database });
    onTestFinished(server.close);
    return server;
  }

  test('servers migrate at the same moment, outlive a crash of the database, and start on a newer one', async () => {
    const { url, crash, start, close } = await startPostgres();
    onTestFinished(close);
    const [server] = await Promise.all([serverOn(url), serverOn(url), serverOn(url)]);
    const player = await newPlayer(server, { cards: 'TS 9H TD QC' });
    await player.deal();
    const command = actCommand(1, 'stand');
    crash();
    expect((await request(`${server.url}/healthz`)).status).toBe(503);
    expect((await player.send(command)).error.code).toBe('unavailable');
    start();
    expect(await player.send(command)).toMatchObject({ balance: 11000 });

    await server.database
      .insertInto('kyselyMigration')
      .values({ name: '999', timestamp: '2999-01-01' })
      .execute();
    expect((await httpAdapter((await serverOn(url)).url, player.token).open()).balance).toBe(11000);
  });

  test.each([
    ['ahead', DAY_MS + 60_000],
    ['behind', -DAY_MS - 60_000],
  ])('a server whose clock is a day %s ends no round or session early', async (_name, skewMs) => {
    const database = ['--demo', '--database-url', await temporaryDatabase()];
    const wrongClock = `
      const Real = Date;
      globalThis.Date = class extends Real {
        constructor(...time) { super(...(time.length > 0 ? time : [Real.now() + ${skewMs}])); }
        static now() { return Real.now() + ${skewMs}; }
        static [Symbol.hasInstance](value) { return value instanceof Real; }
      }`;
    const env = {
      ...process.env,
      NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(wrongClock)}`,
    };
    const urls = await Promise.all([serve(database).listening(), serve(database, { env }).listening()]);
    const began = Date.now();
    const rounds = [];
    for (const url of urls) {
      const { token } = (await request(`${url}/demo/players`, '', {})).body;
      rounds.push({ token, ...(await dealUntilOpen(httpAdapter(url, token))) });
    }
    // Both servers sweep every second.
    await sleep(3000);
    for (const url of urls)
      for (const { token, round } of rounds)
        expect((await httpAdapter(url, token).open()).round).toEqual(round);
    for (const line of run(['void', '--list', ...database.slice(1)])
      .stdout.trim()
      .split('\n'))
      expect(Math.abs(Date.parse(JSON.parse(line).startedAt) - began)).toBeLessThan(DAY_MS / 24);
  });

  test('DATABASE_URL names the database, unless a flag does or the default folder is in use', async () => {
    const url = await temporaryDatabase();
    const options = { cwd: temporaryFolder(), env: { ...process.env, DATABASE_URL: url } };
    await serve(['--demo'], options).listening();
    expect(run(['owed'], '', { DATABASE_URL: url }).stderr).toBe('Nothing is owed.\n');
    expect(run(['owed', '--data', 'missing'], '', { DATABASE_URL: url }).stderr).toContain(
      'no database in missing',
    );

    const onFolder = serve(['--demo', '--data', 'blackjack-data'], options);
    await onFolder.listening();
    await onFolder.kill('SIGTERM');
    const again = serve(['--demo'], options);
    const [token] = /(?<=token=)\S+/.exec(onFolder.output.stdout);
    expect((await httpAdapter(await again.listening(), token).open()).balance).toBe(100_000);
    expect(again.output.stderr).toContain('DATABASE_URL is ignored');
  });

  test('a log that cannot be written does not end the server', async () => {
    const server = serve(['--demo', '--database-url', await temporaryDatabase()]);
    const url = await server.listening();
    server.child.stderr.destroy();
    server.child.stdout.destroy();
    for (let count = 0; count < 20; count++) expect((await request(`${url}/healthz`)).status).toBe(200);
    expect(await server.kill('SIGTERM')).toBe(0);
  });

  test('a connection that is never used is closed in silence, and one that stalls is told why', async () => {
    const { url } = await serverOn(await temporaryDatabase());
    const [unused, stalled] = [0, 1].map(() => connect(new URL(url).port, '127.0.0.1'));
    stalled.write('GET /healthz HTTP/1.1\r\n');
    const [nothing, refusal] = await Promise.all([text(unused), text(stalled)]);
    expect([nothing, refusal]).toEqual(['', expect.stringMatching(/^HTTP\/1.1 400/)]);
  });

  test('an operator finds a round and voids it once, beside the running server', async () => {
    const url = await temporaryDatabase();
    const command = (...args) => run(['void', '--database-url', url, ...args]);
    expect(command('--list').stderr).toContain('has not run on this database');
    const player = await newPlayer(await serverOn(url), { secret: secretFor('T 6 T 7 T', CLIENT_SEED) });
    await player.deal();
    const { id } = (await player.act('split')).round;
    const { stdout } = command('--list', '--player', player.player);
    expect(JSON.parse(stdout)).toEqual({
      id,
      wallet: 'demo',
      operator: '',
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
