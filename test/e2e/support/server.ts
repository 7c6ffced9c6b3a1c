import { openTestDatabase } from '../../server/support/shared-postgres.ts';
import { startServer } from '../../server/support/start-server.ts';
import { test as base } from './table.ts';

/** A real server with the built site, one to a test. Its demo ledger is the only thing that is not real. */
export const test = base.extend({
  serverConfig: [{}, { option: true }],
  workerDatabase: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const opened = await openTestDatabase();
      await use(opened);
      await opened.close();
    },
    { scope: 'worker' },
  ],
  database: async ({ workerDatabase }, use) => {
    await workerDatabase.empty();
    await use(workerDatabase.database);
  },
  server: async ({ serverConfig, database }, use) => {
    const server = await startServer({ site: 'dist/web', config: serverConfig, database });
    await use(server);
    await server.close();
  },
  /** Opens the game in real mode, for a new player unless it is given a token. Resolves to the token. */
  openRealMode: async ({ table, server }, use) => {
    await use(async ({ token, player, balance, cards, from = `${server.url}/`, ...rest } = {}) => {
      token ??= (await server.mint({ player, balance, cards })).token;
      table.site = { ...table.site, url: from };
      await table.open({ mode: 'real', token, ...rest });
      table.cards = cards?.split(' ') ?? [];
      return token;
    });
  },
});

export async function callApi(server, token, path, body) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const response = await fetch(server.url + path, {
    headers,
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
  return response.json();
}
