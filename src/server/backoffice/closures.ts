// A table is closed for everyone on the database, or for one operator's players. Neither closure lifts the other.
import { sql } from 'kysely';
import { OperatorError } from '../operator-error.ts';
import { hasOperators } from '../store/migrations.ts';
import { EVERY_TABLE, type Database } from '../store/schema.ts';
import { accountsOf, type OperatorScope } from './accounts.ts';

export interface Closure {
  readonly tableName: string;
  /** Absent if it is for everyone. */
  readonly operator?: string;
}

export async function closeTable(
  database: Database,
  tableName: string,
  operator?: OperatorScope,
): Promise<void> {
  // A misspelt name must not look like a closed table.
  const known = tableName === EVERY_TABLE ? [tableName] : await tablesOf(database, operator);
  if (!known.includes(tableName)) {
    const fault = operator?.tables ? `${operator.id} has no table` : 'No player has sat at a table';
    throw new OperatorError(
      `${fault} named "${tableName}". Name one of: ${known.join(', ') || '(none)'}. Or set "closed": true in its configuration.`,
    );
  }
  if (operator && !(await hasOperators(database)))
    throw new OperatorError(
      'No server of this version has run on this database, and an older one would not notice.',
    );
  const closure = { tableName, closedAt: sql<Date>`now()` };
  const insert = operator
    ? database
        .insertInto('operatorClosures')
        .values(operator.wallets.map((wallet) => ({ ...closure, wallet, operator: operator.id })))
    : database.insertInto('closures').values(closure);
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
}

/** Opening every table lifts each closure of the same reach. It gives those of the other reach that still apply. */
export async function openTable(
  database: Database,
  tableName: string,
  operator?: OperatorScope,
): Promise<Closure[]> {
  const forEveryone = await database
    .selectFrom('closures')
    .select('tableName')
    .orderBy('tableName')
    .execute();
  const forOperators = await operatorClosures(database, operator);
  const closed = (operator ? forOperators : forEveryone).map((closure) => closure.tableName);
  const isAll = tableName === EVERY_TABLE;
  if (!isAll && closed.includes(EVERY_TABLE)) {
    throw new OperatorError(
      'Every table is closed. Run "open" without --table, then close those that should stay so.',
    );
  }
  if (!isAll && !closed.includes(tableName)) {
    throw new OperatorError(
      `"close${operator ? ` --operator ${operator.id}` : ''}" has not closed a table named "${tableName}". It has closed: ${closed.join(', ') || '(none)'}.`,
    );
  }
  const lifted = isAll ? closed : [tableName];
  if (lifted.length > 0) {
    await (operator
      ? database
          .deleteFrom('operatorClosures')
          .where('operator', '=', operator.id)
          .where('wallet', 'in', operator.wallets)
          .where('tableName', 'in', lifted)
          .execute()
      : database.deleteFrom('closures').where('tableName', 'in', lifted).execute());
  }

  if (isAll && !operator) return forOperators;
  const asked = [EVERY_TABLE, ...(isAll ? await tablesOf(database, operator) : [tableName])];
  return (operator ? forEveryone : forOperators).filter((closure) => asked.includes(closure.tableName));
}

async function operatorClosures(database: Database, operator?: OperatorScope): Promise<Closure[]> {
  if (!(await hasOperators(database))) return [];
  const all = database
    .selectFrom('operatorClosures')
    .select(['operator', 'tableName'])
    .distinct()
    .orderBy('operator')
    .orderBy('tableName');
  return (
    operator ? all.where('operator', '=', operator.id).where('wallet', 'in', operator.wallets) : all
  ).execute();
}

/** A configured operator's tables, and otherwise those that have been played at. */
async function tablesOf(database: Database, operator?: OperatorScope): Promise<readonly string[]> {
  if (operator?.tables) return operator.tables;
  const sessions = await accountsOf(database, { operator })
    .innerJoin('sessions', 'sessions.accountId', 'accounts.id')
    .select('tableName')
    .distinct()
    .orderBy('tableName')
    .execute();
  return sessions.map(({ tableName }) => tableName);
}
