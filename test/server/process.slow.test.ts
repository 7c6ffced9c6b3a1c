import { describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/server/store/database.ts';
import { migrate } from '../../src/server/store/migrations.ts';
import { run } from '../cli/run.ts';
import { actCommand, CLIENT_SEED, dealCommand, httpAdapter, request, newPlayer } from './support/player.ts';
import { temporaryDatabase } from './support/databases.ts';
import { NO_POSTGRES, POSTGRES, startPostgres } from './support/postgres.ts';
import { secretFor } from './support/secrets.ts';
import { serve, temporaryFolder } from './support/serve-process.ts';
import { startServer } from './support/start-server.ts';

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

  async function dealUntilOpen(adapter, revision = 0) {
    const reply = await adapter.send(dealCommand(revision));
    return reply.round.phase === 'settled' ? dealUntilOpen(adapter, reply.revision) : reply;
  }
});

describe.skipIf(NO_POSTGRES)(`on ${POSTGRES}`, () => {
  async function serverOn(url) {
    const database = await openDatabase({ url });
    onTestFinished(() => database.destroy());
    const server = await startServer({ database });
    onTestFinished(server.close);
    return server;
  }

  test('servers migrate at the same moment, outlive a crash of the database, and refuse a newer one', async () => {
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
    await expect(migrate(server.database)).rejects.toThrow('A newer version');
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
