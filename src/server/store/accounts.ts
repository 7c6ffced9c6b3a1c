// An account is read in one statement and changed in one transaction, under optimistic locking.
import { sql, type Selectable } from 'kysely';
import type { Account, Database, Debit, Payment, StoredAnswer, StoredRound, Tables } from './schema.ts';

const ROUND_COLUMNS = [
  'id',
  'revision',
  'record',
  'commitment',
  'serverSeed',
  'clientSeed',
  'staked',
  'playOutAt',
] as const;
const DEBIT_COLUMNS = ['id', 'roundId', 'amount', 'heldUntil', 'walletToken'] as const;
const PAYMENT_COLUMNS = ['id', 'amount', 'closesRound', 'promised', 'refusal'] as const;

export type OpenRound = Pick<StoredRound, (typeof ROUND_COLUMNS)[number]>;
export type OpenDebit = Pick<Debit, (typeof DEBIT_COLUMNS)[number]>;
export type OwedPayment = Pick<Payment, (typeof PAYMENT_COLUMNS)[number]>;

/** All that is unfinished in one account, at one moment. */
export interface AccountSnapshot {
  readonly account: Account;
  readonly round: OpenRound | undefined;
  /** The debits that the open round has taken, oldest first. */
  readonly debits: readonly OpenDebit[];
  /** The debit that is waiting for the wallet's answer. */
  readonly intent: OpenDebit | undefined;
  readonly owed: readonly OwedPayment[];
  /** The command that this was read for, and its stored answer if it was carried out before. */
  readonly commandId: string | null;
  readonly answer: Pick<StoredAnswer, 'command' | 'reply'> | undefined;
}

export type NewRound = OpenRound & Pick<StoredRound, 'tableName' | 'balanceBefore' | 'startedAt'>;
export type RoundProgress = Pick<StoredRound, 'id' | 'record' | 'staked' | 'playOutAt'>;
export type RoundEnding = Pick<StoredRound, 'id' | 'staked' | 'returned' | 'finalView' | 'voidReason'> & {
  readonly phase: 'settled' | 'void';
  readonly endedBy: NonNullable<StoredRound['endedBy']>;
  readonly balanceAfter: number;
  readonly finishedAt: Date;
};
/** The wallet's token is stored with the debit, and is here for a caller that sends the payment at once. */
export type NewPayment = Omit<Payment, 'accountId' | 'lastError'> & Pick<Debit, 'walletToken'>;

/** What one commit writes to an account: all of it, or none. */
export interface Writes {
  readonly account?: Partial<Pick<Account, 'revision' | 'secret' | 'balance' | 'dealtAt'>>;
  readonly newIntent?: OpenDebit & Pick<Debit, 'createdAt'>;
  readonly endedIntent?: { readonly id: string; readonly state: Exclude<Debit['state'], 'intent'> };
  readonly newRound?: NewRound;
  readonly roundProgress?: RoundProgress;
  readonly roundEnding?: RoundEnding;
  readonly payments?: readonly NewPayment[];
  readonly answer?: Pick<StoredAnswer, 'command' | 'reply' | 'createdAt'>;
  readonly rulesShown?: { readonly tokenHash: string; readonly rulesKey: string };
}

/** What a pure function of a snapshot gives: what to write, if anything, and what to tell its caller. */
export interface Decision<Result> {
  readonly writes?: Writes | undefined;
  readonly result: Result;
}

export interface Committed<Result> extends Decision<Result> {
  /** The account after the writes. */
  readonly snapshot: AccountSnapshot;
}

export interface Store {
  readonly database: Database;
  /** Told of each round that ends, once that is committed. */
  readonly onRoundEnded?: (account: Account, ending: RoundEnding) => void;
}

/**
 * Commits a decision if the account's version is still the snapshot's. If someone else got there first, it
 * decides again on what they left. Nothing is locked between the read and the commit.
 */
export async function commit<Result>(
  { database, onRoundEnded }: Store,
  first: AccountSnapshot,
  decide: (snapshot: AccountSnapshot) => Decision<Result>,
): Promise<Committed<Result>> {
  for (let snapshot = first; ; snapshot = await reloadAccount(database, snapshot)) {
    const { writes, result } = decide(snapshot);
    if (!writes) return { result, snapshot };
    if (await writeAccount(database, snapshot.account, writes)) {
      const after = applyWrites(snapshot, writes);
      if (writes.roundEnding) onRoundEnded?.(after.account, writes.roundEnding);
      return {
        writes,
        result,
        snapshot: { ...after, account: { ...after.account, version: after.account.version + 1 } },
      };
    }
  }
}

/** The snapshot as the writes would leave it. */
export function applyWrites(snapshot: AccountSnapshot, writes: Writes): AccountSnapshot {
  const { intent, debits } = snapshot;
  const round = writes.newRound ?? snapshot.round;
  const applied = intent && writes.endedIntent?.state === 'applied' ? [intent] : [];
  return {
    ...snapshot,
    account: { ...snapshot.account, ...writes.account },
    round: round && !writes.roundEnding ? { ...round, ...writes.roundProgress } : undefined,
    debits: writes.roundEnding ? [] : [...debits, ...applied],
    intent: writes.newIntent ?? (writes.endedIntent ? undefined : intent),
    owed: [...snapshot.owed, ...(writes.payments ?? [])],
    answer: writes.answer ?? snapshot.answer,
  };
}

/** Makes `first`, and then decides on the account as that leaves it, for one commit. */
export function afterWrites<Result>(
  snapshot: AccountSnapshot,
  first: Writes,
  decide: (snapshot: AccountSnapshot) => Decision<Result>,
): Decision<Result> {
  const { writes: second, result } = decide(applyWrites(snapshot, first));
  const account = { ...first.account, ...second?.account };
  const payments = [...(first.payments ?? []), ...(second?.payments ?? [])];
  return { writes: { ...first, ...second, account, payments }, result };
}

