// An account is read in one statement and changed in one statement, under optimistic locking.
import { sql, type RawBuilder, type Selectable } from 'kysely';
import { createBatch, type Batch } from './batch.ts';
import type { Account, Database, Tables } from './schema.ts';
import {
  applyWrites,
  DEBIT_COLUMNS,
  PAYMENT_COLUMNS,
  ROUND_COLUMNS,
  type AccountLimits,
  type AccountSnapshot,
  type Decision,
  type RoundEnding,
  type Writes,
} from './snapshot.ts';

/** More than any decision counts, and a bound on what a request reads however much is owed. */
const MAX_OWED_READ = 40;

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

type Extras = Pick<AccountSnapshot, 'commandId' | 'readsLimits'>;

/** With `commandId`, the snapshot holds any stored answer to that command. */
export async function loadAccount(
  { batch }: Store,
  accountId: number,
  { commandId, readsLimits }: Extras = { commandId: null, readsLimits: false },
): Promise<AccountSnapshot> {
  const snapshot = await batch(selectAccounts, { accountId, commandId, readsLimits });
  if (!snapshot) throw new RangeError(`No account has the id ${accountId}`);
  return snapshot;
}

export function reloadAccount(store: Store, snapshot: AccountSnapshot): Promise<AccountSnapshot> {
  return loadAccount(store, snapshot.account.id, snapshot);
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

const LIMITS_OF_ACCOUNT = sql<(Omit<AccountLimits, 'beganAt'> & { beganAt: string }) | null>`(
  select json_build_object(
    'minutes', minutes, 'loss', loss, 'beganAt', began_at, 'breakMs', break_ms, 'firstRevision', first_revision,
    'lost', (
      select coalesce(sum(staked - returned), 0) from rounds
      where account_id = accounts.id and revision >= first_revision and phase = 'settled'
    )
  ) from session_limits where account_id = accounts.id
)`;

async function selectAccounts(
  database: Database,
  wanted: (Extras & { accountId: number })[],
): Promise<(AccountSnapshot | undefined)[]> {
  const ownRow = sql`account_id = accounts.id`;
  const openRound = sql`${ownRow} and phase = 'open'`;
  const applied = sql`round_id = (select id from rounds where ${openRound}) and state = 'applied'`;
  const unpaid = sql`${ownRow} and paid_at is null and amount > 0 order by promised desc, created_at desc`;
  const asked = sql`${ownRow} and command_id = any(${wanted.map(({ commandId }) => commandId)})`;
  const limits = wanted.some(({ readsLimits }) => readsLimits) ? LIMITS_OF_ACCOUNT : sql<null>`null::json`;
  const rows = await database
    .selectFrom('accounts')
    .selectAll()
    .select([
      jsonRows('rounds', ROUND_COLUMNS, openRound).as('rounds'),
      jsonRows('debits', DEBIT_COLUMNS, sql`${applied} order by created_at`).as('debits'),
      jsonRows('debits', [...DEBIT_COLUMNS, 'heldUntil'], sql`${ownRow} and state = 'intent'`).as('intents'),
      jsonRows('payments', PAYMENT_COLUMNS, sql`${unpaid} limit ${sql.lit(MAX_OWED_READ)}`).as('payments'),
      jsonRows('answers', ['commandId', 'command', 'reply'], asked).as('answers'),
      limits.as('limits'),
    ])
    .where('id', '=', sql<number>`any(${wanted.map(({ accountId }) => accountId)})`)
    .execute();
  return wanted.map(({ accountId, commandId, readsLimits }) => {
    const row = rows.find(({ id }) => id === accountId);
    if (!row) return undefined;
    const { rounds, debits, intents, payments, answers, limits: stored, ...account } = row;
    const owed = payments
      .map((payment) => ({ ...payment, createdAt: new Date(payment.createdAt) }))
      .reverse();
    const [round] = rounds.map((open) => ({ ...open, playOutAt: new Date(open.playOutAt) }));
    const [intent] = intents.map((debit) => ({ ...debit, heldUntil: new Date(debit.heldUntil) }));
    const answer = answers.find((stored) => stored.commandId === commandId?.toLowerCase());
    const sessionLimits = stored ? { ...stored, beganAt: Date.parse(stored.beganAt) } : undefined;
    return { account, round, debits, intent, owed, commandId, answer, readsLimits, sessionLimits };
  });
}

type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
type AsJson<Fields> = { [Field in keyof Fields]: Fields[Field] extends Date ? string : Fields[Field] };

/** A subquery whose rows come back as a JSON list. */
function jsonRows<Table extends keyof Tables, Column extends keyof Row<Table> & string>(
  table: Table,
  columns: readonly Column[],
  where: RawBuilder<unknown>,
): RawBuilder<AsJson<Pick<Row<Table>, Column>>[]> {
  // The commands also work on a database that does not have this column yet.
  const valueOf = (column: string): string =>
    column === 'game' ? `to_json(${table}) -> 'game'` : columnName(column);
  const fields = sql.raw(columns.map((column) => `'${column}', ${valueOf(column)}`).join());
  return sql`to_json(array(select json_build_object(${fields}) from ${sql.table(table)} where ${where}))`;
}

/** For each account, all of its writes if its stored version is the one before, and otherwise none. */
async function writeAccounts(
  database: Database,
  all: { account: Account; writes: Writes }[],
): Promise<boolean[]> {
  // Of two commits to one account, the second is sent back to decide again.
  const commits = all.filter((one) => one === all.find(({ account }) => account.id === one.account.id));
  const accounts = commits.map(({ account }) => account);
  const rowWrites = commits.flatMap(({ account, writes }) => rowsToWrite(account.id, writes));
  const statements = [...new Set(rowWrites.map(({ kind }) => kind))].map((kind, index) => {
    const rows = rowWrites.filter((write) => write.kind === kind).map(({ row }) => row);
    return sql`, ${sql.raw(`write${index}`)} as (${writeStatement(kind, rows)})`;
  });
  // Accounts are locked in order, so two batches cannot wait for each other.
  const { rows: won } = await sql<{ id: number }>`
    with won as (
      update accounts
      set version = new.version, revision = new.revision, secret = new.secret, balance = new.balance, dealt_at = new.dealt_at
      from ${rowsAsTable('accounts', accounts).source}
      where accounts.id = new.id and accounts.version = new.version - 1 and accounts.id = any(array(
        select id from accounts where id = any(${accounts.map(({ id }) => id)}) order by id for no key update
      ))
      returning accounts.id
    )${sql.join(statements, sql``)}
    select id from won`.execute(database);
  return all.map((one) => commits.includes(one) && won.some(({ id }) => id === one.account.id));
}

type RowWrite = {
  [Table in keyof Tables]: {
    kind: `${'insert' | 'upsert' | 'update' | 'delete'} ${Table}`;
    row: Partial<Row<Table>>;
  };
}[keyof Tables];

function rowsToWrite(accountId: number, writes: Writes): RowWrite[] {
  const {
    newIntent,
    endedIntent,
    newRound,
    roundProgress,
    roundEnding,
    payments = [],
    answer,
    session,
    sessionLimits,
  } = writes;
  const round = { ...roundProgress, ...roundEnding, accountId };
  const rows: RowWrite[] = [];
  if (newIntent) rows.push({ kind: 'insert debits', row: { ...newIntent, state: 'intent', accountId } });
  if (endedIntent) rows.push({ kind: 'update debits', row: { ...endedIntent, accountId } });
  // A statement can write to a row only once, so a round that ends as it is dealt is inserted whole.
  if (newRound)
    rows.push({ kind: 'insert rounds', row: { phase: 'open', returned: 0, ...newRound, ...round } });
  else if (round.id !== undefined) rows.push({ kind: 'update rounds', row: round });
  for (const payment of payments) rows.push({ kind: 'insert payments', row: { ...payment, accountId } });
  if (answer)
    rows.push({ kind: 'insert answers', row: { ...answer, commandId: answer.command.id, accountId } });
  if (session) rows.push({ kind: 'update sessions', row: { ...session, accountId } });
  if (sessionLimits === null) rows.push({ kind: 'delete sessionLimits', row: { accountId } });
  if (sessionLimits) {
    const { minutes, loss, beganAt, breakMs, firstRevision } = sessionLimits;
    const row = { accountId, minutes, loss, beganAt: new Date(beganAt), breakMs, firstRevision };
    rows.push({ kind: 'upsert sessionLimits', row });
  }
  return rows;
}

/** The columns are named, so one that a later release adds takes its default. */
function writeStatement(kind: RowWrite['kind'], rows: readonly object[]): RawBuilder<unknown> {
  const [verb, table] = kind.split(' ') as [string, keyof Tables];
  const { source, columns } = rowsAsTable(table, rows);
  const ifWon = sql`from ${source} where new.account_id = any(array(select id from won))`;
  const names = sql.raw(columns.join());
  const insert = sql`insert into ${sql.table(table)} (${names}) select ${names} ${ifWon}`;
  if (verb === 'insert') return insert;
  // These two are for a table with one row an account.
  if (verb === 'delete')
    return sql`delete from ${sql.table(table)} where account_id in (select account_id ${ifWon})`;
  if (verb === 'upsert') {
    const replaced = sql.raw(columns.map((column) => `${column} = excluded.${column}`).join());
    return sql`${insert} on conflict (account_id) do update set ${replaced}`;
  }
  // A column that a row leaves out keeps its value. That is how a void keeps a broken record as evidence.
  const changes = sql.raw(
    columns.map((column) => `${column} = coalesce(new.${column}, old.${column})`).join(),
  );
  const key = sql.raw(table === 'sessions' ? 'token_hash' : 'id');
  return sql`update ${sql.table(table)} old set ${changes} ${ifWon} and old.${key} = new.${key}`;
}

/** Rows as a table named `new`, sent in one parameter, with the columns that any of them has. */
function rowsAsTable(
  table: keyof Tables,
  rows: readonly object[],
): { source: RawBuilder<unknown>; columns: string[] } {
  const fields = new Set<string>();
  for (const row of rows) for (const field in row) fields.add(field);
  const names = [...fields].map((field) => [field, columnName(field)] as const);
  const columns = names.map(([, column]) => column);
  const renamed = (rows as Record<string, unknown>[]).map((row) => {
    const stored: Record<string, unknown> = {};
    for (const [field, column] of names) {
      const value = row[field];
      // JSON.stringify takes nearly twice as long over rows in which it has to call toJSON.
      stored[column] = value instanceof Date ? value.toISOString() : value;
    }
    return stored;
  });
  return {
    source: sql`json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(renamed)}) new`,
    columns,
  };
}

function columnName(field: string): string {
  return field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
