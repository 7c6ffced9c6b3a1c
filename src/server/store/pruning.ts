import { sql } from 'kysely';
import type { Database } from './schema.ts';

const BATCH = 1000;

/**
 * Deletes some of the answers and dead sessions from before a time. True if there may be more.
 * A command whose answer has gone is still not carried out twice, since its revision is stale.
 */
export async function prune(database: Database, now: Date, before: Date): Promise<boolean> {
  const batch = sql`order by created_at limit ${sql.lit(BATCH)} for update skip locked`;
  const answers = await sql`
    delete from answers
    where ctid = any(array(select ctid from answers where created_at < ${before} ${batch}))`.execute(
    database,
  );
  const sessions = await sql`
    delete from sessions
    where ctid = any(array(
      select ctid from sessions where created_at < ${before} and (expires_at is null or expires_at < ${now}) ${batch}
    ))`.execute(database);
  return [answers, sessions].some(({ numAffectedRows }) => Number(numAffectedRows) === BATCH);
}
