import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { refuse } from '../engine/errors.ts';
import { provenShoe } from '../fairness/shuffle.ts';
import { checkReturns, pageConfig, type Addresses } from './config.ts';
import { newSecret, type ServerContext } from './context.ts';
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
import { Heartbeat } from './store/heartbeat.ts';
import { migrate } from './store/migrations.ts';
import type { Database } from './store/schema.ts';
import { fixDecimals, warnOfStrandedRounds } from './stored-config.ts';
import type { Wallet } from './wallets/wallet.ts';

/** How long stopping waits for the work in hand, beyond one call to the wallet. Cutting it off loses nothing. */
const STOP_MARGIN_MS = 5000;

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
  /** Finishes the work in hand, or cuts it off at a deadline. The database stays open, for whoever opened it to close. */
  close(): Promise<void>;
}

/** The one place where the server's parts are wired together. The database must be migrated. */
export async function buildServer(parts: ServerParts): Promise<Server> {
  const { config, database, hub88Keys, demo = false, site = new Map(), sweepEveryMs = 1000 } = parts;
  const metrics = new Metrics(
    Object.values(config.tables).flatMap(({ currencies }) => Object.keys(currencies)),
  );
  const app = await createApp(config, parts.logTo ?? standardError(), metrics);
  const drain = gracefulClose(app);
  const heartbeat = new Heartbeat(database);
  await heartbeat.beat();
  const context: ServerContext = {
    ...createStore(database),
    config,
    wallet: withTimeoutAndChecks(parts.wallet, config.limits.walletTimeoutMs, metrics),
    walletName: parts.walletName,
    heartbeat,
    now: parts.now ?? heartbeat.now,
    newSecret: parts.newSecret ?? newSecret,
    shuffle: parts.shuffle ?? provenShoe,
    log: app.log,
    onRoundEnded(account, round) {
      metrics.countRound(account, round);
      if (round.endedBy === 'timeout') app.log.info({ round: round.id }, 'played out an abandoned round');
      if (round.endedBy === 'void')
        app.log.error({ round: round.id, reason: round.voidReason }, 'voided a round');
    },
  };

  // A server with no wallet has no accounts, and so no amounts to protect.
  if (context.walletName !== '') await fixDecimals(context);
  await warnOfStrandedRounds(context);

  siteRoutes(app, site, pageConfig(config, demo));
  app.get('/healthz', async (_request, reply) =>
    sendReply(
      reply,
      (await heartbeat.canCommit())
        ? { status: 'ok' }
        : refuse('unavailable', 'The database is not committing.'),
    ),
  );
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
      const deadline = sleep(config.limits.walletTimeoutMs + STOP_MARGIN_MS, 'late', { ref: false });
      const finished = Promise.all([drain(), sweeping, metricsServer?.close()]);
      if ((await Promise.race([finished, deadline])) !== 'late') return;
      app.log.warn('stopping with work unfinished, which the next server to run will finish');
      app.server.closeAllConnections();
    },
  };
}

function standardError(): LogStream {
  return process.stderr.off('error', dropLine).on('error', dropLine);
}

/** Unheard, a full disk or a closed pipe would end the process. */
function dropLine(): undefined {
  return undefined;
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
  checkReturns(config);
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
