import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../src/server/store/database.ts';
import { runBeside } from '../cli/run.ts';
import { seededRandom } from '../engine/random-play.ts';
import { temporaryDatabase } from './support/databases.ts';
import { newSecret, startOperator } from './support/operator.ts';
import { httpAdapter, netOf, playAtRandom } from './support/player.ts';
import { NO_POSTGRES } from './support/postgres.ts';
import { serve, temporaryFolder } from './support/serve-process.ts';

const BALANCE = 10_000_000;
const WAITING = { timeout: 60_000, interval: 20 };

test.skipIf(NO_POSTGRES)(
  'SIGHUP replaces a secret in mid-play with no failed call, and the commands take --operator',
  async () => {
    const folder = temporaryFolder();
    const [north, south] = await Promise.all(['north', 'south'].map((id) => startOperator(id, folder)));
    onTestFinished(() => Promise.all([north.close(), south.close()]));
    const file = join(folder, 'config.json');
    const config = JSON.stringify({
      operators: {
        north: north.config(['main'], { secretFile: 'north.secret', timeZone: 'Pacific/Kiritimati' }),
        south: south.config(['main'], { secretFile: undefined, secretEnv: 'SOUTH_SECRET' }),
      },
      limits: { requestsPerToken: 1e6, requestsPerAddress: 1e6 },
    });
    writeFileSync(file, config);
    const database = ['--database-url', await temporaryDatabase()];
    const server = serve(['--config', file, ...database], {
      env: { ...process.env, SOUTH_SECRET: south.secret },
    });
    const url = await server.listening();

    let playing = true;
    const games = [north, south].map(async (operator, seed) => {
      const { token, money } = await operator.launch(url, { user: 'ana', balance: BALANCE });
      const rounds = await playAtRandom(httpAdapter(url, token).send, seededRandom(seed), () => playing);
      expect(money()).toBe(BALANCE + netOf(rounds));
      return rounds;
    });
    async function playOn() {
      const enough = north.calls.length + 4;
      await Promise.race([vi.waitUntil(() => north.calls.length >= enough, WAITING), ...games]);
      await north.launch(url);
    }
    async function hangUp(expected) {
      const from = server.output.stderr.length;
      server.child.kill('SIGHUP');
      await vi.waitUntil(() => server.output.stderr.includes(expected, from), WAITING);
      await playOn();
    }

    const [old, next] = [north.secret, newSecret()];
    await playOn();
    north.giveSecrets(old, next);
    await hangUp('reloaded the configuration');
    north.secret = next;
    await playOn();
    writeFileSync(file, config.slice(1));
    await hangUp('not valid JSON');
    writeFileSync(file, config);
    north.giveSecrets(next);
    await hangUp('reloaded the configuration');
    playing = false;
    const [rounds] = await Promise.all(games);

    expect([north.ledger.violations, south.ledger.violations]).toEqual([[], []]);
    north.secret = old;
    expect((await north.askToLaunch(url, { player: 'ana', currency: 'EUR' })).error.code).toBe(
      'unauthorized',
    );

    // In Kiritimati this is the first moment of the next day.
    const moved = await openDatabase({ url: database[1] });
    onTestFinished(() => moved.destroy());
    await moved
      .updateTable('rounds')
      .set({ finishedAt: new Date('2026-03-01T10:00Z') })
      .execute();
    const command = (...args) => runBeside([...args, '--operator', 'north', ...database]);
    const day = ['--from', '2026-03-02', '--to', '2026-03-03'];
    const [report, inUtc, exported, closed] = await Promise.all([
      command('report', '--by', 'day,game', '--json', ...day),
      command('report', '--by', 'day', '--time-zone', 'UTC'),
      command('export', ...day),
      command('close', '--table', 'main'),
    ]);
    expect(JSON.parse(report.stdout)).toMatchObject({
      operator: 'north',
      day: '2026-03-02',
      game: 'classic',
      rounds: rounds.length,
      ggr: 0 - netOf(rounds),
    });
    expect(inUtc.stdout).toMatch(
      /^Wallet +Currency +Operator +Day .* GGR\nhttp:north +EUR +north +2026-03-01 /,
    );
    expect(exported.stdout.trim().split('\n')).toHaveLength(rounds.length);
    expect(closed.stdout).toContain('The table "main" of north is closed.');
    expect(await server.kill('SIGTERM')).toBe(0);
  },
);
