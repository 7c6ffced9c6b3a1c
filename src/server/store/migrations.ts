import { Migrator, sql, type Migration } from 'kysely';
import { OperatorError } from '../operator-error.ts';
import type { Database } from './schema.ts';

/** Add to the end, and never change a released one. A new one only adds, since older servers may be running. */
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
  '004-wallets': statements(`
    alter table accounts rename intents to version;
    alter table accounts
      add wallet text not null default 'demo',
      add operator text not null default '',
      add dealt_at timestamptz,
      drop constraint accounts_player_currency_key,
      add unique (player, currency, operator, wallet);
    alter table accounts alter wallet drop default;
    update accounts set dealt_at =
      (select started_at from rounds where account_id = accounts.id order by revision desc limit 1);

    alter table sessions
      add created_at timestamptz not null default now(),
      add wallet_token text not null default '',
      add lobby_url text,
      add deposit_url text;
    create index sessions_by_age on sessions (created_at);

    alter table answers add created_at timestamptz not null default now();
    create index answers_by_age on answers (created_at);

    create index rounds_by_end on rounds (finished_at, id) where finished_at is not null;

    alter table debits add wallet_token text not null default '';

    alter table payments
      add closes_round boolean not null default true,
      add promised boolean not null default true,
      add refusal text check (refusal in ('session-ended', 'conflict', 'no-such-debit', 'refused')),
      add last_error text,
      add settled_reason text;
    update payments set promised = false
      from debits where debits.id = debit_id and state <> 'applied';

    -- The sweep's indexes get conditions of their own. Sharing one with an index by account, they looked as
    -- cheap to the planner while both were empty, and it would read one through to find a single account.
    drop index rounds_to_play_out, payments_to_retry;
    create index rounds_to_play_out on rounds (play_out_at) where finished_at is null;
    create index payments_to_retry on payments (retry_at)
      where paid_at is null and refusal is distinct from 'conflict'
  `),
  '005-recovery': statements(`
    create table heartbeat (
      id boolean primary key default true check (id),
      beat_at timestamptz not null
    );

    create table currencies (
      wallet text not null,
      code text not null,
      decimals integer not null,
      primary key (wallet, code)
    );
    -- Only Hub88's sessions have recorded their decimals so far.
    insert into currencies
      select distinct on (currency) wallet, currency, (wallet_token::json ->> 'decimals')::integer
      from sessions join accounts on accounts.id = account_id
      where wallet = 'hub88' and wallet_token like '{%'
      order by currency, created_at desc;

    create table restores (restored_at timestamptz primary key);

    create index debits_refused on debits (account_id, created_at) where state = 'refused';
    create index money_owed on payments (account_id, promised, created_at) where paid_at is null and amount > 0
  `),
  // The first release takes a round with a rule that it does not know for a corrupt one, and would refund it.
  // This makes that commit fail. It adds no column, which would break the statements that release has prepared.
  '006-optional-rules': statements(`
    alter table rounds add constraint optional_rules_are_not_damage check (
      case when void_reason is distinct from 'The stored round cannot be replayed.' then true
        when json_typeof(record -> 'rules') is distinct from 'object' then true
        else (record -> 'rules')::jsonb - array['decks', 'dealerHitsSoft17', 'doubleAfterSplit'] = '{}'
      end
    ) not valid
  `),
  // For the same reason `rounds` and `payments` get no column: a round's game is kept with its debits.
  // The columns allow null, which is what an older server writes.
  '007-operators': statements(`
    alter table sessions add sub_partner text;
    alter table debits add table_name text, add game text, add sub_partner text;

    create table operators (
      id text primary key,
      time_zone text not null,
      tables json not null
    );

    create table operator_closures (
      wallet text not null,
      operator text not null,
      table_name text not null,
      closed_at timestamptz not null,
      primary key (wallet, operator, table_name)
    )
  `),
  '008-back-office': statements(`
    create table staff (
      id bigint generated always as identity primary key,
      name text not null,
      role text not null check (role in ('support', 'finance', 'admin')),
      operator text,
      wallets json not null,
      key_hash hex32 not null unique,
      demo boolean not null,
      created_at timestamptz not null default now()
    );
    create unique index staff_by_name on staff (lower(name)) where not demo;

    create table staff_sessions (
      token_hash hex32 primary key,
      staff_id bigint not null references staff on delete cascade,
      expires_at timestamptz not null
    );

    create table audit_log (
      id bigint generated always as identity primary key,
      at timestamptz not null,
      staff text not null,
      via text not null,
      address text,
      action text not null,
      reason text,
      wallet text,
      operator text,
      account_id bigint,
      round_id uuid,
      details json not null
    );
    create index audit_by_action on audit_log (action, id);
    create index audit_by_operator on audit_log (operator, id);
    create index audit_of_round on audit_log (round_id) where round_id is not null;
    create function refuse_audit_change() returns trigger language plpgsql
      as $$ begin raise exception 'The audit log can only be added to.'; end $$;
    create trigger append_only before update or delete or truncate on audit_log
      for each statement execute function refuse_audit_change();

    create table blocks (
      wallet text not null,
      operator text not null,
      player text not null,
      blocked_at timestamptz not null,
      staff text not null,
      reason text not null,
      primary key (player, operator, wallet)
    );

    -- A running server's commit locks accounts and then rounds. In the other order, this would deadlock with it.
    lock table accounts in share mode;

    -- Their conditions keep play cheap: a round enters them once, as it ends, and a stake only if it fails.
    create index rounds_by_deal on rounds (started_at, id) where finished_at is not null;
    create index rounds_of_account_by_deal on rounds (account_id, started_at, id) where finished_at is not null;
    create index failed_debits on debits (created_at, round_id) where state in ('refused', 'rolled-back');
    create index failed_debits_of_account on debits (account_id, created_at, round_id)
      where state in ('refused', 'rolled-back');
    create index accounts_by_name on accounts ((lower(player) collate "C"), player, operator, wallet);
    create index accounts_of_operator on accounts (operator, wallet);
    create index sessions_of_account on sessions (account_id);

    alter table debits add server_version text;

    create table counted_entries (entry_id bigint primary key);

    create table configurations (
      wallet text primary key,
      settings json not null
    )
  `),
  // An older server may begin a new sitting, so an opening balance names the sitting that it belongs to.
  '009-session-limits': statements(`
    create table session_limits (
      account_id bigint primary key references accounts,
      minutes integer not null check (minutes > 0),
      loss bigint not null check (loss > 0),
      began_at timestamptz not null,
      break_ms integer not null,
      first_revision bigint not null
    );

    create table opening_balances (
      account_id bigint primary key references accounts,
      began_at timestamptz not null,
      balance bigint not null
    );

    create table reality_checks (
      account_id bigint primary key references accounts,
      minutes double precision not null check (minutes > 0)
    )
  `),
};

