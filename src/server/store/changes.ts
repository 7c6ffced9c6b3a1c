import { CompiledQuery } from 'kysely';
import { toJson } from './json-rows.ts';
import type {
  Account,
  Database,
  Debit,
  Payment,
  StoredAnswer,
  StoredRound,
  StoredSession,
} from './schema.ts';

/** What one commit writes, beside its account. A statement can write to a row only once. */
export interface Changes {
  readonly newDebits: Debit[];
  readonly endedDebits: Pick<Debit, 'id' | 'accountId' | 'state'>[];
  readonly newRounds: StoredRound[];
  readonly movedRounds: StoredRound[];
  readonly payments: Payment[];
  readonly answers: StoredAnswer[];
  readonly sessions: Pick<StoredSession, 'tokenHash' | 'accountId' | 'rulesShown'>[];
}

export interface Commit {
  /** As it is to be, but for its version, which is the one that was read. */
  readonly account: Account;
  readonly changes: Changes;
}

export function noChanges(): Changes {
  return {
    newDebits: [],
    endedDebits: [],
    newRounds: [],
    movedRounds: [],
    payments: [],
    answers: [],
    sessions: [],
  };
}

const rowsIn = (table: string, parameter: string): string =>
  `json_populate_recordset(null::${table}, ${parameter}) n`;
const WON = 'n.account_id = any(array(table won))';

// Accounts are locked in order, so two batches cannot wait for each other.
const COMMIT = `
  with won as (
    update accounts a
    set version = a.version + 1, revision = n.revision, secret = n.secret, balance = n.balance, dealt_at = n.dealt_at
    from ${rowsIn('accounts', '$2')}
    where a.id = any(array(select id from accounts where id = any($1) order by id for no key update))
      and a.id = n.id and a.version = n.version
    returning a.id
  ),
  new_debits as (insert into debits select * from ${rowsIn('debits', '$3')} where ${WON}),
  ended_debits as (update debits d set state = n.state from ${rowsIn('debits', '$4')} where d.id = n.id and ${WON}),
  new_rounds as (insert into rounds select * from ${rowsIn('rounds', '$5')} where ${WON}),
  moved_rounds as (
    update rounds r
    set phase = n.phase, record = coalesce(n.record, r.record), staked = n.staked, returned = n.returned,
      balance_after = n.balance_after, play_out_at = n.play_out_at, finished_at = n.finished_at,
      ended_by = n.ended_by, void_reason = n.void_reason, final_view = n.final_view
    from ${rowsIn('rounds', '$6')} where r.id = n.id and ${WON}
  ),
  new_payments as (insert into payments select * from ${rowsIn('payments', '$7')} where ${WON}),
  new_answers as (insert into answers select * from ${rowsIn('answers', '$8')} where ${WON}),
  shown as (
    update sessions s set rules_shown = n.rules_shown
    from ${rowsIn('sessions', '$9')} where s.token_hash = n.token_hash and ${WON}
  )
  table won`;

const IN_ORDER = [
  'newDebits',
  'endedDebits',
  'newRounds',
  'movedRounds',
  'payments',
  'answers',
  'sessions',
] as const;

/** For each account, all of its changes if it is still at the version that was read, and otherwise none. */
export async function commitAll(database: Database, commits: readonly Commit[]): Promise<boolean[]> {
  const accounts = commits.map(({ account }) => account);
  const ids = accounts.map(({ id }) => id);
  const lists = IN_ORDER.map((list) => toJson(commits.flatMap(({ changes }): object[] => changes[list])));
  const query = CompiledQuery.raw(COMMIT, [ids, toJson(accounts), ...lists]);
  const won = new Set((await database.executeQuery<{ id: number }>(query)).rows.map(({ id }) => id));
  return ids.map((id) => won.has(id));
}
