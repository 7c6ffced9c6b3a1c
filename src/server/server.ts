import { randomBytes } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import { sql } from 'kysely';
import { provenShoe } from '../protocol/fairness.ts';
import { pageConfigOf } from './config.ts';
import type { House } from './house.ts';
import { playerRoutes } from './http/api.ts';
import { createApp, type LogStream } from './http/app.ts';
import { demoRoutes } from './http/demo-routes.ts';
import { drainOnClose } from './http/drain.ts';
import { limitRates } from './http/rate-limits.ts';
import { answer } from './http/refusals.ts';
import { siteRoutes } from './http/site.ts';
import { OperatorError } from './operator-error.ts';
import { keepSweeping } from './play/sweep.ts';
import type { Site } from './site.ts';
import { withDeadline } from './wallet/wallet.ts';

export interface Parts
  extends
    Pick<House, 'config' | 'database' | 'wallet'>,
    Partial<Pick<House, 'now' | 'newSecret' | 'shuffle'>> {
  readonly demo?: boolean;
  readonly site?: Site;
  readonly logTo?: LogStream;
  readonly sweepEveryMs?: number;
}

export interface Server {
  readonly house: House;
  /** Starts serving and sweeping, and gives the address. */
  listen(host: string, port: number): Promise<string>;
  /** Finishes the work in hand. The database stays open, for whoever opened it to close. */
  close(): Promise<void>;
}

/** The one place where the server's parts are wired together. The database must be migrated. */
export async function buildServer(parts: Parts): Promise<Server> {
  const { config, database, demo = false, site = new Map(), sweepEveryMs = 1000 } = parts;
  const app = await createApp(config, parts.logTo ?? process.stderr);
  const drain = drainOnClose(app);
  const house: House = {
    config,
    database,
    wallet: withDeadline(parts.wallet, config.limits.walletTimeoutMs),
    now: parts.now ?? (() => new Date()),
    newSecret: parts.newSecret ?? (() => randomBytes(32).toString('hex')),
    shuffle: parts.shuffle ?? provenShoe,
    log: app.log,
  };

  siteRoutes(app, site, pageConfigOf(config, demo));
  app.get('/healthz', async (_request, reply) => {
    await sql`select 1`.execute(database);
    return answer(reply, { status: 'ok' });
  });
  await app.register(async (limited) => {
    await limitRates(limited, config.limits);
    if (demo) demoRoutes(limited, house);
    await limited.register((players, _options, done) => {
      playerRoutes(players, house);
      done();
    });
  });

  const stop = new AbortController();
  let sweeping: Promise<void> | undefined;
  return {
    house,
    async listen(host, port) {
      await app.listen({ host, port }).catch((error: unknown) => {
        throw new OperatorError(
          `Cannot listen on ${host}:${port}. Try another --host or --port. The cause`,
          error,
        );
      });
      sweeping = keepSweeping(house, sweepEveryMs, stop.signal);
      return `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
    },
    async close() {
      stop.abort();
      await Promise.all([drain(), sweeping]);
    },
  };
}