/** PGlite takes one statement a query. Only a semicolon at the end of a line ends one. */
function statements(script: string): Migration {
  return {
    async up(database) {
      for (const statement of script.split(/;$/m)) await sql.raw(statement).execute(database);
    },
  };
}

export function migrator(database: Database): Migrator {
  const provider = { getMigrations: () => Promise.resolve(MIGRATIONS) };
  return new Migrator({ db: database.withoutPlugins(), provider });
}

/** In one transaction and under a lock, so that servers may start at the same moment. */
export async function migrate(database: Database): Promise<void> {
  // A later release may have added more, which this one does not need and the migrator would refuse.
  if ((await pendingMigrations(database)).length === 0) return;
  const { error } = await migrator(database).migrateToLatest();
  if (error !== undefined && (await pendingMigrations(database)).length > 0)
    throw new OperatorError('Cannot migrate the database', error);
}

/** Whether the commands can work on it. They need no later migration, so they need not wait for the servers' upgrade. */
export async function hasTables(database: Database): Promise<boolean> {
  return !(await pendingMigrations(database)).includes('004-wallets');
}

export async function hasOperators(database: Database): Promise<boolean> {
  return !(await pendingMigrations(database)).includes('007-operators');
}

export async function hasBackOffice(database: Database): Promise<boolean> {
  const { rows } = await sql`select where to_regclass('audit_log') is not null`.execute(database);
  return rows.length > 0;
}

async function pendingMigrations(database: Database): Promise<string[]> {
  const migrations = await migrator(database).getMigrations();
  return migrations.filter(({ executedAt }) => executedAt === undefined).map(({ name }) => name);
}
