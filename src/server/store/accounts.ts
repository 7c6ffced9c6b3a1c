// An account is read in one statement and changed in one statement, under optimistic locking.
import { sql, type RawBuilder, type Selectable } from 'kysely';
import { columnName, createBatch, rowsAsTable, type Batch, type Row } from './batch.ts';
import type { Account, Database, Tables } from './schema.ts';
import {
  applyWrites,
  DEBIT_COLUMNS,
  PAYMENT_COLUMNS,
  ROUND_COLUMNS,
  type AccountSnapshot,
  type Decision,
  type RoundEnding,
  type Writes,
} from './snapshot.ts';

export interface Store {
  readonly database: Database;
  readonly batch: Batch;
  /** Told of each round that ends, once that is committed. */
  readonly onRoundEnded?: (account: Account, ending: RoundEnding) => void;
}

export function createStore(database: Database): Store {
  return { database, batch: createBatch(database) };
}

export interface Committed<Result> extends Decision<Result> {
  /** The account after the writes. */
  readonly snapshot: AccountSnapshot;
}

/** With `commandId`, the snapshot holds any stored answer to that command. */
export async function loadAccount(
  { batch }: Store,
  accountId: number,
  commandId: string | null = null,
): Promise<AccountSnapshot> {
  const snapshot = await batch(selectAccounts, { accountId, commandId });
  if (!snapshot) throw new RangeError(`No account has the id ${accountId}`);
  return snapshot;
}

export function reloadAccount(
  store: Store,
  { account, commandId }: AccountSnapshot,
): Promise<AccountSnapshot> {
  return loadAccount(store, account.id, commandId);
}

/**
 * Commits a decision if the account's version is still the snapshot's. If someone else got there first, it
 * decides again on what they left. Nothing is locked between the read and the commit, so a server that hangs
 * holds nobody up.
 */
export async function commit<Result>(
  store: Store,
  first: AccountSnapshot,
  decide: (snapshot: AccountSnapshot) => Decision<Result>,
): Promise<Committed<Result>> {
  for (let snapshot = first; ; snapshot = await reloadAccount(store, snapshot)) {
    const { writes, result } = decide(snapshot);
    if (!writes) return { result, snapshot };
    const after = applyWrites(snapshot, writes);
    const account = { ...after.account, version: after.account.version + 1 };
    if (await store.batch(writeAccounts, { account, writes })) {
      if (writes.roundEnding) store.onRoundEnded?.(account, writes.roundEnding);
      return { writes, result, snapshot: { ...after, account } };
    }
  }
}

async function selectAccounts(
  database: Database,
  wanted: { accountId: number; commandId: string | null }[],
): Promise<(AccountSnapshot | undefined)[]> {
  const openRound = sql`account_id = accounts.id and phase = 'open'`;
  const commandIds = wanted.map(({ commandId }) => commandId);
  const rows = await database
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
      jsonRows('rounds', ROUND_COLUMNS, openRound).as('rounds'),
      jsonRows(
        'debits',
        DEBIT_COLUMNS,
        sql`round_id = (select id from rounds where ${openRound}) and state = 'applied' order by created_at`,
      ).as('debits'),
      jsonRows('debits', DEBIT_COLUMNS, sql`account_id = accounts.id and state = 'intent'`).as('intents'),
      jsonRows(
        'payments',
        PAYMENT_COLUMNS,
        sql`account_id = accounts.id and paid_at is null order by created_at`,
      ).as('owed'),
      jsonRows(
        'answers',
        ['commandId', 'command', 'reply'],
        sql`account_id = accounts.id and command_id = any(${commandIds})`,
      ).as('answers'),
    ])
    .where('id', '=', sql<number>`any(${wanted.map(({ accountId }) => accountId)})`)
    .execute();
  return wanted.map(({ accountId, commandId }) => {
    const row = rows.find(({ id }) => id === accountId);
    if (!row) return undefined;
    const { rounds, debits, intents, owed, answers, ...account } = row;
    return {
      account,
      round: rounds.map((round) => ({ ...round, playOutAt: new Date(round.playOutAt) }))[0],
      debits: debits.map((debit) => ({ ...debit, heldUntil: new Date(debit.heldUntil) })),
      intent: intents.map((debit) => ({ ...debit, heldUntil: new Date(debit.heldUntil) }))[0],
      owed,
      commandId,
      answer: answers.find((answer) => answer.commandId === commandId?.toLowerCase()),
    };
  });
}

type AsJson<Fields> = { [Field in keyof Fields]: Fields[Field] extends Date ? string : Fields[Field] };