export function reloadAccount(
  database: Database,
  { account, commandId }: AccountSnapshot,
): Promise<AccountSnapshot> {
  return loadAccount(database, account.id, commandId);
}

export async function loadAccount(
  database: Database,
  accountId: number,
  commandId: string | null = null,
): Promise<AccountSnapshot> {
  const openRound = database
    .selectFrom('rounds')
    .where('accountId', '=', accountId)
    .where('phase', '=', 'open');
  const debits = database.selectFrom('debits');
  const { round, taken, intent, owed, answer, ...account } = await database
    .selectFrom('accounts')
    .select([
      'id',
      'wallet',
      'operator',
      'player',
      'currency',
      'revision',
      'version',
      'secret',
      'balance',
      'dealtAt',
    ])
    .select([
      openRound.select(jsonRow<'rounds'>()(ROUND_COLUMNS).as('row')).as('round'),
      debits
        .where('roundId', '=', openRound.select('id'))
        .where('state', '=', 'applied')
        .select(jsonRows<'debits'>()(DEBIT_COLUMNS).as('rows'))
        .as('taken'),
      debits
        .where('accountId', '=', accountId)
        .where('state', '=', 'intent')
        .select(jsonRow<'debits'>()(DEBIT_COLUMNS).as('row'))
        .as('intent'),
      database
        .selectFrom('payments')
        .where('accountId', '=', accountId)
        .where('paidAt', 'is', null)
        .select(jsonRows<'payments'>()(PAYMENT_COLUMNS).as('rows'))
        .as('owed'),
      database
        .selectFrom('answers')
        .where('accountId', '=', accountId)
        .where('commandId', '=', commandId)
        .select(jsonRow<'answers'>()(['command', 'reply']).as('row'))
        .as('answer'),
    ])
    .where('id', '=', accountId)
    .executeTakeFirstOrThrow();
  return {
    account,
    round: round ? { ...round, playOutAt: new Date(round.playOutAt) } : undefined,
    debits: taken?.map((debit) => ({ ...debit, heldUntil: new Date(debit.heldUntil) })) ?? [],
    intent: intent ? { ...intent, heldUntil: new Date(intent.heldUntil) } : undefined,
    owed: owed ?? [],
    commandId,
    answer: answer ?? undefined,
  };
}

type Json<Row> = { [Column in keyof Row]: Row[Column] extends Date ? string : Row[Column] };

function jsonRow<Table extends keyof Tables>() {
  return <Column extends keyof Selectable<Tables[Table]> & string>(columns: readonly Column[]) =>
    sql<
      Json<Pick<Selectable<Tables[Table]>, Column>>
    >`json_build_object(${sql.join(columns.flatMap((column) => [sql.lit(column), sql.ref(column)]))})`;
}
function jsonRows<Table extends keyof Tables>() {
  return <Column extends keyof Selectable<Tables[Table]> & string>(columns: readonly Column[]) =>
    sql<
      Json<Pick<Selectable<Tables[Table]>, Column>>[] | null
    >`json_agg(${jsonRow<Table>()(columns)} order by created_at)`;
}

/** False, with nothing written, if the account has changed since it was read. */
function writeAccount(
  database: Database,
  { id: accountId, version }: Account,
  writes: Writes,
): Promise<boolean> {
  const {
    newIntent,
    endedIntent,
    newRound,
    roundProgress,
    roundEnding,
    payments = [],
    answer,
    rulesShown,
  } = writes;
  return database.transaction().execute(async (transaction) => {
    const { numUpdatedRows } = await transaction
      .updateTable('accounts')
      .set({ ...writes.account, version: version + 1 })
      .where('id', '=', accountId)
      .where('version', '=', version)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) return false;

    if (endedIntent) {
      await transaction
        .updateTable('debits')
        .set({ state: endedIntent.state })
        .where('id', '=', endedIntent.id)
        .execute();
    }
    if (newIntent) {
      await transaction
        .insertInto('debits')
        .values({ ...newIntent, accountId, state: 'intent' })
        .execute();
    }
    const roundId = (roundProgress ?? roundEnding)?.id;
    const changes = {
      ...roundProgress,
      ...roundEnding,
      // A void leaves the record alone, since a broken one is evidence.
      record: roundProgress && JSON.stringify(roundProgress.record),
      finalView: roundEnding?.finalView && JSON.stringify(roundEnding.finalView),
    };
    if (newRound) {
      const record = JSON.stringify(newRound.record);
      await transaction
        .insertInto('rounds')
        .values({ phase: 'open', ...newRound, ...changes, record, accountId })
        .execute();
    } else if (roundId !== undefined) {
      await transaction
        .updateTable('rounds')
        .set({ ...changes, id: undefined })
        .where('id', '=', roundId)
        .execute();
    }
    if (payments.length > 0) {
      await transaction
        .insertInto('payments')
        .values(payments.map((payment) => ({ ...payment, accountId, walletToken: undefined })))
        .execute();
    }
    if (answer) {
      const { command, reply, createdAt } = answer;
      await transaction
        .insertInto('answers')
        .values({
          accountId,
          commandId: command.id,
          command: JSON.stringify(command),
          reply: JSON.stringify(reply),
          createdAt,
        })
        .execute();
    }
    if (rulesShown) {
      await transaction
        .updateTable('sessions')
        .set({ rulesShown: rulesShown.rulesKey })
        .where('tokenHash', '=', rulesShown.tokenHash)
        .execute();
    }
    return true;
  });
}
