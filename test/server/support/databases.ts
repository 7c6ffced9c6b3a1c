import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { openDatabase } from '../../../src/server/store/database.ts';
import { NO_POSTGRES, POSTGRES, startPostgres, startPostgresIfInstalled } from './postgres.ts';
import { startServer } from './start-server.ts';

const START_MS = 60_000;

/** Gives `start(options)`, for servers that last one test, share a database and sweep only when told to. */
function serversOn(startDatabase) {
  let place;
  let database;
  beforeAll(async () => {
    place = await startDatabase();
    database = await openDatabase({ url: place?.url });
  }, START_MS);
  afterAll(async () => {
    await database?.destroy();
    place?.close();
  });
  return async (options) => {
    const server = await startServer({ database, sweepEveryMs: 2 ** 30, ...options });
    onTestFinished(server.close);
    return { ...server, databaseUrl: place?.url };
  };
}

export const serversOnPglite = () => serversOn(() => undefined);
export const serversOnAnyDatabase = () => serversOn(startPostgresIfInstalled);
export const serversOnPostgres = () => serversOn(startPostgres);

export function onEachDatabase(suite) {
  describe('PGlite', () => suite(serversOnPglite()));
  describe.skipIf(NO_POSTGRES)(POSTGRES, () => suite(serversOnPostgres()));
}
