// Sends stored payments to the wallet, each under one id, until the wallet accepts it.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { at } from '../../engine/errors.ts';
import { fromNow, holdDeadline, type ServerContext } from '../context.ts';
import { reloadAccount } from '../store/accounts.ts';
import type { Database, Payment } from '../store/schema.ts';
import type { AccountSnapshot, OwedPayment } from '../store/snapshot.ts';
import { WalletRefusal, type WalletPayment } from '../wallets/wallet.ts';
import { isRetrying, isStuck, STUCK_AFTER } from './payments.ts';
import { placeOfDebit, RECORD_OF_DEBIT, TABLE_OF_DEBIT } from './place.ts';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 300_000;
/** A debit that the wallet has still not heard of after this long is not on its way. */
const LOST_DEBIT_MS = 3_600_000;
const NEVER_TAKEN = 'The wallet never confirmed the bet, and for an hour said that it had no such bet.';
/** A win of 0 only closes its round, so one that the wallet will not have is not kept for good. */
const EMPTY_WIN_MS = 86_400_000;
const NOTHING_OWED = 'The win is 0, and the wallet refused it for a day.';
const MAX_ERROR_LENGTH = 200;
const MAX_SENT_IN_A_REQUEST = 4;
/** For storing the result of a call that has used its whole time. */
const SAVE_MARGIN_MS = 500;

/** A payment that this server alone is to send, until its hold ends. */
export type ClaimedPayment = WalletPayment &
  Pick<Payment, 'kind' | 'attempts' | 'promised' | 'refusal' | 'createdAt'>;

type SendResult = 'paid' | 'refused' | 'failed';

/**
 * Sends some of an account's payments for a request, without waiting for their next retry. It sends only a few,
 * within one wallet time-out in all. It gives the account as it then is, and how each call ended.
 */
export async function payNow(
  context: ServerContext,
  snapshot: AccountSnapshot,
  wanted: readonly OwedPayment[],
): Promise<{ snapshot: AccountSnapshot; results: SendResult[] }> {
  const { walletTimeoutMs } = context.config.limits;
  const giveUpAt = performance.now() + walletTimeoutMs;
  const holdsUpWanted = (other: OwedPayment): boolean =>
    isRetrying(other) && wanted.some(({ closesRound, roundId }) => closesRound && roundId === other.roundId);
  const closingLast = snapshot.owed
    .filter(
      (payment) => payment.refusal !== 'conflict' && (wanted.includes(payment) || holdsUpWanted(payment)),
    )
    .sort((a, b) => Number(a.closesRound) - Number(b.closesRound));
  const results: SendResult[] = [];
  if (closingLast.length === 0) return { snapshot, results };
  async function sendInTurn(): Promise<true> {
    for (const { id } of closingLast.slice(0, MAX_SENT_IN_A_REQUEST)) {
      const [payment] = performance.now() < giveUpAt ? await claimPayments(context, { id }) : [];
      if (payment) results.push(await sendPayment(context, payment));
    }
    return true;
  }
  // A call that is still on its way at the deadline goes on without the request.
  const late = sleep(walletTimeoutMs + SAVE_MARGIN_MS, false, { ref: false });
  if (!(await Promise.race([sendInTurn(), late]))) results.push('failed');
  return { snapshot: await reloadAccount(context, snapshot), results };
}

/**
 * Takes payments that no other caller is sending: one by its id, the one that closes a round, or some that are due.
 * The one that closes a round waits for the round's others, which a wallet might turn away once it is closed.
 */
