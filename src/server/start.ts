import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { warningsAbout } from '../config/hub88.ts';
import type { Config } from '../config/page.ts';
import { provenShoe } from '../fairness/shuffle.ts';
import { checkReturns, pageConfig, type Addresses, type ServerConfig } from './config.ts';
import { BUILT_CONSOLE, createConsole, type ConsoleApp } from './console/app.ts';
import { newSecret, type ServerContext } from './context.ts';
import { createApp, gracefulClose, type LogStream } from './http/app.ts';
import type { Hub88Keys } from './wallets/hub88/signature.ts';
import { Metrics, metricsApp } from './backoffice/metrics.ts';
import { Integrity, type Build } from './integrity.ts';
import { loadConfig, type LoadedConfig } from './loaded-config.ts';
import { warningsAboutOperators } from './operator-config.ts';
import { OperatorError } from './operator-error.ts';
import { Operators } from './operators.ts';
import { keepSweeping, releaseHolds } from './play/sweep.ts';
import { publicRoutes } from './public-routes.ts';
import { Reloader } from './reload.ts';
import { ServerAudit, type WalletFlags } from './server-audit.ts';
import { BUILT_SITE, readSite, siteWithConfig, type Site } from './site/files.ts';
import { openDatabase, type DatabaseLocation } from './store/database.ts';
import { Heartbeat } from './store/heartbeat.ts';
import { migrate } from './store/migrations.ts';
import type { Database } from './store/schema.ts';
import type { Wallet } from './wallets/wallet.ts';

/** How long stopping waits for the work in hand, beyond one call to the wallet. Cutting it off loses nothing. */
const STOP_MARGIN_MS = 5000;
const OFFICE_CONNECTIONS = 4;
const OFFICE_TIMEOUT_MS = 120_000;

export interface ServerParts
  extends
    LoadedConfig,
    Pick<WalletFlags, 'walletUrl'>,
    Pick<ServerContext, 'database' | 'wallet' | 'walletName'>,
    Partial<Pick<ServerContext, 'now' | 'newSecret' | 'shuffle'>> {
  readonly demo?: boolean;
  /** Adds the routes that Hub88 calls. */
  readonly hub88Keys?: Hub88Keys;
  readonly site?: Site;
  readonly logTo?: LogStream;
  readonly sweepEveryMs?: number;
  /** Where a relative `secretFile` is. */
  readonly configFolder?: string;
  /** Whose files are checked. By default it is the installed package. */
  readonly build?: Build;
}

export interface Server {
  /** Of the main wallet. */
  readonly context: ServerContext;
  /** That one, and each operator's. */
  readonly contexts: () => ServerContext[];
  /** Switches to the configuration that `read` gives, or keeps the old one. It logs which, and is true if it switched. */
  readonly reload: (read: () => Promise<ServerConfig>) => Promise<boolean>;
  /** Starts serving and sweeping, and gives the address. */
  listen(host: string, port: number): Promise<string>;
  /** Starts serving `/metrics` on a port of its own, and gives the address. */
  listenForMetrics(host: string, port: number): Promise<string>;
  /** Starts serving the back office on a port of its own, and gives the address. */
  listenForStaff(host: string, port: number, pages: Site, database?: Database): Promise<string>;
  /** Finishes the work in hand, or cuts it off at a deadline. The database stays open, for whoever opened it to close. */
  close(): Promise<void>;
}