/** A subquery whose rows come back as a JSON list. */
function jsonRows<Table extends keyof Tables, Column extends keyof Row<Table> & string>(
  table: Table,
  columns: readonly Column[],
  where: RawBuilder<unknown>,
): RawBuilder<AsJson<Pick<Selectable<Tables[Table]>, Column>>[]> {
  const fields = sql.raw(columns.map((column) => `'${column}', ${columnName(column)}`).join());
  return sql`to_json(array(select json_build_object(${fields}) from ${sql.table(table)} where ${where}))`;
}

/** For each account, all of its writes if its stored version is the one before, and otherwise none. */
async function writeAccounts(
  database: Database,
  all: { account: Account; writes: Writes }[],
): Promise<boolean[]> {
  // Of two commits to one account, the second is sent back to decide again.
  const commits = all.filter((one) => one === all.find(({ account }) => account.id === one.account.id));
  function rows<Fields>(
    rowsOf: (writes: Writes) => Fields | undefined | readonly Fields[],
  ): (Fields & { accountId: number })[] {
    return commits.flatMap(({ account, writes }) =>
      ([rowsOf(writes) ?? []].flat() as Fields[]).map((row) => ({ ...row, accountId: account.id })),
    );
  }
  const statements = [
    insert(
      'debits',
      rows(({ newIntent }) => newIntent && { ...newIntent, state: 'intent' as const }),
    ),
    update(
      'debits',
      'id',
      rows(({ endedIntent }) => endedIntent),
    ),
    // A statement can write to a row only once, so a round that ends as it is dealt is inserted whole.
    insert(
      'rounds',
      rows(
        ({ newRound, roundEnding }) =>
          newRound && { phase: 'open' as const, returned: 0, ...newRound, ...roundEnding },
      ),
    ),
    update(
      'rounds',
      'id',
      rows(({ newRound, roundProgress, roundEnding }) =>
        newRound || !(roundProgress ?? roundEnding) ? undefined : { ...roundProgress, ...roundEnding },
      ),
    ),
    insert(
      'payments',
      rows(({ payments }) => payments?.map((payment) => ({ ...payment, walletToken: undefined }))),
    ),
    insert(
      'answers',
      rows(({ answer }) => answer && { ...answer, commandId: answer.command.id }),
    ),
    update(
      'sessions',
      'token_hash',
      rows(({ session }) => session),
    ),
  ].filter((statement) => statement !== undefined);

  const accounts = rowsAsTable(
    'accounts',
    commits.map(({ account }) => account),
  );
  const ids = commits.map(({ account }) => account.id);
  // Accounts are locked in order, so two batches cannot wait for each other.
  const { rows: won } = await sql<{ id: number }>`
    with won as (
      update accounts
      set version = new.version, revision = new.revision, secret = new.secret, balance = new.balance, dealt_at = new.dealt_at
      from ${accounts.source}
      where accounts.id = any(array(select id from accounts where id = any(${ids}) order by id for no key update))
        and accounts.id = new.id and accounts.version = new.version - 1
      returning accounts.id
    )${sql.join(
      statements.map((statement, index) => sql`, ${sql.raw(`write${index}`)} as (${statement})`),
      sql``,
    )}
    select id from won`.execute(database);
  return all.map((one) => commits.includes(one) && won.some(({ id }) => id === one.account.id));
}

const IF_WON = sql`new.account_id = any(array(select id from won))`;

/** The columns are named, so one that a later release adds takes its default. */
function insert<Table extends keyof Tables>(
  table: Table,
  rows: Row<Table>[],
): RawBuilder<unknown> | undefined {
  if (rows.length === 0) return undefined;
  const { source, columns } = rowsAsTable(table, rows);
  const names = sql.raw(columns.join());
  return sql`insert into ${sql.table(table)} (${names}) select ${names} from ${source} where ${IF_WON}`;
}

/** A column that a row leaves out keeps its value. That is how a void keeps a broken record as evidence. */
function update<Table extends keyof Tables>(
  table: Table,
  key: string,
  rows: Row<Table>[],
): RawBuilder<unknown> | undefined {
  if (rows.length === 0) return undefined;
  const { source, columns } = rowsAsTable(table, rows);
  const changes = columns.map((column) => `${column} = coalesce(new.${column}, old.${column})`);
  return sql`update ${sql.table(table)} old set ${sql.raw(changes.join())} from ${source} where ${sql.raw(`old.${key} = new.${key}`)} and ${IF_WON}`;
}
