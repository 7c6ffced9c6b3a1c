// The background work of a server: time-outs, payments that are due, and deleting what is no longer needed.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { fromNow, type ServerContext } from '../context.ts';
import { claimPayments, sendPayment } from '../money/outbox.ts';
import { commit, loadAccount } from '../store/accounts.ts';
import { prune } from '../store/prune.ts';
import type { Database } from '../store/schema.ts';
import { decideTimeouts } from './settlement.ts';

const BATCH = 50;
const DAY_MS = 86_400_000;

/**
 * Any number of servers may sweep: a payment is claimed before it is sent, and the rest is committed under
 * the account's version, so only the first to get there finds anything to do.
 * True if it moved something on, so that more may be ready.
 */
export async function sweep(context: ServerContext): Promise<boolean> {
  const { database, now, walletName } = context;
  // At random, so that servers share the work out, and rounds that this version cannot read hide no others.
  const accounts = database
    .selectFrom('accounts')
    .select('accounts.id')
    .where('wallet', '=', walletName)
    .orderBy(sql`random()`)
    .limit(BATCH);
  const overdue = await accounts
    .innerJoin('debits', 'debits.accountId', 'accounts.id')
    .where('state', '=', 'intent')
    .where('heldUntil', '<=', now())
    .execute();
  const abandoned = await accounts
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .where('finishedAt', 'is', null)
    .where('playOutAt', '<=', now())
    .execute();
  const timedOut: (boolean | undefined)[] = [];
  for (const { id } of [...overdue, ...abandoned])
    timedOut.push(await logFailure(context, applyTimeouts(context, id)));

  const due = await claimPayments(context, { limit: BATCH });
  const sent = await Promise.all(due.map((payment) => logFailure(context, sendPayment(context, payment))));
  const pruned = await prune(database, now(), fromNow(context, -context.config.limits.keepDays * DAY_MS));
  return timedOut.includes(true) || sent.includes('paid') || pruned;
}

/** Resolves once `stop` has fired and the work in hand is over. The heartbeat does not wait for a slow wallet. */
export async function keepSweeping(
  context: ServerContext,
  everyMs: number,
  stop: AbortSignal,
): Promise<void> {
  async function repeat(work: () => Promise<unknown>): Promise<void> {
    let more: unknown;
    while (await sleep(more ? 0 : everyMs, true, { signal: stop }).catch(() => false)) {
      more = await logFailure(context, work());
    }
  }
  await Promise.all([repeat(() => sweep(context)), repeat(() => context.heartbeat.beat())]);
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

/** One failure must not hold up the rest. The next sweep tries it again. */
function logFailure<Result>({ log }: ServerContext, work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    log.error({ err: error }, 'a sweep failed');
    return undefined;
  });
}
