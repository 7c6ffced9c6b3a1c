// At start-up, holds the configuration against what is already in the database.
import { resolveTable } from '../config/table.ts';
import { tableNamed } from './config.ts';
import type { ServerContext } from './context.ts';
import { configError } from './operator-error.ts';

/** Every stored amount is in minor units, so other decimals would change the worth of each. */
export async function fixDecimals({ database, config, walletName: wallet }: ServerContext): Promise<void> {
  const configured = new Map(
    Object.values(config.tables)
      .flatMap(({ currencies }) => Object.entries(currencies))
      .map(([code, { decimals }]) => [code.toUpperCase(), decimals]),
  );
  async function refuseChanges(): Promise<void> {
    const stored = await database.selectFrom('currencies').selectAll().where('wallet', '=', wallet).execute();
    const faults = stored
      .filter(({ code, decimals }) => (configured.get(code) ?? decimals) !== decimals)
      .map(
        ({ code, decimals }) =>
          `${code} has ${configured.get(code)} decimals, but its amounts are stored with ${decimals}. Set it back to ${decimals}, or give the new unit another code.`,
      );
    if (faults.length > 0) throw configError('The configuration', faults);
  }
  // Before, so that a refused configuration stores nothing, and after, in case another server starts at the same time.
  await refuseChanges();
  await database
    .insertInto('currencies')
    .values(
      [...configured.keys()].sort().map((code) => ({ wallet, code, decimals: configured.get(code) ?? 0 })),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await refuseChanges();
}

export async function warnOfStrandedRounds({
  database,
  config,
  walletName,
  log,
}: ServerContext): Promise<void> {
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
      group,
      `open rounds are in a ${table ? 'currency' : 'table'} that is no longer configured, and will be played out unless their players can reach them`,
    );
  }
}
