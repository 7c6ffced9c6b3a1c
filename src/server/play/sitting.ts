import { sql } from 'kysely';
import { keepsSitting } from '../../protocol/jurisdiction.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import type { Desk } from './desk.ts';
import { newestRound } from './door.ts';
import type { Seat } from './tokens.ts';

/** A sitting outlasts a reload, a new token and a change of device. Only the idle period ends it. */
export async function sittingAt(
  desk: Desk,
  { table, periods }: Seat,
  { realityChecked }: SessionRequest,
): Promise<Pick<Session, 'sitting'>> {
  if (!keepsSitting(table.jurisdiction)) return {};
  const { transaction, account } = desk;
  const now = desk.now();
  const since = (time: Date): number => Math.max(0, now.getTime() - time.getTime());

  const last = await newestRound(desk);
  const earlier = await transaction
    .selectFrom('sittings')
    .selectAll()
    .where('accountId', '=', account.id)
    .executeTakeFirst();
  const signsOfLife = [earlier?.seenAt, last?.startedAt, last?.endedBy === 'player' && last.finishedAt];
  const going = earlier && signsOfLife.some((time) => time && since(time) < periods.idleMinutes * 60_000);
  // An unfinished round counts in the sitting that finishes it.
  const firstRevision = last && !last.finishedAt ? last.revision : account.revision;
  const sitting = {
    ...(going ? earlier : { accountId: account.id, firstRevision, beganAt: now, checkedAt: now }),
    ...(realityChecked && { checkedAt: now }),
    seenAt: now,
  };
  await transaction
    .insertInto('sittings')
    .values(sitting)
    .onConflict((conflict) => conflict.column('accountId').doUpdateSet(sitting))
    .execute();

  const { net } = await transaction
    .selectFrom('rounds')
    .select(sql<number>`coalesce(sum(returned - staked), 0)::bigint`.as('net'))
    .where('accountId', '=', account.id)
    .where('revision', '>=', sitting.firstRevision)
    .where('phase', '!=', 'open')
    .executeTakeFirstOrThrow();
  return { sitting: { playedMs: since(sitting.beganAt), sinceCheckMs: since(sitting.checkedAt), net } };
}
