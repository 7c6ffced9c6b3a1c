import type { Database } from '../store/schema.ts';

export const EVERY_TABLE = '*';

export async function closeTable(database: Database, tableName: string): Promise<void> {
  await database
    .insertInto('closures')
    .values({ tableName, closedAt: new Date() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Opening every table lifts each closure. Gives the names that are still closed. */
export async function openTable(database: Database, tableName: string): Promise<string[]> {
  const all = database.deleteFrom('closures');
  await (tableName === EVERY_TABLE ? all : all.where('tableName', '=', tableName)).execute();
  const left = await database.selectFrom('closures').select('tableName').orderBy('tableName').execute();
  return left.map((closure) => closure.tableName);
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
