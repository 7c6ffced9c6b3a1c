import { sql } from 'kysely';
import { withShownWallet } from '../operator-config.ts';
import { OperatorError } from '../operator-error.ts';
import { rollBackIntent } from '../money/payments.ts';
import { commit, createStore, loadAccount } from '../store/accounts.ts';
import type { Database } from '../store/schema.ts';
import { accountsOf, type AccountFilter } from './accounts.ts';

export const PAYMENT_STATUSES = ['retrying', 'unheard-of', 'refused', 'conflict'] as const;
type PaymentStatus = (typeof PAYMENT_STATUSES)[number];

export const PAYMENT_STATUS = sql<PaymentStatus>`
  case
    when refusal is null then 'retrying'
    when refusal = 'conflict' then 'conflict'
    when refusal = 'no-such-debit' and not promised then 'unheard-of'
    else 'refused'
  end`;

/** A transaction on which the wallet and the game may not agree yet. It holds no token. */
interface UnsettledTransaction {
  readonly id: string;
  readonly kind: 'win' | 'rollback' | 'bet';
  readonly standing: PaymentStatus | 'unanswered';
  readonly amount: number;
  readonly currency: string;
  readonly player: string;
  readonly operator: string;
  readonly wallet: string;
  readonly round: string;
  readonly since: Date;
}

const COMMON_COLUMNS = [
  'currency',
  'player',
  'operator',
  'wallet',
  'roundId as round',
  'createdAt as since',
] as const;

/** Oldest first: the payments that the wallet has not accepted, then the bets that it has not answered. */
export async function unsettledTransactions(
  database: Database,
  filter: AccountFilter = {},
): Promise<UnsettledTransaction[]> {
  const accounts = accountsOf(database, filter);
  const payments = await accounts
    .innerJoin('payments', 'payments.accountId', 'accounts.id')
    .select(['payments.id', 'kind', PAYMENT_STATUS.as('standing'), 'amount', ...COMMON_COLUMNS])
    .select(['debitId as bet', 'attempts', 'lastError'])
    .where('paidAt', 'is', null)
    .orderBy('createdAt')
    .execute();
  const bets = await accounts
    .innerJoin('debits', 'debits.accountId', 'accounts.id')
    .select(['debits.id', 'amount', ...COMMON_COLUMNS])
    .where('state', '=', 'intent')
    .orderBy('createdAt')
    .execute();
  return [
    ...payments.map((payment): UnsettledTransaction => ({
      ...payment,
      kind: payment.kind === 'credit' ? 'win' : 'rollback',
    })),
    ...bets.map(({ id, ...bet }): UnsettledTransaction => ({
      id,
      kind: 'bet',
      standing: 'unanswered',
      ...bet,
    })),
  ].map(withShownWallet);
}

/** Has a server send it at its next sweep, a conflict too. */
export function retryPayment(
  database: Database,
  id: string,
  now: Date,
  filter: AccountFilter = {},
): Promise<void> {
  return changePayment(database, id, now, filter, { refusal: null, retryAt: now });
}

/** For one that was settled with the wallet by other means. It stays on record, with the reason. */
export async function settleByHand(
  database: Database,
  id: string,
  reason: string,
  now: Date,
  filter: AccountFilter = {},
): Promise<void> {
  const settled = { paidAt: now, settledReason: reason };
  const bet = await accountsOf(database, filter)
    .innerJoin('debits', 'debits.accountId', 'accounts.id')
    .select('accountId')
    .where('debits.id', '=', id)
    .executeTakeFirst();
  if (!bet) return changePayment(database, id, now, filter, settled);
  const store = createStore(database);
  await commit(store, await loadAccount(store, bet.accountId), (snapshot) => {
    const { intent } = snapshot;
    if (intent?.id !== id) throw new OperatorError(`Bet ${id} has ended. "owed" lists any rollback of it.`);
    if (intent.heldUntil > now) {
      throw new OperatorError(`A server may be sending bet ${id} now. Look again in a few seconds.`);
    }
    // The rollback that ends it is stored as settled, so that no server sends it.
    const writes = rollBackIntent(snapshot, intent, now);
    const payments = writes.payments?.map((rollback) => ({ ...rollback, ...settled }));
    return { writes: { ...writes, payments }, result: undefined };
  });
}

async function changePayment(
  database: Database,
  id: string,
  now: Date,
  filter: AccountFilter,
  change: { refusal: null; retryAt: Date } | { paidAt: Date; settledReason: string },
): Promise<void> {
  const found = accountsOf(database, filter)
    .innerJoin('payments', 'payments.accountId', 'accounts.id')
    .where('payments.id', '=', id);
  const { numUpdatedRows } = await database
    .updateTable('payments')
    .set(change)
    .where('id', '=', found.select('payments.id'))
    .where('paidAt', 'is', null)
    .where((row) => row.or([row('heldUntil', 'is', null), row('heldUntil', '<=', now)]))
    .executeTakeFirstOrThrow();
  if (numUpdatedRows > 0) return;
  const payment = await found.select('paidAt').executeTakeFirst();
  if (!payment) throw new OperatorError(`No win or rollback has the id ${id}. "owed" lists them.`);
  throw new OperatorError(
    payment.paidAt
      ? `Payment ${id} was paid at ${payment.paidAt.toISOString()}.`
      : `A server is sending payment ${id} now. Look again in a few seconds.`,
  );
}
