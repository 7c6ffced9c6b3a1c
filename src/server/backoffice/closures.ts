// A table is closed for everyone on the database, or for one operator's players. Neither closure lifts the other.
import { sql } from 'kysely';
import type { ServerConfig } from '../config.ts';
import type { OperatorQuery, TableBody, TableList, TableState } from '../console/api.ts';
import { InvalidInput, OperatorError } from '../operator-error.ts';
import { hasOperators } from '../store/migrations.ts';
import { EVERY_TABLE, type Database } from '../store/schema.ts';
import { DEMO_WALLET } from '../wallets/demo-ledger.ts';
import { accountsOf, narrowScope, type OperatorScope } from './accounts.ts';
import { recordAudit, type Actor } from './audit.ts';

/** The whole configuration's. A command reads none. */
type Configured = Pick<ServerConfig, 'tables' | 'operators'>;

export interface Closure {
  readonly tableName: string;
  /** Absent if it is for everyone. */
  readonly operator?: string;
  readonly closedAt: Date;
}

export async function listTables(
  database: Database,
  scope: OperatorScope | undefined,
  query: OperatorQuery,
  config: Configured,
): Promise<TableList> {
  const operator = await narrowScope(database, scope, query.operator);
  const names = await tablesOf(database, operator, config);
  const closures = [
    ...(await closuresForEveryone(database)),
    ...(await operatorClosures(database, operator)),
  ].filter(({ tableName }) => !operator || [EVERY_TABLE, ...names].includes(tableName));
  const open = await accountsOf(database, { operator })
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .select(({ fn }) => ['tableName', fn.countAll<number>().as('count')])
    .where('phase', '=', 'open')
    .groupBy('tableName')
    .execute();
  const tables = Object.entries(config.tables)
    .filter(([name]) => names.includes(name))
    .map(([table, { game = 'classic', closed }]): TableState => {
      const isClosedFor = (id?: string): boolean =>
        closures.some(
          (closure) => closure.operator === id && [table, EVERY_TABLE].includes(closure.tableName),
        );
      const causes = {
        configuration: closed,
        everyone: isClosedFor(),
        operator: operator && isClosedFor(operator.id),
      };
      return {
        table,
        game,
        closedBy: (['configuration', 'everyone', 'operator'] as const).filter((cause) => causes[cause]),
        openRounds: open.find(({ tableName }) => tableName === table)?.count ?? 0,
      };
    });
  return {
    tables,
    closures: closures.map((closure) => ({
      table: closure.tableName === EVERY_TABLE ? null : closure.tableName,
      operator: closure.operator ?? null,
      closedAt: closure.closedAt.toISOString(),
    })),
  };
}

export async function closeTable(
  database: Database,
  scope: OperatorScope | undefined,
  { table: tableName = EVERY_TABLE, reason, operator: id }: Partial<TableBody>,
  actor: Actor,
  config?: Configured,
): Promise<void> {
  const operator = await narrowScope(database, scope, id);
  // A misspelt name must not look like a closed table.
  const known = tableName === EVERY_TABLE ? [tableName] : await tablesOf(database, operator, config);
  if (!known.includes(tableName)) {
    const choices = `named "${tableName}". Name one of: ${known.join(', ') || '(none)'}.`;
    throw new InvalidInput(
      (config ?? operator?.tables)
        ? `${operator?.tables ? `${operator.id} has` : 'There is'} no table ${choices}`
        : `No player has sat at a table ${choices} Or set "closed": true in its configuration.`,
    );
  }
  if (operator && !(await hasOperators(database)))
    throw new OperatorError(
      'No server of this version has run on this database, and an older one would not notice.',
    );
  const closure = { tableName, closedAt: sql<Date>`now()` };
  await database.transaction().execute(async (transaction) => {
    const insert = operator
      ? transaction
          .insertInto('operatorClosures')
          .values(operator.wallets.map((wallet) => ({ ...closure, wallet, operator: operator.id })))
      : transaction.insertInto('closures').values(closure);
    await insert.onConflict((conflict) => conflict.doNothing()).execute();
    await recordAudit(transaction, actor, {
      action: 'close-table',
      reason,
      operator,
      details: { table: tableName },
    });
  });
}

/** Opening every table lifts each closure of the same reach. It gives those of the other reach that still apply. */
export async function openTable(
  database: Database,
  scope: OperatorScope | undefined,
  { table: tableName = EVERY_TABLE, reason, operator: id }: Partial<TableBody>,
  actor: Actor,
): Promise<Closure[]> {
  // The demo's key closes a table for players who have no operator.
  const operator =
    id === '' && !scope ? { id, wallets: [DEMO_WALLET] } : await narrowScope(database, scope, id);
  const forEveryone = await closuresForEveryone(database);
  const forOperators = await operatorClosures(database, operator);
  const closed = (operator ? forOperators : forEveryone).map((closure) => closure.tableName);
  const isAll = tableName === EVERY_TABLE;
  if (!isAll && closed.includes(EVERY_TABLE))
    throw new OperatorError('Every table is closed. Open every table, then close those that should stay so.');
  if (!isAll && !closed.includes(tableName)) {
    const whom = operator ? `for ${operator.id || 'the demo'} alone` : 'for everyone';
    throw new OperatorError(
      `No table named "${tableName}" has been closed ${whom}. These have: ${closed.join(', ') || '(none)'}.`,
    );
  }
  const lifted = isAll ? closed : [tableName];
  if (lifted.length > 0) {
    await database.transaction().execute(async (transaction) => {
      await (operator
        ? transaction
            .deleteFrom('operatorClosures')
            .where('operator', '=', operator.id)
            .where('wallet', 'in', operator.wallets)
            .where('tableName', 'in', lifted)
            .execute()
        : transaction.deleteFrom('closures').where('tableName', 'in', lifted).execute());
      await recordAudit(transaction, actor, {
        action: 'open-table',
        reason,
        operator,
        details: { table: tableName },
      });
    });
  }

  if (isAll && !operator) return forOperators;
  const asked = [EVERY_TABLE, ...(isAll ? await tablesOf(database, operator) : [tableName])];
  return (operator ? forEveryone : forOperators).filter((closure) => asked.includes(closure.tableName));
}

function closuresForEveryone(database: Database): Promise<Closure[]> {
  return database.selectFrom('closures').select(['tableName', 'closedAt']).orderBy('tableName').execute();
}

async function operatorClosures(database: Database, operator?: OperatorScope): Promise<Closure[]> {
  if (!(await hasOperators(database))) return [];
  const all = database
    .selectFrom('operatorClosures')
    .select(({ fn }) => ['operator', 'tableName', fn.min('closedAt').as('closedAt')])
    .groupBy(['operator', 'tableName'])
    .orderBy('operator')
    .orderBy('tableName');
  return (
    operator ? all.where('operator', '=', operator.id).where('wallet', 'in', operator.wallets) : all
  ).execute();
}

/** A configured operator's own. Any other plays at those that no operator lists, or has played at some. */
async function tablesOf(
  database: Database,
  operator?: OperatorScope,
  config?: Configured,
): Promise<readonly string[]> {
  if (operator?.tables) return operator.tables;
  if (config) {
    const taken = operator ? Object.values(config.operators).flatMap(({ tables }) => tables) : [];
    return Object.keys(config.tables).filter((name) => !taken.includes(name));
  }
  const sessions = await accountsOf(database, { operator })
    .innerJoin('sessions', 'sessions.accountId', 'accounts.id')
    .select('tableName')
    .distinct()
    .orderBy('tableName')
    .execute();
  return sessions.map(({ tableName }) => tableName);
}
