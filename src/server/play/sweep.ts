// The background work of a server: time-outs, payments that are due, and deleting what is no longer needed.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { fromNow, type ServerContext } from '../context.ts';
import { claimPayments, sendPayment } from '../money/outbox.ts';
import { commit, loadAccount } from '../store/accounts.ts';
import type { Database } from '../store/schema.ts';
import { decideTimeouts } from './settlement.ts';

const BATCH = 50;
const PRUNE_BATCH = 1000;
const DAY_MS = 86_400_000;

/**
 * Any number of servers may sweep: a payment is claimed before it is sent, and the rest is committed under
 * the account's version, so only the first to get there finds anything to do.
 * True if it moved something on, so that more may be ready.
 */
export async function sweep(context: ServerContext): Promise<boolean> {
  const { database, now, walletName } = context;
  const accounts = database
    .selectFrom('accounts')
    .select('accounts.id')
    .where('wallet', '=', walletName)
    .limit(BATCH);
  const overdue = await accounts
    .innerJoin('debits', 'debits.accountId', 'accounts.id')
    .where('state', '=', 'intent')
    .where('heldUntil', '<=', now())
    .orderBy('heldUntil')
    .execute();
  const abandoned = await accounts
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .where('finishedAt', 'is', null)
    .where('playOutAt', '<=', now())
    .orderBy('playOutAt')
    .execute();
  const timedOut: (boolean | undefined)[] = [];
  // Each server starts at a random place, so that those that found the same accounts share them out.
  for (const { id } of rotated([...overdue, ...abandoned])) {
    timedOut.push(await logFailure(context, applyTimeouts(context, id)));
  }

  const due = await claimPayments(context, { limit: BATCH });
  const sent = await Promise.all(due.map((payment) => logFailure(context, sendPayment(context, payment))));
  const pruned = await prune(database, now(), fromNow(context, -context.config.limits.keepDays * DAY_MS));
  return timedOut.includes(true) || sent.includes('paid') || pruned;
}

/** Resolves once `stop` has fired and the sweep in hand is over. */
export async function keepSweeping(
  context: ServerContext,
  everyMs: number,
  stop: AbortSignal,
): Promise<void> {
  let more: boolean | undefined;
  while (await sleep(more ? 0 : everyMs, true, { signal: stop }).catch(() => false)) {
    more = await logFailure(context, sweep(context));
  }
}

/** For a server that knows it is the only one: whoever held these is dead, so there is no need to wait. */
export async function releaseHolds(database: Database): Promise<void> {
  await database
    .updateTable('debits')
    .set({ heldUntil: new Date(0) })
    .where('state', '=', 'intent')
    .execute();
  await database.updateTable('payments').set({ heldUntil: null }).where('paidAt', 'is', null).execute();
}

/** False if another server had already done it. */
async function applyTimeouts(context: ServerContext, accountId: number): Promise<boolean> {
  const { writes } = await commit(context, await loadAccount(context, accountId), (snapshot) =>
    decideTimeouts(snapshot, context.shuffle, context.now()),
  );
  return writes !== undefined;
}

/**
 * Deletes some of the answers and dead sessions from before a time. True if there may be more.
 * A command whose answer has gone is still not carried out twice, since its revision is stale.
 */
async function prune(database: Database, now: Date, before: Date): Promise<boolean> {
  const batch = sql`order by created_at limit ${sql.lit(PRUNE_BATCH)} for update skip locked`;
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
  return [answers, sessions].some(({ numAffectedRows }) => Number(numAffectedRows) === PRUNE_BATCH);
}

function rotated<Item>(items: Item[]): Item[] {
  const first = Math.floor(Math.random() * items.length);
  return [...items.slice(first), ...items.slice(0, first)];
}

/** One failure must not hold up the rest. The next sweep tries it again. */
function logFailure<Result>({ log }: ServerContext, work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    log.error({ err: error }, 'a sweep failed');
    return undefined;
  });
}
