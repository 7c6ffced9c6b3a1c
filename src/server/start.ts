import { randomBytes } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { provenShoe } from '../fairness/shuffle.ts';
import { pageConfig, type Addresses } from './config.ts';
import type { ServerContext } from './context.ts';
import { demoRoutes, limitRates, playerRoutes } from './http/routes.ts';
import { createApp, gracefulClose, type LogStream } from './http/app.ts';
import { sendReply } from './http/replies.ts';
import { siteRoutes } from './site/routes.ts';
import { hub88Routes } from './wallets/hub88/routes.ts';
import type { Hub88Keys } from './wallets/hub88/signature.ts';
import { Metrics, metricsApp } from './backoffice/metrics.ts';
import { createStore } from './store/accounts.ts';
import { OperatorError } from './operator-error.ts';
import { keepSweeping, releaseHolds } from './play/sweep.ts';
import { BUILT_SITE, readSite, type Site } from './site/files.ts';
import { withTimeoutAndChecks } from './wallets/timeout.ts';
import { openDatabase, type DatabaseLocation } from './store/database.ts';
import { migrate } from './store/migrations.ts';
import type { Database } from './store/schema.ts';
import type { Wallet } from './wallets/wallet.ts';

export interface ServerParts
  extends
    Pick<ServerContext, 'config' | 'database' | 'wallet' | 'walletName'>,
    Partial<Pick<ServerContext, 'now' | 'newSecret' | 'shuffle'>> {
  readonly demo?: boolean;
  /** Adds the routes that Hub88 calls. */
  readonly hub88Keys?: Hub88Keys;
  readonly site?: Site;
  readonly logTo?: LogStream;
  readonly sweepEveryMs?: number;
}

export interface Server {
  readonly context: ServerContext;
  /** Starts serving and sweeping, and gives the address. */
  listen(host: string, port: number): Promise<string>;
  /** Starts serving `/metrics` on a port of its own, and gives the address. */
  listenForMetrics(host: string, port: number): Promise<string>;
  /** Finishes the work in hand. The database stays open, for whoever opened it to close. */
  close(): Promise<void>;
}

/** The one place where the server's parts are wired together. The database must be migrated. */
export async function buildServer(parts: ServerParts): Promise<Server> {
  const { config, database, hub88Keys, demo = false, site = new Map(), sweepEveryMs = 1000 } = parts;
  const metrics = new Metrics(
    Object.values(config.tables).flatMap(({ currencies }) => Object.keys(currencies)),
  );
  const app = await createApp(config, parts.logTo ?? process.stderr, metrics);
  const drain = gracefulClose(app);
  const context: ServerContext = {
    ...createStore(database),
    config,
    wallet: withTimeoutAndChecks(parts.wallet, config.limits.walletTimeoutMs, metrics),
    walletName: parts.walletName,
    now: parts.now ?? (() => new Date()),
    newSecret: parts.newSecret ?? (() => randomBytes(32).toString('hex')),
    shuffle: parts.shuffle ?? provenShoe,
    log: app.log,
    onRoundEnded(account, round) {
      metrics.countRound(account, round);
      if (round.endedBy === 'timeout') app.log.info({ round: round.id }, 'played out an abandoned round');
      if (round.endedBy === 'void')
        app.log.error({ round: round.id, reason: round.voidReason }, 'voided a round');
    },
  };

  siteRoutes(app, site, pageConfig(config, demo));
  app.get('/healthz', async (_request, reply) => {
    await sql`select 1`.execute(database);
    return sendReply(reply, { status: 'ok' });
  });
  await app.register(async (limited) => {
    await limitRates(limited, config.limits);
    if (demo) demoRoutes(limited, context);
    await limited.register((players, _options, done) => {
      playerRoutes(players, context);
      done();
    });
  });
  // Outside the rate limits, since every launch comes from one address.
  if (hub88Keys) {
    await app.register((aggregator, _options, done) => {
      hub88Routes(aggregator, context, hub88Keys);
      done();
    });
  }

  const stop = new AbortController();
  let sweeping: Promise<void> | undefined;
  let metricsServer: FastifyInstance | undefined;
  return {
    context,
    async listen(host, port) {
      const url = await listen(app, host, port, '--host or --port');
      sweeping = keepSweeping(context, sweepEveryMs, stop.signal);
      return url;
    },
    async listenForMetrics(host, port) {
      metricsServer = metricsApp(context, metrics);
      return `${await listen(metricsServer, host, port, '--metrics-host or --metrics-port')}/metrics`;
    },
    async close() {
      stop.abort();
      await Promise.all([drain(), sweeping, metricsServer?.close()]);
    },
  };
}

async function listen(app: FastifyInstance, host: string, port: number, flags: string): Promise<string> {
  await app.listen({ host, port }).catch((error: unknown) => {
    throw new OperatorError(`Cannot listen on ${host}:${port}. Try another ${flags}. The cause`, error);
  });
  return `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
}

export interface StartOptions
  extends Addresses, Pick<ServerParts, 'config' | 'walletName' | 'demo' | 'hub88Keys'> {
  readonly location: DatabaseLocation;
  readonly files?: string;
  /** Of the language files among `files`. */
  readonly encoding?: string;
  readonly createWallet: (database: Database) => Wallet;
}

export interface RunningServer {
  readonly context: ServerContext;
  readonly url: string;
  readonly metricsUrl: string | undefined;
  /** Finishes the work in hand, and closes the database. */
  readonly close: () => Promise<void>;
}

const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = 8080;

/** Opens and migrates the database, and serves the built site on it. If it fails, it leaves nothing open. */
export async function startServer(options: StartOptions): Promise<RunningServer> {
  const { location, files, encoding, createWallet } = options;
  const { config, host = LOOPBACK, port = DEFAULT_PORT, metricsHost = LOOPBACK, metricsPort } = options;
  const site = await readSite(BUILT_SITE, files, encoding);
  const database = await openDatabase({ ...location, connections: config.limits.databaseConnections });
  let stop: (() => Promise<void>) | undefined;
  async function close(): Promise<void> {
    await stop?.();
    await database.destroy();
  }
  try {
    await migrate(database);
    if (location.url === undefined) await releaseHolds(database);
    const server = await buildServer({ ...options, database, site, wallet: createWallet(database) });
    stop = () => server.close();
    const metricsUrl =
      metricsPort === undefined ? undefined : await server.listenForMetrics(metricsHost, metricsPort);
    return { context: server.context, url: await server.listen(host, port), metricsUrl, close };
  } catch (error) {
    await close();
    throw error;
  }
}