/** The one place where the server's parts are wired together. The database must be migrated. */
export async function buildServer(parts: ServerParts): Promise<Server> {
  const { config, database, hub88Keys, demo = false, site = new Map(), sweepEveryMs = 1000 } = parts;
  const metrics = new Metrics();
  const app = await createApp(config, parts.logTo ?? standardError());
  const drain = gracefulClose(app);
  const heartbeat = new Heartbeat(database);
  await heartbeat.beat();
  const audit = new ServerAudit(database, parts);
  const integrity = new Integrity({
    build: parts.build,
    log: app.log,
    onFailure: ({ version, changed }) =>
      audit.record({ action: 'file-check-failed', details: { version, changed } }),
  });
  const { version } = integrity;
  const shared = {
    database,
    heartbeat,
    now: parts.now ?? heartbeat.now,
    newSecret: parts.newSecret ?? newSecret,
    shuffle: parts.shuffle ?? provenShoe,
    log: app.log,
    metrics,
    integrity,
  };
  const operators = new Operators(shared, config, parts.walletName, parts.wallet);
  const { main: context, contexts } = operators;

  let publicPage: Config;
  async function apply(loaded: LoadedConfig): Promise<void> {
    // Only to check it: a page is never given every table.
    siteWithConfig(site, pageConfig(loaded.config, demo));
    await operators.apply(loaded, () => audit.recordConfiguration(loaded));
    publicPage = pageConfig(context.config, demo);
    const warnings = [
      ...warningsAboutOperators(loaded.config.operators),
      ...(hub88Keys ? warningsAbout(context.config) : []),
    ];
    for (const warning of warnings) app.log.warn(warning);
  }
  await apply(parts);
  await integrity.check();

  const { walletName, configFolder } = parts;
  const reloader = new Reloader(config, { walletName, configFolder, apply, log: app.log });
  await publicRoutes(app, { operators, metrics, site, publicConfig: () => publicPage, demo, hub88Keys });

  const stop = new AbortController();
  let sweeping: Promise<void> | undefined;
  let checking: Promise<void> | undefined;
  let metricsServer: FastifyInstance | undefined;
  let office: ConsoleApp | undefined;
  return {
    context,
    contexts,
    reload: (read) => reloader.reload(read),
    async listen(host, port) {
      const url = await listen(app, host, port, '--host or --port');
      await audit.record({ action: 'start', details: { version } });
      sweeping = keepSweeping(context, contexts, sweepEveryMs, stop.signal);
      checking = integrity.keepChecking(stop.signal);
      return url;
    },
    async listenForMetrics(host, port) {
      metricsServer = metricsApp(context, contexts, metrics, integrity);
      return `${await listen(metricsServer, host, port, '--metrics-host or --metrics-port')}/metrics`;
    },
    async listenForStaff(host, port, pages, own = database) {
      const { now } = context;
      office = await createConsole({
        database: own,
        config: () => reloader.running,
        pages,
        demo,
        version,
        now,
        log: app.log,
      });
      return listen(office.app, host, port, '--office-host or --office-port');
    },
    async close() {
      stop.abort();
      const deadline = sleep(config.limits.walletTimeoutMs + STOP_MARGIN_MS, 'late', { ref: false });
      const finished = Promise.all([
        drain(),
        sweeping,
        checking,
        reloader.finished(),
        metricsServer?.close(),
        office?.close(),
      ]);
      if ((await Promise.race([finished, deadline])) !== 'late') return;
      app.log.warn('stopping with work unfinished, which the next server to run will finish');
      app.server.closeAllConnections();
      office?.app.server.closeAllConnections();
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
  extends
    Addresses,
    Pick<ServerParts, 'config' | 'walletName' | 'walletUrl' | 'demo' | 'hub88Keys' | 'configFolder'> {
  readonly location: DatabaseLocation;
  readonly files?: string;
  /** Of the language files among `files`. */
  readonly encoding?: string;
  readonly createWallet: (database: Database) => Wallet;
}

export interface RunningServer extends Pick<Server, 'context' | 'reload'> {
  readonly url: string;
  readonly metricsUrl: string | undefined;
  readonly officeUrl: string | undefined;
  /** Finishes the work in hand, and closes the database. */
  readonly close: () => Promise<void>;
}

const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = 8080;

/** Opens and migrates the database, and serves the built site on it. If it fails, it leaves nothing open. */
export async function startServer(options: StartOptions): Promise<RunningServer> {
  const { location, files, encoding, createWallet, officeHost = LOOPBACK, officePort } = options;
  const { config, host = LOOPBACK, port = DEFAULT_PORT, metricsHost = LOOPBACK, metricsPort } = options;
  checkReturns(config);
  const loaded = await loadConfig(config, options.walletName, options.configFolder);
  const site = await readSite(BUILT_SITE, files, encoding);
  const database = await openDatabase({ ...location, connections: config.limits.databaseConnections });
  let officeDatabase: Database | undefined;
  let stop: (() => Promise<void>) | undefined;
  async function close(): Promise<void> {
    await stop?.();
    await Promise.all([database.destroy(), officeDatabase?.destroy()]);
  }
  try {
    await migrate(database);
    if (location.url === undefined) await releaseHolds(database);
    const server = await buildServer({
      ...options,
      ...loaded,
      database,
      site,
      wallet: createWallet(database),
    });
    stop = () => server.close();
    const metricsUrl =
      metricsPort === undefined ? undefined : await server.listenForMetrics(metricsHost, metricsPort);
    let officeUrl: string | undefined;
    if (officePort !== undefined) {
      // A month's report may run for long, and must not take the players' connections.
      if (location.url !== undefined)
        officeDatabase = await openDatabase({
          ...location,
          connections: OFFICE_CONNECTIONS,
          longTimeoutMs: OFFICE_TIMEOUT_MS,
        });
      officeUrl = await server.listenForStaff(
        officeHost,
        officePort,
        await readSite(BUILT_CONSOLE),
        officeDatabase,
      );
    }
    const { context, reload } = server;
    return { context, reload, url: await server.listen(host, port), metricsUrl, officeUrl, close };
  } catch (error) {
    await close();
    throw error;
  }
}
