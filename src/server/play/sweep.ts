import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { fromNow, type ServerContext } from '../context.ts';
import { prune } from '../store/pruning.ts';
import type { Database } from '../store/schema.ts';
import { isHeld } from './debits.ts';
import { Desk } from './desk.ts';
import { CANNOT_BE_REPLAYED, playOut, voidRound } from './endings.ts';
import { claimPayments, send } from './payments.ts';
import { openRoundAt } from './rounds.ts';

const BATCH = 50;
const DAY_MS = 86_400_000;

/**
 * Does what no request will. Any number of servers may sweep: a payment is claimed before it is sent, and
 * the rest is committed at a desk, where only the first to get there finds anything to do.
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
    .where('state', '=', sql.lit('intent'))
    .where('heldUntil', '<=', now())
    .orderBy('heldUntil')
    .execute();
  const abandoned = await accounts
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .where('finishedAt', 'is', null)
    .where('playOutAt', '<=', now())
    .orderBy('playOutAt')
    .execute();
  const tidied: (boolean | undefined)[] = [];
  // From a place of its own, so that servers that found the same accounts share them out.
  for (const { id } of rotated([...overdue, ...abandoned]))
    tidied.push(await logged(context, tidy(context, id)));

  const claims = await claimPayments(context, { most: BATCH });
  const sent = await Promise.all(claims.map((claim) => logged(context, send(context, claim))));
  const pruned = await prune(database, now(), fromNow(context, -context.config.limits.keepDays * DAY_MS));
  return tidied.includes(true) || sent.includes('paid') || pruned;
}

/** Resolves once `stop` has fired and the sweep in hand is over. */
export async function keepSweeping(
  context: ServerContext,
  everyMs: number,
  stop: AbortSignal,
): Promise<void> {
  let more: boolean | undefined;
  while (await sleep(more ? 0 : everyMs, true, { signal: stop }).catch(() => false)) {
    more = await logged(context, sweep(context));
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

/** Rolls back an overdue intent, and ends an abandoned round. False if neither was still there. */
async function tidy(context: ServerContext, accountId: number): Promise<boolean> {
  const desk = await Desk.of(context, accountId);
  return desk.commit(() => {
    const open = isHeld(desk) ? undefined : openRoundAt(desk);
    if (open && open.stored.playOutAt <= desk.now()) {
      if (open.play) playOut(desk, open.stored, open.play);
      else voidRound(desk, open, CANNOT_BE_REPLAYED);
    }
    return desk.hasChanges;
  });
}

function rotated<Item>(items: Item[]): Item[] {
  const first = Math.floor(Math.random() * items.length);
  return [...items.slice(first), ...items.slice(0, first)];
}

/** One failure must not hold up the rest. The next sweep tries it again. */
function logged<Result>({ log }: ServerContext, work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    log.error({ err: error }, 'a sweep failed');
    return undefined;
  });
}
