// The credits and rollbacks that a debit leads to, and what unpaid ones mean for play. All of it is pure.
import { createHash } from 'node:crypto';
import type { AccountSnapshot, NewPayment, OpenDebit, OwedPayment, Writes } from '../store/snapshot.ts';
import { shownAmount } from '../wallets/wallet.ts';

/** A payment that is still failing after this many attempts and this long no longer holds anything else up. */
export const STUCK_AFTER = { attempts: 3, ms: 10_000 };
/** A wallet that goes on failing to give money back must not go on being given stakes. */
const MAX_UNPAID = 3;
/** The same, counting the rollbacks of debits that it probably never took. */
const MAX_IN_DOUBT = 10;
/** Only another stake can show that the wallet takes stakes again, so one is let through this often. */
const PROBE_EVERY_MS = 5000;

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
    id: paymentId(debit),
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

/**
 * A UUID that follows from the debit, which has one payment at most. If a restored database ends the round again,
 * even in another way, the wallet sees a repeat and not a second payment.
 */
function paymentId({ id }: OpenDebit): string {
  const hex = createHash('sha256').update(`payment:${id}`).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

/** Whether its result is unknown. The wallet has given no clear refusal. */
export function isRetrying({ refusal }: OwedPayment): boolean {
  return refusal === null;
}

export function isStuck(
  { attempts, createdAt }: Pick<OwedPayment, 'attempts' | 'createdAt'>,
  now: Date,
): boolean {
  return attempts >= STUCK_AFTER.attempts && now.getTime() - createdAt.getTime() >= STUCK_AFTER.ms;
}

/** Whether it is money that should reach the player at any moment. */
export function isOnItsWay(payment: OwedPayment, now: Date): boolean {
  return payment.amount > 0 && isRetrying(payment) && !isStuck(payment, now);
}

/** Why an account may not stake now, and the payments that would lift that. */
export interface StakeStop {
  readonly reason: 'waiting' | 'failing' | 'refused';
  readonly payments: readonly OwedPayment[];
}

export function stakeStop(owed: readonly OwedPayment[], now: Date): StakeStop | undefined {
  // Money on its way back comes first, or the wallet could refuse a stake that the player can afford.
  const onItsWay = owed.filter((payment) => isOnItsWay(payment, now));
  if (onItsWay.length > 0) return { reason: 'waiting', payments: onItsWay };

  const unpaid = owed.filter(({ amount }) => amount > 0);
  const promised = unpaid.filter((payment) => payment.promised);
  if (promised.length >= MAX_UNPAID)
    return { reason: promised.every(isRetrying) ? 'failing' : 'refused', payments: promised };

  const justFailed = unpaid.some(
    (payment) => !payment.promised && now.getTime() - payment.createdAt.getTime() < PROBE_EVERY_MS,
  );
  return justFailed && tooManyInDoubt(unpaid) ? { reason: 'refused', payments: [] } : undefined;
}

/** Whether a stake would be one that is let through only to see if the wallet works again. */
export function isProbe({ account: { dealtAt }, owed }: AccountSnapshot): boolean {
  return (
    tooManyInDoubt(owed) &&
    owed.some(({ promised, createdAt }) => !promised && (!dealtAt || createdAt >= dealtAt))
  );
}

function tooManyInDoubt(unpaid: readonly OwedPayment[]): boolean {
  const likelyOwed = unpaid.filter(
    ({ promised, refusal }) => promised || (refusal !== 'no-such-debit' && refusal !== 'session-ended'),
  );
  return likelyOwed.length >= MAX_UNPAID || unpaid.length >= MAX_IN_DOUBT;
}

/** What rounds have returned to the player and the wallet has not yet accepted. */
export function pendingReturn({ owed }: AccountSnapshot): number {
  return shownAmount(owed.reduce((sum, { promised, amount }) => (promised ? sum + amount : sum), 0));
}
