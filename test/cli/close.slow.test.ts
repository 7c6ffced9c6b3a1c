import { expect, test } from 'vitest';
import { serversOnAnyDatabase } from '../server/support/databases.ts';
import { newPlayer } from '../server/support/player.ts';
import { NO_POSTGRES } from '../server/support/postgres.ts';
import { run } from './run.ts';

const start = serversOnAnyDatabase();

test.skipIf(NO_POSTGRES)(
  'close and open reach a running server, and a misspelt table is refused',
  async () => {
    const server = await start();
    const player = await newPlayer(server);
    const door = (...args) => run([...args, '--database-url', server.databaseUrl]);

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
