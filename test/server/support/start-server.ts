import * as v from 'valibot';
import { provenShoe } from '../../../src/protocol/fairness.ts';
import { ServerConfigSchema } from '../../../src/server/config.ts';
import { mintDemoPlayer } from '../../../src/server/demo.ts';
import { readSite } from '../../../src/server/site.ts';
import { sweep } from '../../../src/server/play/sweep.ts';
import { buildServer } from '../../../src/server/server.ts';
import { openDatabase } from '../../../src/server/store/database.ts';
import { migrate } from '../../../src/server/store/migrations.ts';
import { DemoLedger } from '../../../src/server/wallet/demo-ledger.ts';

/**
 * A server in this process, on loopback and by default on PGlite in memory.
 * `config` is a configuration file's content, `site` a built site's folder, `database` an open one to
 * share, and `wallet` a function that wraps the demo ledger. Other options go to `buildServer`.
 */
export async function startServer({ config = {}, site, database: shared, wallet, port = 0, ...parts } = {}) {
  const database = shared ?? (await openDatabase({}));
  await migrate(database);
  const ledger = new DemoLedger(database);
  const logs = [];
  const stacked = new Map();
  let ahead = 0;
  let server;

  async function listen() {
    server = await buildServer({
      config: v.parse(ServerConfigSchema, config),
      database,
      wallet: wallet?.(ledger) ?? ledger,
      site: site && (await readSite(site)),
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

  return {
    url,
    database,
    ledger,
    logs,
    /**
     * Takes the body of POST /demo/players, and either way to arrange the next round: `secret`, from
     * `secretFor`, or `cards`, which holds under any client seed but makes a round whose proof fails.
     */
    async mint({ cards, secret, ...asked } = {}) {
      const minted = await mintDemoPlayer(server.house, asked);
      if (minted.faults) throw new Error(minted.faults.join(' '));
      if (cards || secret) {
        const next = secret ?? server.house.newSecret();
        if (cards) stacked.set(next, typeof cards === 'string' ? cards.split(' ') : cards);
        await database
          .updateTable('accounts')
          .set({ secret: next })
          .where('player', '=', minted.value.player)
          .execute();
      }
      return minted.value;
    },
    /** Moves the clock on, and does what has fallen due. */
    async advance(milliseconds) {
      ahead += milliseconds;
      await sweep(server.house);
    },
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
