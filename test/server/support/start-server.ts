import * as v from 'valibot';
import { provenShoe } from '../../../src/fairness/shuffle.ts';
import { findOperator } from '../../../src/server/backoffice/accounts.ts';
import { addStaff } from '../../../src/server/backoffice/staff.ts';
import { ServerConfigSchema } from '../../../src/server/config.ts';
import { createDemoPlayer } from '../../../src/server/demo.ts';
import { loadConfig } from '../../../src/server/loaded-config.ts';
import { readSite } from '../../../src/server/site/files.ts';
import { pruneOld, sweep } from '../../../src/server/play/sweep.ts';
import { buildServer } from '../../../src/server/start.ts';
import { openDatabase } from '../../../src/server/store/database.ts';
import { migrate } from '../../../src/server/store/migrations.ts';
import { DEMO_WALLET, DemoLedger } from '../../../src/server/wallets/demo-ledger.ts';

const sites = {};

/**
 * A server in this process, on loopback and by default on PGlite in memory.
 * `config` is a configuration file's content, `site` a built site's folder, `database` an open one to
 * share, and `wallet` a function that wraps the demo ledger. Servers that share a `stacked` map
 * agree on arranged cards. Other options go to `buildServer`.
 */
export async function startServer({
  config = {},
  site,
  database: shared,
  wallet,
  port = 0,
  stacked = new Map(),
  ...parts
} = {}) {
  const database = shared ?? (await openDatabase({}));
  await migrate(database);
  const ledger = new DemoLedger(database);
  const logs = [];
  let ahead = 0;
  let server;

  async function listen() {
    server = await buildServer({
      ...(await loadConfig(v.parse(ServerConfigSchema, config), parts.walletName ?? DEMO_WALLET)),
      database,
      wallet: wallet?.(ledger) ?? ledger,
      walletName: DEMO_WALLET,
      site: site && (await (sites[site] ??= readSite(site))),
      demo: true,
      now: () => new Date(Date.now() + ahead),
      shuffle(decks, seeds) {
        const shoe = provenShoe(decks, seeds);
        return (place) => stacked.get(seeds.serverSeed)?.[place] ?? shoe(place);
      },
      logTo: { write: (line) => logs.push(line) },
      ...parts,
    });
    return server.listen('127.0.0.1', port);
  }
  const url = await listen();
  port = Number(new URL(url).port);

  async function stop() {
    await server?.close();
    server = undefined;
  }

  /**
   * Arranges a player's next round, in either way: `secret`, from `secretFor`, or `cards`, which holds under
   * any client seed but makes a round whose proof fails.
   */
  async function arrange(player, { cards, secret }) {
    if (!cards && !secret) return;
    const next = secret ?? server.context.newSecret();
    if (cards) stacked.set(next, typeof cards === 'string' ? cards.split(' ') : cards);
    await database.updateTable('accounts').set({ secret: next }).where('player', '=', player).execute();
  }

  return {
    url,
    database,
    ledger,
    logs,
    arrange,
    context: () => server.context,
    /** Takes the body of POST /demo/players, and the fields of `arrange`. */
    async mint({ cards, secret, ...asked } = {}) {
      const minted = await createDemoPlayer(server.context, asked);
      if (minted.faults) throw new Error(minted.faults.join(' '));
      await arrange(minted.value.player, { cards, secret });
      return minted.value;
    },
    /** Moves the clock on, and does what has fallen due. */
    async advance(milliseconds) {
      ahead += milliseconds;
      for (const context of server.contexts()) while (await sweep(context));
      while (await pruneOld(server.context));
    },
    /** What SIGHUP does, with this as the file's content. True if the server took it. */
    reload: (next) => server.reload(async () => v.parse(ServerConfigSchema, next)),
    listenForMetrics: () => server.listenForMetrics('127.0.0.1', 0),
    /** Opens the back office's port, with the pages of a built console's folder if one is given. */
    listenForStaff: async (pages) =>
      server.listenForStaff('127.0.0.1', 0, pages ? await (sites[pages] ??= readSite(pages)) : new Map()),
    /** Gives the new key. */
    addStaff: async (name, role, operator) =>
      addStaff(
        database,
        { name: 'test', via: 'command' },
        { name, role, scope: operator && (await findOperator(database, operator)) },
      ),
    stop,
    /** Comes back at the same address with the same data, and with another configuration if one is given. */
    async restart(nextConfig = config) {
      await stop();
      config = nextConfig;
      await listen();
    },
    async close() {
      await stop();
      if (!shared) await database.destroy();
    },
  };
}
