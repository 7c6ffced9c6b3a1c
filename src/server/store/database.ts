import { CamelCasePlugin, Kysely, PostgresDialect, type PostgresPool } from 'kysely';
import { OperatorError } from '../operator-error.ts';
import type { PoolOptions } from './postgres.ts';
import type { Database } from './schema.ts';

/** PostgreSQL at `url`, or PGlite in `folder`, or with neither, PGlite in memory. */
export interface DatabaseLocation extends PoolOptions {
  readonly url?: string | undefined;
  readonly folder?: string | undefined;
}

export function databaseUrlFromEnvironment(): string | undefined {
  const url = process.env.DATABASE_URL;
  return url === '' ? undefined : url;
}

export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  const pool = await poolAt(location).catch((error: unknown) => {
    if (error instanceof OperatorError) throw error;
    // The address is left out, since it may hold a password.
    const what =
      location.url === undefined
        ? `the data folder ${location.folder ?? 'in memory'}`
        : 'the PostgreSQL database';
    throw new OperatorError(`Cannot open ${what}`, error);
  });
  return new Kysely({
    dialect: new PostgresDialect({ pool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
}

async function poolAt({ url, folder, ...options }: DatabaseLocation): Promise<PostgresPool> {
  if (url === undefined) return (await import('./pglite.ts')).pglitePool(folder);
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new OperatorError('The database address must look like postgres://user:password@host:5432/name.');
  }
  return (await import('./postgres.ts')).postgresPool(url, options);
}