export async function claimPayments(
  context: ServerContext,
  which: { id: string } | { closing: string } | { limit: number },
): Promise<ClaimedPayment[]> {
  const { database, walletName } = context;
  const now = context.now();
  const notStuck = sql`(other.attempts < ${STUCK_AFTER.attempts} or other.created_at > ${fromNow(context, -STUCK_AFTER.ms)})`;
  const waitsForAnother = sql`payment.closes_round and exists (
    select from payments other
    where other.account_id = payment.account_id and other.round_id = payment.round_id
      and other.paid_at is null and other.amount > 0 and not other.closes_round and other.refusal is null
      and ${'closing' in which ? notStuck : sql`true`}
  )`;
  const free = database
    .selectFrom('payments as payment')
    .innerJoin('accounts as account', 'account.id', 'payment.accountId')
    .select('payment.id')
    .where('account.wallet', '=', walletName)
    .where('paidAt', 'is', null)
    .where('refusal', 'is distinct from', 'conflict')
    .where((row) => row('heldUntil', 'is', null).or('heldUntil', '<=', now))
    .where(sql<boolean>`not (${waitsForAnother})`)
    .forUpdate('payment')
    .skipLocked();
  let wanted: typeof free;
  if ('id' in which) wanted = free.where('payment.id', '=', which.id);
  else if ('closing' in which) {
    const debits = database.selectFrom('debits').select('id').where('roundId', '=', which.closing);
    wanted = free.where('debitId', 'in', debits).where('closesRound', '=', true);
  } else {
    // However many keep failing, they come after a payment that is new, and a win of 0 comes last.
    wanted = free
      .where('retryAt', '<=', now)
      .orderBy(sql`amount = 0`)
      .orderBy('attempts')
      .orderBy('retryAt')
      .limit(which.limit);
  }
  const claimed = await database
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
    .returning([TABLE_OF_DEBIT.as('table'), 'game', RECORD_OF_DEBIT.as('record')])
    .execute();
  return claimed.map(({ table, game, record, ...payment }) => ({
    ...payment,
    ...placeOfDebit(context.config, { table, game, record }),
  }));
}

/** A payment's id and content never change, so a repeat is harmless. */
export async function sendPayment(context: ServerContext, payment: ClaimedPayment): Promise<SendResult> {
  const result = await callWallet(context, payment);
  // The win goes only just after the stuck rollback has failed again, so that after an outage they stay in order.
  if (result === 'failed' && !payment.closesRound && isStuck(payment, context.now())) {
    for (const closing of await claimPayments(context, { closing: payment.roundId }))
      await callWallet(context, closing);
  }
  return result;
}

async function callWallet(context: ServerContext, payment: ClaimedPayment): Promise<SendResult> {
  const { id, kind, player, currency, operator, walletToken, roundId, debitId, amount, closesRound } =
    payment;
  try {
    await context.wallet[kind]({
      id,
      player,
      currency,
      operator,
      walletToken,
      table: payment.table,
      game: payment.game,
      roundId,
      debitId,
      amount,
      closesRound,
    });
  } catch (error) {
    const settledReason = reasonToGiveUp(payment, error, context.now());
    if (settledReason === undefined) return scheduleRetry(context, payment, error);
    context.log.warn({ payment: id, reason: settledReason }, 'closing a payment that would move no money');
    await context.database.updateTable('payments').set({ settledReason }).where('id', '=', id).execute();
  }
  await context.batch(markPaid, { id, now: context.now() });
  return 'paid';
}

/** For a failed debit that the wallet is seen to have taken. Its rollback then counts as money that is owed. */
export async function markTaken(database: Database, debitId: string): Promise<void> {
  await database.updateTable('payments').set({ promised: true }).where('debitId', '=', debitId).execute();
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

/** Never for money that a round has promised, and never on a single answer. */
function reasonToGiveUp(
  { amount, promised, refusal, createdAt }: ClaimedPayment,
  error: unknown,
  now: Date,
): string | undefined {
  if (!(error instanceof WalletRefusal) || error.reason !== refusal) return undefined;
  const ageMs = now.getTime() - createdAt.getTime();
  if (amount === 0 && ageMs >= EMPTY_WIN_MS) return NOTHING_OWED;
  return !promised && refusal === 'no-such-debit' && ageMs >= LOST_DEBIT_MS ? NEVER_TAKEN : undefined;
}

async function scheduleRetry(
  context: ServerContext,
  { id, kind, attempts, createdAt }: ClaimedPayment,
  error: unknown,
): Promise<SendResult> {
  const refusal = error instanceof WalletRefusal ? error.reason : undefined;
  const about = { err: error, payment: id, kind, attempts, refusal };
  if (refusal) context.log.error(about, 'the wallet refused a payment');
  else context.log.warn(about, 'a payment failed, and will be sent again');
  // Held to a share of its age, or a player's own requests would make a short failure a long one.
  const byAge = Math.max((context.now().getTime() - createdAt.getTime()) / 4, FIRST_RETRY_MS);
  const wait = Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), byAge, LONGEST_RETRY_MS);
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
