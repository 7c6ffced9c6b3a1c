import { sql } from 'kysely';
import { showsSitting } from '../../config/jurisdiction.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import type { Database } from '../store/schema.ts';
import type { Seat } from './tokens.ts';

/** A sitting outlasts a reload, a new token and a change of device. Only the idle period ends it. */
export async function sittingAt(
  database: Database,
  { desk, table, periods }: Seat,
  { realityChecked }: SessionRequest,
): Promise<Pick<Session, 'sitting'>> {
  const { account, holdings } = desk;
  const now = desk.now();
  const since = (time: Date): number => Math.max(0, now.getTime() - time.getTime());

  const last = await database
    .selectFrom('rounds')
    .select(['startedAt', 'finishedAt', 'endedBy'])
    .where('accountId', '=', account.id)
    .orderBy('revision', 'desc')
    .limit(1)
    .executeTakeFirst();
  const earlier = await database
    .selectFrom('sittings')
    .selectAll()
    .where('accountId', '=', account.id)
    .executeTakeFirst();
  const signsOfLife = [earlier?.seenAt, last?.startedAt, last?.endedBy === 'player' && last.finishedAt];
  const going = earlier && signsOfLife.some((time) => time && since(time) < periods.idleMinutes * 60_000);
  // An unfinished round counts in the sitting that finishes it.
  const firstRevision = holdings.round?.revision ?? account.revision;
  const sitting = {
    ...(going ? earlier : { accountId: account.id, firstRevision, beganAt: now, checkedAt: now }),
    ...(realityChecked && { checkedAt: now }),
    seenAt: now,
  };
  await database
    .insertInto('sittings')
    .values(sitting)
    .onConflict((conflict) =>
      // Another page may have had its reality check since the read.
      conflict
        .column('accountId')
        .doUpdateSet({ ...sitting, checkedAt: sql`greatest(sittings.checked_at, excluded.checked_at)` }),
    )
    .execute();

  // Kept at every table, or a visit to one that shows no sitting would pass for the end of a long one.
  if (!showsSitting(table.jurisdiction)) return {};
  const { net } = await database
    .selectFrom('rounds')
    .select(sql<number>`coalesce(sum(returned - staked), 0)::bigint`.as('net'))
    .where('accountId', '=', account.id)
    .where('revision', '>=', sitting.firstRevision)
    // Only those that had finished when the account was read, so that the answer agrees with itself.
    .where('revision', '<', holdings.round?.revision ?? account.revision)
    .executeTakeFirstOrThrow();
  return { sitting: { playedMs: since(sitting.beganAt), sinceCheckMs: since(sitting.checkedAt), net } };
}
