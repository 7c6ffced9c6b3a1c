import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/server/store/database.ts';
import { seat } from '../server/support/player.ts';
import { NO_POSTGRES, startPostgres } from '../server/support/postgres.ts';
import { startServer } from '../server/support/start-server.ts';
import { run } from './run.ts';

test.skipIf(NO_POSTGRES)(
  'close and open reach a running server, and a misspelt table is refused',
  async () => {
    const postgres = await startPostgres();
    const database = await openDatabase({ url: postgres.url });
    const server = await startServer({ database, sweepEveryMs: 2 ** 30 });
    onTestFinished(async () => {
      await server.close();
      await database.destroy();
      postgres.close();
    });
    const player = await seat(server);
    const door = (...args) => run([...args, '--database-url', postgres.url]);

    expect(door('close', '--table', 'mian')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('one of: main'),
    });
    expect(door('open', '--table', 'mian').status).toBe(1);
    expect(door('close').status).toBe(0);
    expect(door('open', '--table', 'main')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Every table is closed'),
    });
    expect((await player.deal()).error.code).toBe('illegal-action');
    expect(door('open').status).toBe(0);
    expect((await player.deal()).round.staked).toBe(1000);
  },
);
