// Sends stored payments to the wallet, each under one id, until the wallet accepts it.
import { sql } from 'kysely';
import { at } from '../../engine/errors.ts';
import { fromNow, holdDeadline, type ServerContext } from '../context.ts';
import type { AccountSnapshot } from '../store/snapshot.ts';
import type { Database, Payment } from '../store/schema.ts';
import { WalletRefusal, type WalletPayment } from '../wallets/wallet.ts';
import { isRetrying } from './payments.ts';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 300_000;
/** A debit that the wallet has still not heard of after this long is not on its way. */
const LOST_DEBIT_MS = 3_600_000;
const NEVER_TAKEN = 'The wallet never confirmed the bet, and for an hour said that it had no such bet.';
const MAX_ERROR_LENGTH = 200;

/** A payment that this server alone is to send, until its hold ends. */
export type ClaimedPayment = WalletPayment &
  Pick<Payment, 'kind' | 'attempts' | 'promised' | 'refusal' | 'createdAt'>;

/**
 * Sends what an account is owed, without waiting for the next retry. `claimed` is a payment that the caller
 * already holds. It gives the account without what was paid, and says whether the wallet failed.
 */
export async function payAccount(
  context: ServerContext,
  snapshot: AccountSnapshot,
  claimed?: ClaimedPayment,
): Promise<{ snapshot: AccountSnapshot; walletFailed: boolean }> {
  let { owed } = snapshot;
  let walletFailed = false;
  const closingLast = owed.filter(isRetrying).sort((a, b) => Number(a.closesRound) - Number(b.closesRound));
  for (const { id } of closingLast) {
    const [payment] = claimed?.id === id ? [claimed] : await claimPayments(context, { id });
    const result = payment && (await sendPayment(context, payment));
    if (result === 'paid') owed = owed.filter((other) => other.id !== id);
    walletFailed = result === 'failed';
    if (walletFailed) break;
  }
  return { snapshot: { ...snapshot, owed }, walletFailed };
}

/**
 * Takes one payment, or some that are due, from those that no other caller is sending. The one that closes a
 * round waits for the round's others, which a wallet might turn away once the round is closed.
 */
export function claimPayments(
  context: ServerContext,
  which: { id: string } | { limit: number },
): Promise<ClaimedPayment[]> {
  const { database, walletName } = context;
  const now = context.now();
  const free = database
    .selectFrom('payments as payment')
    .innerJoin('accounts as account', 'account.id', 'payment.accountId')
    .select('payment.id')
    .where('account.wallet', '=', walletName)
    .where('paidAt', 'is', null)
    .where((row) => row('heldUntil', 'is', null).or('heldUntil', '<=', now))
    .where((row) =>
      row('payment.closesRound', '=', false).or(
        row.not(
          row.exists(
            row
              .selectFrom('payments as other')
              .select('other.id')
              .whereRef('other.accountId', '=', 'payment.accountId')
              .whereRef('other.roundId', '=', 'payment.roundId')
              .where('other.paidAt', 'is', null)
              .where('other.closesRound', '=', false)
              .where('other.refusal', 'is', null),
          ),
        ),
      ),
    )
    .forUpdate('payment')
    .skipLocked();
  const wanted =
    'id' in which
      ? free.where('payment.id', '=', which.id).where('refusal', 'is', null)
      : free
          .where('retryAt', '<=', now)
          .where('refusal', 'is distinct from', 'conflict')
          .orderBy('retryAt')
          .limit(which.limit);
  return (
    database
      .updateTable('payments')
      .from(['accounts', 'debits'])
      .set((row) => ({ heldUntil: holdDeadline(context), attempts: row('attempts', '+', 1) }))
      .whereRef('accounts.id', '=', 'payments.accountId')
      .whereRef('debits.id', '=', 'payments.debitId')
      // As an array the subquery runs once. With "in", a plan may run it again and pass the limit.
      .where('payments.id', '=', sql<string>`any(array${wanted})`)
      .returning([
        'payments.id',
        'payments.roundId',
        'payments.amount',
        'payments.createdAt',
        'debitId',
        'kind',
      ])
      .returning([
        'closesRound',
        'attempts',
        'promised',
        'refusal',
        'player',
        'currency',
        'operator',
        'walletToken',
      ])
      .execute()
  );
}

/** A payment's id and content never change, so a repeat is harmless. */
export async function sendPayment(
  context: ServerContext,
  payment: ClaimedPayment,
): Promise<'paid' | 'refused' | 'failed'> {
  const { id, kind, player, currency, operator, walletToken, roundId, debitId, amount, closesRound } =
    payment;
  try {
    await context.wallet[kind]({
      id,
      player,
      currency,
      operator,
      walletToken,
      roundId,
      debitId,
      amount,
      closesRound,
    });
  } catch (error) {
    if (!debitNeverArrived(payment, error, context.now())) return scheduleRetry(context, payment, error);
    context.log.warn({ payment: id }, 'closing the rollback of a debit that the wallet never had');
    await context.database
      .updateTable('payments')
      .set({ settledReason: NEVER_TAKEN })
      .where('id', '=', id)
      .execute();
  }
  await context.batch(markPaid, { id, now: context.now() });
  return 'paid';
}

async function markPaid(database: Database, payments: { id: string; now: Date }[]): Promise<unknown[]> {
  await database
    .updateTable('payments')
    .set({ heldUntil: null, paidAt: sql`coalesce(paid_at, ${at(payments, 0).now})` })
    .where(
      'id',
      'in',
      payments.map(({ id }) => id),
    )
    .execute();
  return payments;
}

/** Never true of a debit that the wallet confirmed, and never on a single answer. */
function debitNeverArrived(
  { promised, refusal, createdAt }: ClaimedPayment,
  error: unknown,
  now: Date,
): boolean {
  const unknownToWallet = error instanceof WalletRefusal && error.reason === 'no-such-debit';
  return (
    !promised &&
    unknownToWallet &&
    refusal === 'no-such-debit' &&
    now.getTime() - createdAt.getTime() >= LOST_DEBIT_MS
  );
}

async function scheduleRetry(
  context: ServerContext,
  { id, kind, attempts }: ClaimedPayment,
  error: unknown,
): Promise<'refused' | 'failed'> {
  const refusal = error instanceof WalletRefusal ? error.reason : undefined;
  const about = { err: error, payment: id, kind, attempts, refusal };
  if (refusal) context.log.error(about, 'the wallet refused a payment');
  else context.log.warn(about, 'a payment failed, and will be sent again');
  const wait = Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), LONGEST_RETRY_MS);
  const message = error instanceof Error ? error.message : String(error);
  await context.database
    .updateTable('payments')
    .set({
      heldUntil: null,
      retryAt: fromNow(context, wait),
      refusal,
      lastError: message.slice(0, MAX_ERROR_LENGTH).replace(/\p{Cc}/gu, ' '),
    })
    .where('id', '=', id)
    // Otherwise this attempt outlasted its hold, and the payment is another server's now.
    .where('attempts', '=', attempts)
    .execute();
  return refusal ? 'refused' : 'failed';
}
