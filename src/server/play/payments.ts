import { randomUUID } from 'node:crypto';
import { endOfHold, fromNow, type House } from '../house.ts';
import type { Database, Debit, Payment } from '../store/schema.ts';
import type { Desk } from './desk.ts';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 300_000;

/** Stored with the change that causes it, and sent afterwards: a crash between the two loses nothing. */
export async function owe(
  { transaction, now }: Desk,
  kind: Payment['kind'],
  { id: debitId, accountId, roundId }: Debit,
  amount: number,
): Promise<void> {
  await transaction
    .insertInto('payments')
    .values({ id: randomUUID(), accountId, roundId, debitId, kind, amount, createdAt: now(), retryAt: now() })
    .execute();
}

export function paymentsOwed(database: Database, accountId: number): Promise<Pick<Payment, 'id'>[]> {
  return database
    .selectFrom('payments')
    .select('id')
    .where('accountId', '=', accountId)
    .where('paidAt', 'is', null)
    .execute();
}

/** Sends all that an account is owed, without waiting for its next retry. False if the wallet failed. */
export async function payAccount(house: House, accountId: number): Promise<boolean> {
  const owed = await paymentsOwed(house.database, accountId);
  const results = await Promise.all(owed.map(({ id }) => send(house, id)));
  return !results.includes('failed');
}

/** Sends a payment unless another caller is sending it. Its id never changes, so a repeat is harmless. */
export async function send(house: House, id: string): Promise<'paid' | 'failed' | 'not-ours'> {
  const { database, wallet, now, log } = house;
  const claimed = await database
    .updateTable('payments')
    .from('accounts')
    .set((row) => ({ heldUntil: endOfHold(house), attempts: row('attempts', '+', 1) }))
    .whereRef('accounts.id', '=', 'payments.accountId')
    .where('payments.id', '=', id)
    .where('paidAt', 'is', null)
    .where((row) => row.or([row('heldUntil', 'is', null), row('heldUntil', '<=', now())]))
    .returning(['kind', 'attempts', 'player', 'currency', 'roundId', 'debitId', 'amount'])
    .executeTakeFirst();
  if (!claimed) return 'not-ours';

  const { kind, attempts, ...payment } = claimed;
  const update = database.updateTable('payments').where('id', '=', id);
  try {
    await wallet[kind]({ id, ...payment });
  } catch (error) {
    log.warn({ err: error, payment: id, kind, attempts }, 'a payment failed, and will be sent again');
    const wait = Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), LONGEST_RETRY_MS);
    await update.set({ heldUntil: null, retryAt: fromNow(house, wait) }).execute();
    return 'failed';
  }
  await update.set({ heldUntil: null, paidAt: now() }).execute();
  return 'paid';
}
