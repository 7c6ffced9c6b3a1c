import { sql } from 'kysely';
import { EVERY_TABLE, type Database } from '../store/schema.ts';

export async function closeTable(database: Database, tableName: string): Promise<void> {
  await database
    .insertInto('closures')
    .values({ tableName, closedAt: sql`now()` })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Opening every table lifts each closure. */
export async function openTable(database: Database, tableName: string): Promise<void> {
  const all = database.deleteFrom('closures');
  await (tableName === EVERY_TABLE ? all : all.where('tableName', '=', tableName)).execute();
}

export async function closedTables(database: Database): Promise<string[]> {
  const closures = await database.selectFrom('closures').select('tableName').orderBy('tableName').execute();
  return closures.map((closure) => closure.tableName);
}

export async function playedTables(database: Database): Promise<string[]> {
  const sessions = await database
    .selectFrom('sessions')
    .select('tableName')
    .distinct()
    .orderBy('tableName')
    .execute();
  return sessions.map(({ tableName }) => tableName);
}
