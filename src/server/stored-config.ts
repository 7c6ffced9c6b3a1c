// At start-up and at each reload, holds the configuration against what is already in the database.
import { sql } from 'kysely';
import { resolveTable } from '../config/table.ts';
import { tableNamed } from './config.ts';
import type { ServerContext } from './context.ts';
import { operatorOfWallet, type OperatorConfig } from './operator-config.ts';
import { configError } from './operator-error.ts';
import type { Database } from './store/schema.ts';

type WalletConfig = Pick<ServerContext, 'walletName' | 'config'>;

/** Every stored amount is in minor units, so other decimals would change the worth of each. */
export async function fixDecimals(database: Database, wallets: readonly WalletConfig[]): Promise<void> {
  const keyOf = ({ wallet, code }: { wallet: string; code: string }): string => `${code} ${wallet}`;
  const rows = wallets.flatMap(({ walletName: wallet, config }) =>
    Object.values(config.tables)
      .flatMap(({ currencies }) => Object.entries(currencies))
      .map(([code, { decimals }]) => ({ wallet, code: code.toUpperCase(), decimals })),
  );
  const configured = new Map(rows.map((row) => [keyOf(row), row]));
  async function refuseChanges(): Promise<void> {
    const stored = await database.selectFrom('currencies').selectAll().execute();
    const faults = stored.flatMap((row) => {
      const { code, decimals } = configured.get(keyOf(row)) ?? row;
      return decimals === row.decimals
        ? []
        : `${code} has ${decimals} decimals, but its amounts are stored with ${row.decimals}. Set it back to ${row.decimals}, or give the new unit another code.`;
    });
    if (faults.length > 0) throw configError('The configuration', new Set(faults));
  }
  // Before, so that a refused configuration stores nothing, and after, in case another server starts at the same time.
  await refuseChanges();
  await sql`
    insert into currencies (wallet, code, decimals)
    select wallet, code, decimals from json_populate_recordset(null::currencies, ${JSON.stringify([...configured.values()])})
    order by wallet, code on conflict do nothing`.execute(database);
  await refuseChanges();
}

/** Only a server that has an operator can pay its players, and under a new id it would be another operator. */
export async function faultsOfLostOperators(
  database: Database,
  configured: readonly string[],
): Promise<string[]> {
  const { rows } = await sql<{ wallet: string; rounds: number; transactions: number }>`
    select (select wallet from accounts where id = account_id) as wallet,
      count(*) filter (where is_round) as rounds, count(*) filter (where not is_round) as transactions
    from (
      select account_id, true as is_round from rounds where phase = 'open'
      union all select account_id, false from debits where state = 'intent'
      union all select account_id, false from payments where paid_at is null
    ) unfinished
    group by 1 order by 1`.execute(database);
  return rows.flatMap(({ wallet, rounds, transactions }) => {
    const id = operatorOfWallet(wallet);
    return id === undefined || configured.includes(id)
      ? []
      : `operators lacks "${id}", which still has open rounds (${rounds}) or unsettled transactions (${transactions}). Put it back under that id, run "close --operator ${id}", and remove it once "void --list" and "owed" show nothing of it.`;
  });
}

/** One that is removed keeps its row, since its rounds are still reported. */
export async function recordOperators(
  database: Database,
  operators: Record<string, OperatorConfig>,
): Promise<void> {
  const rows = Object.entries(operators)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, { timeZone, tables }]) => ({ id, timeZone, tables: JSON.stringify(tables) }));
  if (rows.length === 0) return;
  await database
    .insertInto('operators')
    .values(rows)
    .onConflict((conflict) =>
      conflict.column('id').doUpdateSet((row) => ({
        timeZone: row.ref('excluded.timeZone'),
        tables: sql`excluded.tables`,
      })),
    )
    .execute();
}

export async function warnOfStrandedRounds({
  database,
  config,
  walletName,
  log,
}: WalletConfig & Pick<ServerContext, 'database' | 'log'>): Promise<void> {
  const groups = await database
    .selectFrom('rounds')
    .innerJoin('accounts', 'accounts.id', 'rounds.accountId')
    .select(({ fn }) => ['tableName as table', 'currency', fn.countAll<number>().as('rounds')])
    .where('phase', '=', 'open')
    .where('wallet', '=', walletName)
    .groupBy(['tableName', 'currency'])
    .execute();
  for (const group of groups) {
    const table = tableNamed(config, group.table);
    if (table && !('faults' in resolveTable(table, 'real', group.currency))) continue;
    log.warn(
      { ...group, operator: operatorOfWallet(walletName) },
      `open rounds are in a ${table ? 'currency' : 'table'} that is no longer configured, and will be played out unless their players can reach them`,
    );
  }
}
