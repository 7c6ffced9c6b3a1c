import { Migrator, sql, type Migration } from 'kysely';
import { OperatorError } from '../operator-error.ts';
import type { Database } from './schema.ts';

/** Add to the end, and never change one that has been released. */
const MIGRATIONS = {
  '001-play': statements(`
    create domain hex32 as text check (value ~ '^[0-9a-f]{64}$');

    create table accounts (
      id bigint generated always as identity primary key,
      player text not null,
      currency text not null,
      revision bigint not null default 0,
      intents bigint not null default 0,
      secret hex32 not null,
      balance bigint not null default 0,
      unique (player, currency)
    );

    create table sessions (
      token_hash hex32 primary key,
      account_id bigint not null references accounts,
      table_name text not null,
      rules_shown text,
      expires_at timestamptz
    );

    create table rounds (
      id uuid primary key,
      account_id bigint not null references accounts,
      revision bigint not null,
      table_name text not null,
      phase text not null check (phase in ('open', 'settled', 'void')),
      record json not null,
      commitment hex32 not null,
      server_seed hex32 not null,
      client_seed text not null check (client_seed ~ '^[ -~]{1,128}$'),
      staked bigint not null,
      returned bigint not null default 0,
      balance_before bigint not null,
      balance_after bigint,
      started_at timestamptz not null,
      play_out_at timestamptz not null,
      finished_at timestamptz,
      ended_by text check (ended_by in ('player', 'timeout', 'void')),
      void_reason text,
      final_view json,
      unique (account_id, revision)
    );
    create unique index one_open_round on rounds (account_id) where phase = 'open';
    create index rounds_to_play_out on rounds (play_out_at) where phase = 'open';

    create table answers (
      account_id bigint not null references accounts,
      command_id uuid not null,
      command json not null,
      reply json not null,
      primary key (account_id, command_id)
    );

    create table debits (
      id uuid primary key,
      account_id bigint not null references accounts,
      round_id uuid not null,
      amount bigint not null check (amount > 0),
      state text not null check (state in ('intent', 'applied', 'refused', 'rolled-back')),
      created_at timestamptz not null,
      held_until timestamptz not null
    );
    create unique index one_intent on debits (account_id) where state = 'intent';
    create index debits_of_round on debits (round_id);

    create table payments (
      id uuid primary key,
      account_id bigint not null references accounts,
      round_id uuid not null,
      debit_id uuid not null unique references debits,
      kind text not null check (kind in ('credit', 'rollback')),
      amount bigint not null check (amount >= 0),
      attempts integer not null default 0,
      created_at timestamptz not null,
      retry_at timestamptz not null,
      held_until timestamptz,
      paid_at timestamptz
    );
    create unique index one_credit on payments (round_id) where kind = 'credit';
    create index payments_owed on payments (account_id) where paid_at is null;
    create index payments_to_retry on payments (retry_at) where paid_at is null
  `),
  '002-demo-ledger': statements(`
    create table demo_balances (
      player text not null,
      currency text not null,
      balance bigint not null check (balance >= 0),
      primary key (player, currency)
    );

    create table demo_entries (
      id uuid primary key,
      player text not null,
      currency text not null,
      change bigint not null,
      foreign key (player, currency) references demo_balances
    )
  `),
  '003-sittings': statements(`
    create table sittings (
      account_id bigint primary key references accounts,
      first_revision bigint not null,
      began_at timestamptz not null,
      checked_at timestamptz not null,
      seen_at timestamptz not null
    );

    create table closures (
      table_name text primary key,
      closed_at timestamptz not null
    )
  `),
};

/** PGlite takes one statement a query. */
function statements(script: string): Migration {
  return {
    async up(database) {
      for (const statement of script.split(';')) await sql.raw(statement).execute(database);
    },
  };
}

function migrator(database: Database): Migrator {
  const provider = { getMigrations: () => Promise.resolve(MIGRATIONS) };
  return new Migrator({ db: database.withoutPlugins(), provider });
}

/** In one transaction and under a lock, so that servers may start at the same moment. */
export async function migrate(database: Database): Promise<void> {
  const { error } = await migrator(database).migrateToLatest();
  if (error === undefined) return;
  const newer = error instanceof Error && error.message.startsWith('corrupted migrations');
  throw newer
    ? new OperatorError('A newer version of blackjack-table has used this database. Run that version.')
    : new OperatorError('Cannot migrate the database', error);
}

export async function isMigrated(database: Database): Promise<boolean> {
  const migrations = await migrator(database).getMigrations();
  return migrations.every(({ executedAt }) => executedAt !== undefined);
}
