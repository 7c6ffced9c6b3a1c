import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg from 'pg';

/** A connection that has gone silent, as after a failover, would otherwise hold its statement for many minutes. */
const QUERY_TIMEOUT_MS = 10_000;

export interface PoolOptions {
  readonly connections?: number;
  /** For reports, whose statements may run for long. */
  readonly noTimeout?: boolean;
}

export async function postgresPool(
  url: string,
  { connections, noTimeout }: PoolOptions,
): Promise<PostgresPool> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: connections,
    keepAlive: true,
    connectionTimeoutMillis: 5000,
    // A server that hangs in a migration must not keep the others from starting.
    idle_in_transaction_session_timeout: 10_000,
  });
  // A lost connection fails its query, which is reported. Unheard, the event would end the process too.
  const ignore = (): void => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  (await pool.connect()).release();
  return noTimeout ? pool : withTimeouts(pool);
}

/** A connection whose statement has timed out is still busy with it, so it is closed and not used again. */
function withTimeouts(pool: pg.Pool): PostgresPool {
  return {
    async connect() {
      const client = await pool.connect();
      let lost = false;
      async function query(text: string, values: unknown[]): Promise<unknown> {
        // A migration's statements have no parameters, and may rightly take long.
        try {
          return await client.query({
            text,
            values,
            ...(values.length > 0 && { query_timeout: QUERY_TIMEOUT_MS }),
          });
        } catch (error) {
          lost ||= !(error instanceof pg.DatabaseError);
          throw error;
        }
      }
      // The other form of `query` takes a cursor, which nothing here uses.
      return { query: query as PostgresPoolClient['query'], release: () => client.release(lost) };
    },
    end: () => pool.end(),
  };
}
