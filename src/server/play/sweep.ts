import { setTimeout as sleep } from 'node:timers/promises';
import type { House } from '../house.ts';
import type { Database } from '../store/schema.ts';
import { isHeld } from './debits.ts';
import { atDesk, type Desk } from './desk.ts';
import { CANNOT_BE_REPLAYED, playOut, voidRound } from './endings.ts';
import { send } from './payments.ts';
import { openRoundAt } from './rounds.ts';

const BATCH = 50;

/** Does what no request will. Each step checks again under a lock, so any number of servers may sweep. */
export async function sweep(house: House): Promise<void> {
  const { database, now } = house;
  const intents = await database
    .selectFrom('debits')
    .select('accountId')
    .where('state', '=', 'intent')
    .where('heldUntil', '<=', now())
    .limit(BATCH)
    .execute();
  for (const { accountId } of intents) await logged(house, atDesk(house, accountId, isHeld));

  const abandoned = await database
    .selectFrom('rounds')
    .select('accountId')
    .where('phase', '=', 'open')
    .where('playOutAt', '<=', now())
    .orderBy('playOutAt')
    .limit(BATCH)
    .execute();
  for (const { accountId } of abandoned) await logged(house, atDesk(house, accountId, endAbandoned));

  const due = await database
    .selectFrom('payments')
    .select('id')
    .where('paidAt', 'is', null)
    .where('retryAt', '<=', now())
    .where((row) => row.or([row('heldUntil', 'is', null), row('heldUntil', '<=', now())]))
    .orderBy('retryAt')
    .limit(BATCH)
    .execute();
  await Promise.all(due.map(({ id }) => logged(house, send(house, id))));
}

/** Resolves once `stop` has fired and the sweep in hand is over. */
export async function keepSweeping(house: House, everyMs: number, stop: AbortSignal): Promise<void> {
  while (await sleep(everyMs, true, { signal: stop }).catch(() => false)) {
    await logged(house, sweep(house));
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

async function endAbandoned(desk: Desk): Promise<void> {
  const open = await openRoundAt(desk);
  if (!open || open.stored.playOutAt > desk.now() || (await isHeld(desk))) return;
  await (open.play ? playOut(desk, open.stored, open.play) : voidRound(desk, open, CANNOT_BE_REPLAYED));
}

/** One failure must not hold up the rest. The next sweep tries it again. */
async function logged({ log }: House, work: Promise<unknown>): Promise<void> {
  await work.catch((error: unknown) => log.error({ err: error }, 'a sweep failed'));
}
