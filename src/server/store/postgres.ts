import type { PostgresPool } from 'kysely';
import pg from 'pg';

export async function postgresPool(url: string): Promise<PostgresPool> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    keepAlive: true,
    connectionTimeoutMillis: 5000,
    // A server that hangs must not keep a player's account locked against the others.
    idle_in_transaction_session_timeout: 10_000,
  });
  // A lost connection fails its query, which is reported. Unheard, the event would end the process too.
  const ignore = (): void => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  (await pool.connect()).release();
  return pool;
}
