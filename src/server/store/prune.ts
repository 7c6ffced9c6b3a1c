// Deletes what is no longer needed. Nothing that has moved money, or may have, is ever deleted.
import { sql } from 'kysely';
import type { Database } from './schema.ts';

const BATCH = 1000;
/** Enough for support to answer a complaint, and a bound on what a player with no money can have stored. */
const REFUSED_DEBITS_KEPT = 10;

/**
 * Deletes some of the answers, dead sessions and refused debits from before a time. True if there may be more.
 * A command whose answer has gone is still not carried out twice, since its revision is stale.
 */
export async function prune(database: Database, now: Date, before: Date): Promise<boolean> {
  const conditions = {
    answers: sql`true`,
    sessions: sql`(expires_at is null or expires_at < ${now})`,
    debits: sql`state = 'refused'`,
  };
  let more = false;
  for (const [name, condition] of Object.entries(conditions)) {
    const table = sql.table(name);
    const { numAffectedRows } = await sql`
      delete from ${table} where ctid = any(array(
        select ctid from ${table} where created_at < ${before} and ${condition}
        order by created_at limit ${sql.lit(BATCH)} for update skip locked
      ))`.execute(database);
    more ||= Number(numAffectedRows) === BATCH;
  }
  return more;
}

export async function trimRefusedDebits(database: Database, accountId: number): Promise<void> {
  const older = database
    .selectFrom('debits')
    .select('id')
    .where('accountId', '=', accountId)
    .where('state', '=', 'refused')
    .orderBy('createdAt', 'desc')
    .offset(REFUSED_DEBITS_KEPT)
    .limit(BATCH);
  await database.deleteFrom('debits').where('id', 'in', older).execute();
}
