// A sitting outlasts a reload, a new token and a change of device. Only the idle period ends it.
import { sql, type RawBuilder, type Selectable } from 'kysely';
import type { JurisdictionSwitches } from '../../config/jurisdiction.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import type { ServerContext } from '../context.ts';
import type { Database, Tables } from '../store/schema.ts';
import type { AccountSnapshot } from '../store/snapshot.ts';
import { shownAmount } from '../wallets/wallet.ts';
import type { PlayerSession } from './tokens.ts';

type Sitting = Selectable<Tables['sittings']>;

/** It is kept at every table, or a visit to one that shows no sitting would pass for the end of a long one. */
export async function continueSitting(
  context: ServerContext,
  { periods }: PlayerSession,
  { account, round }: AccountSnapshot,
  { realityChecked, realityCheckMinutes }: SessionRequest,
): Promise<Sitting> {
  const { database } = context;
  const now = context.now();

  const last = await database
    .selectFrom('rounds')
    .select(['startedAt', 'finishedAt', 'endedBy'])
    .where('accountId', '=', account.id)
    .orderBy('revision', 'desc')
    .limit(1)
    .executeTakeFirst();
  const earlier = await database
    .selectFrom('sittings')
    .select(['accountId', 'firstRevision', 'beganAt', 'checkedAt', 'seenAt'])
    .where('accountId', '=', account.id)
    .executeTakeFirst();
  const lastMoveAt = round && new Date(round.playOutAt.getTime() - periods.unfinishedHours * 3_600_000);
  const lastActivity = [
    earlier?.seenAt,
    last?.startedAt,
    lastMoveAt,
    last?.endedBy === 'player' && last.finishedAt,
  ];
  const continues =
    earlier &&
    lastActivity.some((time) => time && now.getTime() - time.getTime() < periods.idleMinutes * 60_000);
  // An unfinished round counts in the sitting that finishes it.
  const firstRevision = round?.revision ?? account.revision;
  const sitting = {
    ...(continues ? earlier : { accountId: account.id, firstRevision, beganAt: now, checkedAt: now }),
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
  if (realityCheckMinutes !== undefined) {
    await database
      .insertInto('realityChecks')
      .values({ accountId: account.id, minutes: realityCheckMinutes })
      .onConflict((conflict) => conflict.column('accountId').doUpdateSet({ minutes: realityCheckMinutes }))
      .execute();
  }
  return sitting;
}

/** The sitting as a session gives it, with what the switches ask for. */
export async function describeSitting(
  { database, now }: ServerContext,
  { realityCheckChoice, realityCheckMinutes, sittingTotals }: JurisdictionSwitches,
  snapshot: AccountSnapshot,
  sitting: Sitting,
): Promise<NonNullable<Session['sitting']>> {
  const { account, round } = snapshot;
  const total = (amount: RawBuilder<unknown>): RawBuilder<number> => sql`coalesce(sum(${amount}), 0)::bigint`;
  const { staked, won, lost, chosenMinutes } = await database
    .selectFrom('rounds')
    .select([
      total(sql`staked`).as('staked'),
      total(sql`greatest(returned - staked, 0)`).as('won'),
      total(sql`greatest(staked - returned, 0)`).as('lost'),
      sql<number | null>`(select minutes from reality_checks where account_id = ${account.id})`.as(
        'chosenMinutes',
      ),
    ])
    .where('accountId', '=', account.id)
    .where('phase', '=', 'settled')
    .where('revision', '>=', sitting.firstRevision)
    // Only those that had finished when the account was read, so that the answer agrees with itself.
    .where('revision', '<', round?.revision ?? account.revision)
    .executeTakeFirstOrThrow();
  const at = now().getTime();
  return {
    playedMs: Math.max(0, at - sitting.beganAt.getTime()),
    sinceCheckMs: Math.max(0, at - sitting.checkedAt.getTime()),
    net: won - lost,
    ...(realityCheckChoice &&
      chosenMinutes !== null && { checkMinutes: Math.min(chosenMinutes, realityCheckMinutes) }),
    ...(sittingTotals && {
      totals: { openingBalance: await keepOpeningBalance(database, snapshot, sitting), staked, won, lost },
    }),
  };
}

/**
 * Stored when it is first asked for, so that a deposit does not change it. If the sitting began at a table that
 * shows no totals, it is the balance before the first round.
 */
async function keepOpeningBalance(
  database: Database,
  { account, round }: AccountSnapshot,
  { accountId, beganAt, firstRevision }: Sitting,
): Promise<number> {
  const beforeFirstRound = database
    .selectFrom('rounds')
    .select('balanceBefore')
    .where('accountId', '=', accountId)
    .where('revision', '>=', firstRevision)
    .where('revision', '<', round?.revision ?? account.revision)
    .orderBy('revision')
    .limit(1);
  const { balance } = await database
    .insertInto('openingBalances')
    .values({
      accountId,
      beganAt,
      balance: sql`coalesce(${beforeFirstRound}, ${account.balance + (round?.staked ?? 0)})`,
    })
    .onConflict((conflict) =>
      conflict.column('accountId').doUpdateSet({
        beganAt,
        balance: sql`case opening_balances.began_at when excluded.began_at then opening_balances.balance else excluded.balance end`,
      }),
    )
    .returning('balance')
    .executeTakeFirstOrThrow();
  return shownAmount(balance);
}
