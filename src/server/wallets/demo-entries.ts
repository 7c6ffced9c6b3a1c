import { CompiledQuery } from 'kysely';
import type { Database, Tables } from '../store/schema.ts';

export type Entry = Tables['demoEntries'];

export interface Entered {
  readonly id: string;
  readonly balance: number;
  /** Null if the id was in the ledger already, or the change would have overdrawn. */
  readonly change: number | null;
}

const ENTER = `
  with locked as (
    select * from demo_balances where player = any($1) order by player, currency for no key update
  ),
  asked as (
    select * from json_populate_recordset(null::demo_entries, $2) join locked using (player, currency)
  ),
  entered as (
    insert into demo_entries select id, player, currency, change from asked where balance + change >= 0
    on conflict do nothing returning id, change
  ),
  outcome as (
    select id, player, currency, balance + coalesce(entered.change, 0) as balance, entered.change
    from asked left join entered using (id)
  ),
  moved as (
    update demo_balances b set balance = outcome.balance from outcome
    where b.player = outcome.player and b.currency = outcome.currency and change <> 0
  )
  select id, balance, change from outcome`;

/** Makes each change once for its id. A player may have only one entry in the list. */
export async function enterAll(
  database: Database,
  entries: readonly Entry[],
): Promise<(Entered | undefined)[]> {
  const parameters = [entries.map(({ player }) => player), JSON.stringify(entries)];
  const { rows } = await database.executeQuery<Entered>(CompiledQuery.raw(ENTER, parameters));
  return entries.map(({ id }) => rows.find((row) => row.id === id));
}
