import { randomUUID } from 'node:crypto';
import type { Debit } from '../store/schema.ts';
import { updateAccount, type Desk } from './desk.ts';
import { owe } from './payments.ts';

/** Every attempt has a new id, so the rollback of one can never undo the next. */
export async function intend(
  desk: Desk,
  intent: Pick<Debit, 'roundId' | 'amount' | 'heldUntil'>,
): Promise<Debit> {
  const { transaction, account, now } = desk;
  await updateAccount(desk, { intents: account.intents + 1 });
  return transaction
    .insertInto('debits')
    .values({ ...intent, id: randomUUID(), accountId: account.id, state: 'intent', createdAt: now() })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export function intentAt({ transaction, account }: Desk): Promise<Debit | undefined> {
  return transaction
    .selectFrom('debits')
    .selectAll()
    .where('accountId', '=', account.id)
    .where('state', '=', 'intent')
    .executeTakeFirst();
}

/** Compare-and-set: false if someone else ended it first, so a late answer cannot deal a refunded bet. */
export async function endIntent(
  desk: Desk,
  intent: Debit,
  state: Exclude<Debit['state'], 'intent'>,
): Promise<boolean> {
  const ended = await desk.transaction
    .updateTable('debits')
    .set({ state })
    .where('id', '=', intent.id)
    .where('state', '=', 'intent')
    .returning('id')
    .executeTakeFirst();
  if (ended && state === 'rolled-back') await owe(desk, 'rollback', intent, intent.amount);
  return ended !== undefined;
}

/** Whether a stake is being taken right now. An intent whose server has gone quiet is rolled back. */
export async function isHeld(desk: Desk): Promise<boolean> {
  const intent = await intentAt(desk);
  if (!intent) return false;
  if (intent.heldUntil > desk.now()) return true;
  await endIntent(desk, intent, 'rolled-back');
  return false;
}

/** The money that a round really took, oldest first. */
export function stakesOf({ transaction }: Desk, roundId: string): Promise<Debit[]> {
  return transaction
    .selectFrom('debits')
    .selectAll()
    .where('roundId', '=', roundId)
    .where('state', '=', 'applied')
    .orderBy('createdAt')
    .execute();
}
