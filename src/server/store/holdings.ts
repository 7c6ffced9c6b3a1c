import { CompiledQuery } from 'kysely';
import { EVERY_TABLE } from '../play/closures.ts';
import { fromJson } from './json-rows.ts';
import type {
  Account,
  Database,
  Debit,
  Payment,
  StoredAnswer,
  StoredRound,
  StoredSession,
} from './schema.ts';

/** All that is unfinished in one account, as one statement saw it. */
export interface Holdings {
  readonly account: Account;
  round: StoredRound | undefined;
  /** The debits that the unfinished round really took, oldest first. */
  stakes: Debit[];
  intent: Debit | undefined;
  owed: Payment[];
  /** The first answer to the command in hand, if that was carried out before. */
  readonly earlier: Pick<StoredAnswer, 'command' | 'reply'> | undefined;
}

type Json = Record<string, unknown>;

interface Row {
  account: Json;
  round: Json | null;
  stakes: Json[] | null;
  intent: Json | null;
  owed: Json[] | null;
  earlier: Json | null;
}

const holdings = (commandId: string): string => `
  to_json(a) as account,
  (select to_json(r) from rounds r where account_id = a.id and phase = 'open') as round,
  (
    select json_agg(d order by created_at) from debits d
    where round_id = (select id from rounds where account_id = a.id and phase = 'open') and state = 'applied'
  ) as stakes,
  (select to_json(d) from debits d where account_id = a.id and state = 'intent') as intent,
  (select json_agg(p order by created_at) from payments p where account_id = a.id and paid_at is null) as owed,
  (select to_json(e) from answers e where account_id = a.id and command_id = ${commandId}) as earlier`;

const BY_ACCOUNT = `select ${holdings('$2')} from accounts a where id = $1`;

// Losing a renewal in a crash only shortens one idle period, so this commit does not wait for the disk.
const BY_TOKEN = `
  with s as (
    update sessions
    set expires_at = case when expires_at > $3 then $3 + ($4::json ->> table_name)::float8 * interval '1 minute' end
    where token_hash = any(array(
      select token_hash from sessions where token_hash = any($1::text[]) order by token_hash for no key update
    ))
    returning *
  )
  select
    set_config('synchronous_commit', 'off', true),
    to_json(s) as session,
    exists (select from closures where table_name in (s.table_name, '${EVERY_TABLE}')) as shut,
    ${holdings('($2::uuid[])[array_position($1, s.token_hash::text)]')}
  from s join accounts a on a.id = s.account_id`;

export async function readHoldings(
  database: Database,
  accountId: number,
  commandId: string | null,
): Promise<Holdings> {
  const { rows } = await database.executeQuery<Row>(CompiledQuery.raw(BY_ACCOUNT, [accountId, commandId]));
  if (!rows[0]) throw new RangeError(`No account has the id ${accountId}`);
  return holdingsIn(rows[0]);
}

export interface Visit {
  readonly tokenHash: string;
  readonly commandId: string | null;
}

export interface Visited {
  readonly session: StoredSession;
  /** Whether the `close` command has closed its table. */
  readonly shut: boolean;
  readonly holdings: Holdings;
}

/** By table. A session at any other table expires. */
export type IdleMinutes = Readonly<Record<string, number>>;

/** Starts each live session's idle period again, or marks it expired, and reads its account in the same trip. */
export async function visitAll(
  database: Database,
  visits: readonly Visit[],
  now: Date,
  idleMinutes: IdleMinutes,
): Promise<(Visited | undefined)[]> {
  const hashes = visits.map(({ tokenHash }) => tokenHash);
  const parameters = [hashes, visits.map(({ commandId }) => commandId), now, JSON.stringify(idleMinutes)];
  const { rows } = await database.executeQuery<Row & { session: Json; shut: boolean }>(
    CompiledQuery.raw(BY_TOKEN, parameters),
  );
  const byHash = new Map(rows.map((row) => [row.session.token_hash, row]));
  return hashes.map((hash) => {
    const row = byHash.get(hash);
    return (
      row && { session: fromJson(row.session) as StoredSession, shut: row.shut, holdings: holdingsIn(row) }
    );
  });
}

function holdingsIn({ account, round, stakes, intent, owed, earlier }: Row): Holdings {
  return {
    account: fromJson(account),
    round: round ? fromJson(round) : undefined,
    stakes: stakes?.map(fromJson) ?? [],
    intent: intent ? fromJson(intent) : undefined,
    owed: owed?.map(fromJson) ?? [],
    earlier: earlier ?? undefined,
  } as Holdings;
}
