import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { sql } from 'kysely';
import pg from 'pg';
import { openDatabase } from '../../../src/server/store/database.ts';
import { migrate } from '../../../src/server/store/migrations.ts';
import { NO_POSTGRES, startPostgres } from './postgres.ts';

const MIGRATED = 'migrated';
const BASELINE_WASM = fileURLToPath(new URL('baseline-wasm.cjs', import.meta.url));

// The replica role turns foreign keys off, so the order of the tables does not matter.
const DELETE_EVERY_ROW = sql`
  do $$ declare target text; begin
    set local session_replication_role = replica;
    for target in select tablename from pg_tables where schemaname = 'public' and tablename !~ '^kysely' loop
      execute format('delete from %I', target);
    end loop;
  end $$`;

/** The global set-up of Vitest and of Playwright: one PostgreSQL for the run, which workers find by a variable. */
export default async function startSharedPostgres() {
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(BASELINE_WASM)}`;
  if (NO_POSTGRES) return undefined;
  const postgres = await startPostgres();
  process.env.TEST_POSTGRES_URL = postgres.url;
  await execute(`create database ${MIGRATED}`);
  const template = await openDatabase({ url: urlOf(MIGRATED) });
  await migrate(template);
  await template.destroy();
  return postgres.close;
}

/** A new database on the run's PostgreSQL. Unless `migrated`, it has no tables. */
export async function createDatabase({ migrated = true } = {}) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await execute(`create database ${name} template ${migrated ? MIGRATED : 'template0'}`);
  return { url: urlOf(name), drop: () => execute(`drop database ${name} with (force)`) };
}

/** Opens a new database: on the run's PostgreSQL where there is one, because PGlite takes seconds to start. */
export async function openTestDatabase({ pglite = NO_POSTGRES } = {}) {
  const created = pglite ? undefined : await createDatabase();
  const database = await openDatabase({ url: created?.url });
  await migrate(database);
  return {
    database,
    url: created?.url,
    /** Far quicker than a new database for each test. */
    empty: () => DELETE_EVERY_ROW.execute(database),
    async close() {
      await database.destroy();
      await created?.drop();
    },
  };
}

const urlOf = (name) => new URL(name, process.env.TEST_POSTGRES_URL).href;

async function execute(statement) {
  const client = new pg.Client(process.env.TEST_POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
