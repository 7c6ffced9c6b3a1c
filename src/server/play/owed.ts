import { randomUUID } from 'node:crypto';
import type { Debit, Payment } from '../store/schema.ts';
import type { Desk } from './desk.ts';

/** A wallet that goes on refusing to give money back must not go on being given stakes. */
const MOST_REFUSED = 3;
/** The same, counting the rollbacks of debits that it probably never took. */
const MOST_IN_DOUBT = 10;

interface Terms extends Pick<Payment, 'kind' | 'closesRound'> {
  /** By default, the debit's. */
  readonly amount?: number;
  /** Given by a caller that will send it at once, which saves claiming it. */
  readonly heldUntil?: Date | undefined;
}

/** Stored with the change that causes it, and sent afterwards: a crash between the two loses nothing. */
export function owe(
  desk: Desk,
  debit: Debit,
  { kind, closesRound, amount = debit.amount, heldUntil }: Terms,
): void {
  const { account, holdings } = desk;
  const now = desk.now();
  const claimed = heldUntil !== undefined && !holdings.owed.some(isMoving);
  const payment = {
    id: randomUUID(),
    accountId: account.id,
    roundId: debit.roundId,
    debitId: debit.id,
    kind,
    amount,
    closesRound,
    promised: debit.state === 'applied',
    attempts: claimed ? 1 : 0,
    createdAt: now,
    retryAt: now,
    heldUntil: claimed ? heldUntil : null,
    paidAt: null,
    refusal: null,
    lastError: null,
    settledReason: null,
  };
  desk.changes.payments.push(payment);
  holdings.owed.push(payment);
  const { player, currency, operator } = account;
  if (claimed) desk.claim = { ...payment, player, currency, operator, walletToken: debit.walletToken };
}

/** Whether new stakes wait for it. One that has been refused could keep them waiting for good. */
export function isMoving({ refusal }: Payment): boolean {
  return refusal === null;
}

export function refusesTooMuch({ holdings }: Desk): boolean {
  const refused = holdings.owed.filter(({ refusal, amount }) => refusal !== null && amount > 0);
  const likely = refused.filter(
    ({ promised, refusal }) => promised || refusal === 'refused' || refusal === 'conflict',
  );
  return likely.length >= MOST_REFUSED || refused.length >= MOST_IN_DOUBT;
}

/** What rounds have returned to the player and the wallet has not yet accepted. */
export function pendingAt({ holdings }: Desk): number {
  return holdings.owed.reduce((sum, { promised, amount }) => (promised ? sum + amount : sum), 0);
}
