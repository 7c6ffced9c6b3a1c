import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { warningsAbout } from '../config/hub88.ts';
import type { Config } from '../config/page.ts';
import { refuse } from '../engine/errors.ts';
import { mainGameKey } from '../engine/rules.ts';
import { provenShoe } from '../fairness/shuffle.ts';
import { checkReturns, pageConfig, type Addresses, type ServerConfig } from './config.ts';
import { BUILT_CONSOLE, createConsole, type ConsoleApp } from './console/app.ts';
import { newSecret, type ServerContext } from './context.ts';
import { announceDemo, bearerToken, demoRoutes, limitRates, playerRoutes } from './http/routes.ts';
import { createApp, gracefulClose, recordRequests, type LogStream } from './http/app.ts';
import { sendReply } from './http/replies.ts';
import { siteRoutes } from './site/routes.ts';
import { hub88Routes } from './wallets/hub88/routes.ts';
import type { Hub88Keys } from './wallets/hub88/signature.ts';
import { Metrics, metricsApp } from './backoffice/metrics.ts';
import { Integrity, type Build } from './integrity.ts';
import { keepFixedSettings, loadConfig, type LoadedConfig } from './loaded-config.ts';
import { warningsAboutOperators } from './operator-config.ts';
import { OperatorError } from './operator-error.ts';
import { Operators } from './operators.ts';
import { isKnownToken, operatorOfToken } from './play/tokens.ts';
import { keepSweeping, releaseHolds } from './play/sweep.ts';
import { ServerAudit, type WalletFlags } from './server-audit.ts';
import { BUILT_SITE, readSite, siteWithConfig, type Site } from './site/files.ts';
import { launchRoute } from './wallets/http/launch-route.ts';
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

  let running = config;
  let reloading = Promise.resolve(true);
  async function reload(read: () => Promise<ServerConfig>): Promise<boolean> {
    try {
      const { config: next, needRestart } = keepFixedSettings(running, await read());
      checkReturns({ tables: tablesWithNewRules(running, next) });
      await apply(await loadConfig(next, parts.walletName, parts.configFolder));
      const removed = Object.keys(running.operators).filter((id) => !Object.hasOwn(next.operators, id));
      running = next;
      if (removed.length > 0)
        app.log.warn({ operators: removed }, 'these operators are no longer served, nor are their players');
      if (needRestart.length > 0)
        app.log.warn({ settings: needRestart }, 'these settings keep their old values until a restart');
      app.log.info({ operators: Object.keys(next.operators) }, 'reloaded the configuration');
      return true;
    } catch (error) {
      const cause = error instanceof OperatorError ? { reason: error.message } : { err: error };
      app.log.error(cause, 'the reload failed, and the old configuration stays');
      return false;
    }
  }

  /** Only a configured id, since it becomes a label and the key of a counter. */
  function operatorOf(request: FastifyRequest): string | undefined {
    const launching = (request.params as { id?: string } | undefined)?.id;
    const id = launching ?? operatorOfToken(bearerToken(request) ?? '');
    return id !== undefined && operators.named(id) ? id : undefined;
  }
  recordRequests(app, metrics, operatorOf);

  if (demo) announceDemo(app);
  siteRoutes(app, site, {
    publicConfig: () => publicPage,
    async configOfToken(token) {
      const own = operators.contextOfToken(token);
      return own?.operator !== undefined && (await isKnownToken(own, token))
        ? pageConfig(own.config, demo)
        : undefined;
    },
  });
  app.get('/healthz', async (_request, reply) =>
    sendReply(
      reply,
      (await heartbeat.canCommit())
        ? { status: 'ok' }
        : refuse('unavailable', 'The database is not committing.'),
    ),
  );
  await app.register(async (limited) => {
    await limitRates(limited, () => context.config.limits, operatorOf);
    if (demo) demoRoutes(limited, context);
    await limited.register((players, _options, done) => {
      playerRoutes(players, operators.contextOfToken);
      done();
    });
  });
  // Outside the rate limits, since every launch comes from one address.
  await app.register((launches, _options, done) => {
    launchRoute(launches, operators.named);
    done();
  });
  if (hub88Keys) {
    await app.register((aggregator, _options, done) => {
      hub88Routes(aggregator, context, hub88Keys);
      done();
    });
  }

  const stop = new AbortController();
  let sweeping: Promise<void> | undefined;
  let checking: Promise<void> | undefined;
  let metricsServer: FastifyInstance | undefined;
  let office: ConsoleApp | undefined;
  return {
    context,
    contexts,
    // One at a time, so that an earlier file never replaces a later one.
    reload: (read) => (reloading = reloading.then(() => reload(read))),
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
        config: () => running,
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
        reloading,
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

/** Working out a return holds up every request, so a reload does it only where it must. */
function tablesWithNewRules(running: ServerConfig, next: ServerConfig): ServerConfig['tables'] {
  const known = new Set(Object.values(running.tables).map(({ rules }) => mainGameKey(rules)));
  return Object.fromEntries(
    Object.entries(next.tables).filter(([, { rules }]) => !known.has(mainGameKey(rules))),
  );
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
