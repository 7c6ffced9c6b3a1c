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
 * Does some of one wallet's due work. Any number of servers may sweep: a payment is claimed before it is sent,
 * and the rest is committed under the account's version, so only the first to get there finds anything to do.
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
  return timedOut.includes(true) || sent.includes('paid');
}

/** For every wallet at once. True if there may be more. */
export function pruneOld(context: ServerContext): Promise<boolean> {
  return prune(context.database, context.now(), fromNow(context, -context.config.limits.keepDays * DAY_MS));
}

/**
 * Each wallet is swept by itself, so a slow one holds up neither another nor the heartbeat.
 * Resolves once `stop` has fired and the work in hand is over.
 */
export async function keepSweeping(
  main: ServerContext,
  contexts: () => ServerContext[],
  everyMs: number,
  stop: AbortSignal,
): Promise<void> {
  const sweeping = new Map<ServerContext, Promise<void>>();
  async function sweepToEnd(context: ServerContext): Promise<void> {
    while ((await logFailure(context, sweep(context))) && !stop.aborted);
    sweeping.delete(context);
  }
  async function startSweeps(): Promise<void> {
    const due = await walletsWithWorkDue(main);
    for (const context of contexts()) {
      if (due.includes(context.walletName) && !sweeping.has(context))
        sweeping.set(context, sweepToEnd(context));
    }
  }
  async function repeat(work: () => Promise<unknown>): Promise<void> {
    let more: unknown;
    while (await sleep(more ? 0 : everyMs, true, { signal: stop }).catch(() => false)) {
      more = await logFailure(main, work());
    }
  }
  await Promise.all([repeat(startSweeps), repeat(() => pruneOld(main)), repeat(() => main.heartbeat.beat())]);
  await Promise.all(sweeping.values());
}

/** One statement, so that a hundred idle operators cost no more than one. */
async function walletsWithWorkDue({ database, now }: ServerContext): Promise<string[]> {
  const due = sql<number>`any(array(
    select account_id from debits where state = 'intent' and held_until <= ${now()}
    union select account_id from rounds where finished_at is null and play_out_at <= ${now()}
    union select account_id from payments
      where paid_at is null and refusal is distinct from 'conflict' and retry_at <= ${now()}
  ))`;
  const rows = await database
    .selectFrom('accounts')
    .select('wallet')
    .distinct()
    .where('id', '=', due)
    .execute();
  return rows.map(({ wallet }) => wallet);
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
