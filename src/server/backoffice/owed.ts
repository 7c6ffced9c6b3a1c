import { sql } from 'kysely';
import { isUuid } from '../../validation/check.ts';
import type { Owed, OwedQuery, Reasoned, Standing } from '../console/api.ts';
import { rollBackIntent } from '../money/payments.ts';
import { withShownWallet } from '../operator-config.ts';
import { NotFound, OperatorError } from '../operator-error.ts';
import { commit, createStore, loadAccount } from '../store/accounts.ts';
import { databaseTime } from '../store/heartbeat.ts';
import type { Database, Payment } from '../store/schema.ts';
import {
  accountsOf,
  currencyOfAccount,
  loadLabels,
  narrowScope,
  type AccountFilter,
  type OperatorScope,
} from './accounts.ts';
import { recordAudit, type Actor, type AuditEvent } from './audit.ts';

const MAX_LISTED = 500;

export const PAYMENT_STATUSES = [
  'retrying',
  'unheard-of',
  'refused',
  'conflict',
] as const satisfies Standing[];

export const PAYMENT_STATUS = sql<Standing>`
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
  readonly standing: Standing | 'unanswered';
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
  return (await readUnsettled(database, filter, null)).map(withShownWallet);
}

export async function listOwed(
  database: Database,
  scope: OperatorScope | undefined,
  query: OwedQuery,
): Promise<Owed> {
  const filter = { operator: await narrowScope(database, scope, query.operator), player: query.player };
  const transactions = await readUnsettled(database, filter, MAX_LISTED + 1);
  const totals = await accountsOf(database, filter)
    .innerJoin('payments', 'payments.accountId', 'accounts.id')
    .select(({ fn }) => [
      'wallet',
      'currency',
      fn.countAll<number>().as('count'),
      sql<string>`sum(amount)::text`.as('amount'),
    ])
    .where('paidAt', 'is', null)
    .where(PAYMENT_STATUS, '!=', 'unheard-of')
    .groupBy(['wallet', 'currency'])
    .orderBy('wallet')
    .orderBy('currency')
    .execute();
  const { decimalsOf } = await loadLabels(database);
  return {
    transactions: transactions
      .slice(0, MAX_LISTED)
      .map((row) => ({ ...withShownWallet(row), decimals: decimalsOf(row), since: row.since.toISOString() })),
    more: transactions.length > MAX_LISTED,
    totals: totals.map((row) => ({ ...withShownWallet(row), decimals: decimalsOf(row) })),
  };
}

async function readUnsettled(
  database: Database,
  filter: AccountFilter,
  limit: number | null,
): Promise<UnsettledTransaction[]> {
  const accounts = accountsOf(database, filter).limit(limit);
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
  ];
}

type Changed = Pick<Payment, 'accountId' | 'roundId' | 'amount'>;

/** Has a server send it at its next sweep, a conflict too. */
export function retryPayment(
  database: Database,
  scope: OperatorScope | undefined,
  id: string,
  { reason }: Partial<Reasoned>,
  actor: Actor,
): Promise<void> {
  return audited(database, id, actor, { action: 'retry-payment', reason }, (transaction, now) =>
    changePayment(transaction, scope, id, now, { refusal: null, retryAt: now }),
  );
}

/** For one that was settled with the wallet by other means. It stays on record, with the reason. */
export function settleByHand(
  database: Database,
  scope: OperatorScope | undefined,
  id: string,
  { reason }: Reasoned,
  actor: Actor,
): Promise<void> {
  return audited(database, id, actor, { action: 'settle-payment', reason }, async (transaction, now) => {
    const settled = { paidAt: now, settledReason: reason };
    const bet = await accountsOf(transaction, { operator: scope })
      .innerJoin('debits', 'debits.accountId', 'accounts.id')
      .select(['debits.id', 'accountId', 'roundId', 'amount'])
      .where('debits.id', '=', id)
      .executeTakeFirst();
    if (!bet) return changePayment(transaction, scope, id, now, settled);
    const store = createStore(transaction);
    await commit(store, await loadAccount(store, bet.accountId), (snapshot) => {
      const { intent } = snapshot;
      if (intent?.id !== bet.id)
        throw new OperatorError(`Bet ${id} has ended. Any rollback of it has an id of its own.`);
      if (intent.heldUntil > now)
        throw new OperatorError(`A server may be sending bet ${id} now. Look again in a few seconds.`);
      // The rollback that ends it is stored as settled, so that no server sends it.
      const writes = rollBackIntent(snapshot, intent, now);
      const payments = writes.payments?.map((rollback) => ({ ...rollback, ...settled }));
      return { writes: { ...writes, payments }, result: undefined };
    });
    return bet;
  });
}

async function audited(
  database: Database,
  id: string,
  actor: Actor,
  event: Pick<AuditEvent, 'action' | 'reason'>,
  change: (transaction: Database, now: Date) => Promise<Changed>,
): Promise<void> {
  if (!isUuid(id)) throw noSuchPayment(id);
  await database.transaction().execute(async (transaction) => {
    const { accountId, roundId, amount } = await change(transaction, await databaseTime(transaction));
    const details = {
      payment: id.toLowerCase(),
      amount,
      ...(await currencyOfAccount(transaction, accountId)),
    };
    await recordAudit(transaction, actor, { ...event, account: accountId, round: roundId, details });
  });
}

async function changePayment(
  database: Database,
  operator: OperatorScope | undefined,
  id: string,
  now: Date,
  change: { refusal: null; retryAt: Date } | { paidAt: Date; settledReason: string },
): Promise<Changed> {
  const found = accountsOf(database, { operator })
    .innerJoin('payments', 'payments.accountId', 'accounts.id')
    .where('payments.id', '=', id);
  const changed = await database
    .updateTable('payments')
    .set(change)
    .where('id', '=', found.select('payments.id'))
    .where('paidAt', 'is', null)
    .where((row) => row.or([row('heldUntil', 'is', null), row('heldUntil', '<=', now)]))
    .returning(['accountId', 'roundId', 'amount'])
    .executeTakeFirst();
  if (changed) return changed;
  const payment = await found.select('paidAt').executeTakeFirst();
  if (!payment) throw noSuchPayment(id);
  throw new OperatorError(
    payment.paidAt
      ? `Payment ${id} was paid at ${payment.paidAt.toISOString()}.`
      : `A server is sending payment ${id} now. Look again in a few seconds.`,
  );
}

function noSuchPayment(id: string): NotFound {
  return new NotFound(`No win or rollback has the id ${id}.`);
}
