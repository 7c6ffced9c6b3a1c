import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg from 'pg';

// Play finds every row by an index. A plan that is kept must not be one that suited a table while it was small.
const PLANNING = `
  set plan_cache_mode = force_generic_plan;
  set enable_seqscan = off; set enable_bitmapscan = off; set enable_sort = off;
  set enable_hashjoin = off; set enable_mergejoin = off; set jit = off`;

/** A connection that has gone silent, as after a failover, would otherwise hold its statement for many minutes. */
const PATIENCE_MS = 10_000;

export interface PoolOptions {
  readonly connections?: number;
  /** For reports, which read much and run once, and are best planned afresh. */
  readonly inBulk?: boolean;
}

export async function postgresPool(url: string, { connections, inBulk }: PoolOptions): Promise<PostgresPool> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: connections,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, whatever its typings say
    onConnect: (client) => client.query(inBulk ? 'set plan_cache_mode = force_custom_plan' : PLANNING),
    keepAlive: true,
    connectionTimeoutMillis: 5000,
    // A server that hangs in a migration must not keep the others from starting.
    idle_in_transaction_session_timeout: 10_000,
  });
  // A lost connection fails its query, which is reported. Unheard, the event would end the process too.
  const ignore = (): void => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  (await pool.connect()).release();
  return preparing(pool, inBulk ? undefined : PATIENCE_MS);
}

/** Names every statement that has parameters, so that a connection plans it once. Planning costs more than running. */
function preparing(pool: pg.Pool, patienceMs: number | undefined): PostgresPool {
  const names = new Map<string, string>();
  function nameOf(text: string): string {
    const name = names.get(text) ?? `s${names.size}`;
    names.set(text, name);
    return name;
  }
  return {
    async connect() {
      const client = await pool.connect();
      let lost = false;
      function query(text: string, values: unknown[]): Promise<unknown> {
        const prepared = values.length > 0 && { name: nameOf(text), query_timeout: patienceMs };
        return client.query({ text, values, ...prepared }).catch((error: unknown) => {
          lost ||= !(error instanceof pg.DatabaseError);
          throw error;
        });
      }
      // The other form of `query` takes a cursor, which nothing here uses.
      return { query: query as unknown as PostgresPoolClient['query'], release: () => client.release(lost) };
    },
    end: () => pool.end(),
  };
}
