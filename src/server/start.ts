import type { Addresses } from './addresses.ts';
import type { ServerContext } from './context.ts';
import { releaseHolds } from './play/sweep.ts';
import { buildServer, type Parts } from './server.ts';
import { BUILT_SITE, readSite } from './site/files.ts';
import { openDatabase, type Place } from './store/database.ts';
import { migrate } from './store/migrations.ts';
import type { Database } from './store/schema.ts';
import type { Wallet } from './wallets/wallet.ts';

export interface Plan extends Addresses, Pick<Parts, 'config' | 'walletName' | 'demo' | 'hub88Keys'> {
  readonly place: Place;
  readonly files?: string;
  /** Of the language files among `files`. */
  readonly encoding?: string;
  readonly walletOn: (database: Database) => Wallet;
}

export interface Started {
  readonly context: ServerContext;
  readonly url: string;
  readonly metricsUrl: string | undefined;
  /** Finishes the work in hand, and closes the database. */
  readonly close: () => Promise<void>;
}

const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = 8080;

/** Opens and migrates the database, and serves the built site on it. If it fails, it leaves nothing open. */
export async function start({ place, files, encoding, walletOn, ...plan }: Plan): Promise<Started> {
  const { config, host = LOOPBACK, port = DEFAULT_PORT, metricsHost = LOOPBACK, metricsPort } = plan;
  const site = await readSite(BUILT_SITE, files, encoding);
  const database = await openDatabase({ ...place, connections: config.limits.databaseConnections });
  let stop: (() => Promise<void>) | undefined;
  async function close(): Promise<void> {
    await stop?.();
    await database.destroy();
  }
  try {
    await migrate(database);
    if (place.url === undefined) await releaseHolds(database);
    const server = await buildServer({ ...plan, database, site, wallet: walletOn(database) });
    stop = () => server.close();
    const metricsUrl =
      metricsPort === undefined ? undefined : await server.listenForMetrics(metricsHost, metricsPort);
    return { context: server.context, url: await server.listen(host, port), metricsUrl, close };
  } catch (error) {
    await close();
    throw error;
  }
}
