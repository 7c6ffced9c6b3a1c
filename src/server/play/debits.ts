import { randomUUID } from 'node:crypto';
import type { Debit } from '../store/schema.ts';
import type { Desk } from './desk.ts';
import { owe } from './owed.ts';

/** Every attempt has a new id, so the rollback of one can never undo the next. */
export function intend(
  desk: Desk,
  asked: Pick<Debit, 'roundId' | 'amount' | 'heldUntil' | 'walletToken'>,
): Debit {
  const intent: Debit = {
    ...asked,
    id: randomUUID(),
    accountId: desk.account.id,
    state: 'intent',
    createdAt: desk.now(),
  };
  desk.changes.newDebits.push(intent);
  desk.holdings.intent = intent;
  return intent;
}

/** False if someone else ended it first, so a late answer cannot deal a refunded bet. */
export function endIntent(desk: Desk, intent: Debit, state: Exclude<Debit['state'], 'intent'>): boolean {
  const { holdings } = desk;
  if (holdings.intent?.id !== intent.id) return false;
  desk.changes.endedDebits.push({ id: intent.id, accountId: intent.accountId, state });
  holdings.intent = undefined;
  const debit = { ...intent, state };
  if (state === 'applied') holdings.stakes.push(debit);
  // With no unfinished round it was an opening bet, and the next attempt will be another round.
  if (state === 'rolled-back') owe(desk, debit, { kind: 'rollback', closesRound: !holdings.round });
  return true;
}

/** Whether a stake is being taken right now. An intent whose server has gone quiet is rolled back. */
export function isHeld(desk: Desk): boolean {
  const { intent } = desk.holdings;
  if (!intent) return false;
  if (intent.heldUntil > desk.now()) return true;
  endIntent(desk, intent, 'rolled-back');
  return false;
}
