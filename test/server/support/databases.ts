import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest';
import { NO_POSTGRES } from './postgres.ts';
import { createDatabase, openTestDatabase } from './shared-postgres.ts';
import { startServer } from './start-server.ts';

/**
 * Gives `start(options)`, for servers that last one test and sweep only when told to.
 * The servers of a test share a database, which is empty when the test begins.
 */
function serversOn({ pglite }) {
  let opened;
  beforeAll(async () => void (opened = await openTestDatabase({ pglite })));
  beforeEach(async () => void (await opened.empty()));
  afterAll(() => opened?.close());
  return async (options) => {
    const server = await startServer({ database: opened.database, sweepEveryMs: 2 ** 30, ...options });
    onTestFinished(server.close);
    return { ...server, databaseUrl: opened.url };
  };
}

export const serversOnPostgres = () => serversOn({ pglite: false });
export const serversOnAnyDatabase = () => serversOn({ pglite: NO_POSTGRES || process.env.TEST_ON_PGLITE });

/** The address of a PostgreSQL database with no tables, which lasts for this test. */
export async function temporaryDatabase() {
  const { url, drop } = await createDatabase({ migrated: false });
  onTestFinished(drop);
  return url;
}
