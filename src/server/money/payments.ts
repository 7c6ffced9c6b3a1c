// The credits and rollbacks that a debit leads to, and what unpaid ones mean for play. All of it is pure.
import { createHash } from 'node:crypto';
import type { AccountSnapshot, NewPayment, OpenDebit, OwedPayment, Writes } from '../store/snapshot.ts';

/** A wallet that goes on refusing to give money back must not go on being given stakes. */
const MAX_REFUSED = 3;
/** The same, counting the rollbacks of debits that it probably never took. */
const MAX_REFUSED_IN_DOUBT = 10;

/** The intent whose server has gone quiet. It must be rolled back before anything else happens to the account. */
export function overdueIntent({ intent }: AccountSnapshot, now: Date): OpenDebit | undefined {
  return intent && intent.heldUntil <= now ? intent : undefined;
}

/** Ends an intent whose result is not known. The wallet may have taken it, so it is owed back. */
export function rollBackIntent({ round }: AccountSnapshot, intent: OpenDebit, now: Date): Writes {
  // With no open round it was an opening bet, and the next attempt will be another round.
  const rollback = newPayment(intent, { kind: 'rollback', promised: false, closesRound: !round }, now);
  return { endedIntent: { id: intent.id, state: 'rolled-back' }, payments: [rollback] };
}

type Terms = Pick<NewPayment, 'kind' | 'promised' | 'closesRound'> & Partial<Pick<NewPayment, 'amount'>>;

/** A row for the outbox. It is committed with its cause and sent afterwards, so a crash between them loses nothing. */
export function newPayment(debit: OpenDebit, terms: Terms, now: Date): NewPayment {
  return {
    id: paymentId(debit, terms.kind),
    roundId: debit.roundId,
    debitId: debit.id,
    amount: debit.amount,
    ...terms,
    attempts: 0,
    createdAt: now,
    retryAt: now,
    heldUntil: null,
    paidAt: null,
    refusal: null,
    settledReason: null,
  };
}

/** A UUID that follows from the debit, so that deciding twice gives the wallet a repeat and not a second payment. */
function paymentId({ id }: OpenDebit, kind: NewPayment['kind']): string {
  const hex = createHash('sha256').update(`${kind}:${id}`).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

/** Whether new stakes wait for a payment. One that the wallet has refused could keep them waiting for good. */
export function isRetrying({ refusal }: OwedPayment): boolean {
  return refusal === null;
}

export function tooManyRefusedPayments({ owed }: AccountSnapshot): boolean {
  const refused = owed.filter(({ refusal, amount }) => refusal !== null && amount > 0);
  const reallyOwed = refused.filter(
    ({ promised, refusal }) => promised || refusal === 'refused' || refusal === 'conflict',
  );
  return reallyOwed.length >= MAX_REFUSED || refused.length >= MAX_REFUSED_IN_DOUBT;
}

/** What rounds have returned to the player and the wallet has not yet accepted. */
export function pendingReturn({ owed }: AccountSnapshot): number {
  return owed.reduce((sum, { promised, amount }) => (promised ? sum + amount : sum), 0);
}
