import pg from 'pg';

export async function runSql(url, statements) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    for (const statement of statements) await client.query(statement);
  } finally {
    await client.end();
  }
}

/**
 * Gives each account a past, until there are `count` rounds: copies of rounds that were really played, 10,000
 * a day, each with its debit, its payment, their ledger entries and one answer. Ids are scattered as real ones are.
 */
export function storeRounds(url, count, accounts) {
  const id = (kind) => `md5('${kind}' || n)::uuid`;
  return runSql(url, [
    // Foreign keys hold by construction, and checking them would take most of the time.
    'set session_replication_role = replica',
    `create temporary table model as
       select row_number() over () - 1 as place, * from rounds where phase = 'settled' limit 100`,
    `create temporary view past as
       select n, a.id as account, player, currency, n / ${accounts} + 1e6 as turn,
         date_trunc('second', now()) - (${count} - n) * interval '8.64 seconds' as time, model.*
       from generate_series(1, ${count}) n
       join (select row_number() over () - 1 as place, * from accounts where player <> 'demo') a on a.place = n % ${accounts}
       join model on model.place = n % 97`,
    `insert into rounds (id, account_id, revision, table_name, phase, record, commitment, server_seed, client_seed, staked,
       returned, balance_before, balance_after, started_at, play_out_at, finished_at, ended_by, final_view)
     select ${id('round')}, account, turn, table_name, phase, record, commitment, server_seed, client_seed, staked,
       returned, balance_before, balance_after, time, time, time, ended_by, final_view from past`,
    `insert into debits (id, account_id, round_id, amount, state, created_at, held_until)
     select ${id('debit')}, account, ${id('round')}, staked, 'applied', time, time from past`,
    `insert into payments (id, account_id, round_id, debit_id, kind, amount, created_at, retry_at, paid_at)
     select ${id('win')}, account, ${id('round')}, ${id('debit')}, 'credit', returned, time, time, time from past`,
    `insert into demo_entries select ${id('debit')}, player, currency, -staked from past
     union all select ${id('win')}, player, currency, returned from past`,
    `insert into answers select account, ${id('command')}, record, final_view, now() from past`,
    'update accounts set revision = revision + 2e6',
    'vacuum analyze',
    'checkpoint',
  ]);
}
