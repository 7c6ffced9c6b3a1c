// A pool that sends no start-up parameter and keeps no setting in a session, so that it works behind PgBouncer.
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg from 'pg';

/** PostgreSQL gives a statement up by itself, so that abandoned ones do not pile up in it. */
const STATEMENT_TIMEOUT_MS = 6000;
/** How much longer to wait on a connection that has gone silent, as after a failover, on which not even that time-out arrives. */
const SILENCE_MS = 2000;
/** A migration may take long, but one that hangs must not keep other servers from starting. */
const BEGIN = `begin; set local idle_in_transaction_session_timeout = '10s'`;
const GOODBYE_MS = 1000;
const READ_ONLY = '25006';

export interface PoolOptions {
  readonly connections?: number;
  /** For a command, whose statements may run for as long as its user waits. */
  readonly noTimeout?: boolean;
  /** For reports: each statement may run for this long, in a transaction too. */
  readonly longTimeoutMs?: number;
}

export async function postgresPool(url: string, options: PoolOptions): Promise<PostgresPool> {
  const { longTimeoutMs } = options;
  const timeoutMs = longTimeoutMs ?? STATEMENT_TIMEOUT_MS;
  const begin = longTimeoutMs ? `${BEGIN}; set local statement_timeout = ${longTimeoutMs}` : BEGIN;
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: options.connections,
    keepAlive: true,
    connectionTimeoutMillis: 5000,
    query_timeout: longTimeoutMs && longTimeoutMs + SILENCE_MS,
  });
  const open = new Set<pg.PoolClient>();
  /** What has broken one connection has broken the others, and each would fail a request of its own. */
  let suspect = new Set<pg.PoolClient>();
  // A lost connection fails its query, which is reported. Unheard, the event would end the process too.
  pool.on('error', ignore).on('connect', (client) => {
    open.add(client.on('error', ignore).on('end', () => open.delete(client)));
  });
  (await pool.connect()).release();

  function release(client: pg.PoolClient): void {
    client.release(suspect.has(client));
    if (suspect.has(client)) cutSoon([client]);
  }

  async function connect(): Promise<PostgresPoolClient> {
    const client = await pool.connect();
    if (suspect.has(client)) {
      release(client);
      return connect();
    }
    let timed = !options.noTimeout;
    async function query(text: string, values: unknown[]): Promise<unknown> {
      timed &&= text !== 'begin';
      try {
        const results = timed
          ? timedQuery(client, text, values, timeoutMs)
          : client.query(text === 'begin' ? begin : text, values);
        return [await results].flat().at(-1);
      } catch (error) {
        const { code, severity } = error as Partial<pg.DatabaseError>;
        // A connection that was opened on a read-only database stays so. PgBouncer too drops one that is left in a transaction.
        if (code === READ_ONLY) await timedQuery(client, 'begin', [], timeoutMs).catch(ignore);
        if (code === READ_ONLY || severity !== 'ERROR') suspect = new Set(open).add(client);
        throw error;
      }
    }
    // The other form of `query` takes a cursor, which nothing here uses.
    return { query: query as PostgresPoolClient['query'], release: () => release(client) };
  }

  return {
    connect,
    end() {
      cutSoon(open);
      return pool.end();
    },
  };
}

/** The time-outs go just ahead of the statement, in its implicit transaction, so they cost no round trip and end with it. */
function timedQuery(
  client: pg.PoolClient,
  text: string,
  values: unknown[],
  timeoutMs: number,
): Promise<unknown> {
  // It gives no row.
  const setTimeouts = `select where set_config('statement_timeout', '${timeoutMs}', true) = set_config('lock_timeout', '3s', true)`;
  return new Promise((resolve, reject) => {
    const query = new pg.Query(text, values, (error, results) => (error ? reject(error) : resolve(results)));
    const submitStatement = query.submit.bind(query);
    function submit(connection: pg.Connection): void {
      connection.stream.cork();
      connection.parse({ text: setTimeouts, name: '', types: [] }, true);
      connection.bind({}, true);
      connection.execute({}, true);
      submitStatement(connection);
      connection.stream.uncork();
    }
    client.query(
      Object.assign(query, { submit, queryMode: 'extended', query_timeout: timeoutMs + SILENCE_MS }),
    );
  });
}

/** A connection that is being closed waits for an answer, which a silent link never gives. */
function cutSoon(clients: Iterable<pg.PoolClient>): void {
  setTimeout(() => [...clients].forEach(({ connection }) => connection.stream.destroy()), GOODBYE_MS).unref();
}

function ignore(): undefined {
  return undefined;
}
