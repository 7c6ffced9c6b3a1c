import { OperatorError } from '../server/operator-error.ts';
import { closedTables, closeTable, EVERY_TABLE, openTable, playedTables } from '../server/play/closures.ts';
import type { DatabaseOptions } from './database-options.ts';
import { withDatabase } from './with-database.ts';

export interface DoorOptions extends DatabaseOptions {
  readonly table?: string;
}

export function close(options: DoorOptions): Promise<void> {
  const { table = EVERY_TABLE } = options;
  return withDatabase(options, async (database) => {
    // A misspelt name must not look like a closed table.
    const known = table === EVERY_TABLE ? [table] : await playedTables(database);
    if (!known.includes(table)) {
      throw new OperatorError(
        `No player has sat at a table named "${table}". Name one of: ${known.join(', ') || '(none)'}. Or set "closed": true in its configuration.`,
      );
    }
    await closeTable(database, table);
    console.log(`${nameOf(table)} is closed. Rounds in play can finish: "void --list" shows them.`);
  });
}

export function open(options: DoorOptions): Promise<void> {
  const { table = EVERY_TABLE } = options;
  return withDatabase(options, async (database) => {
    const closed = await closedTables(database);
    if (table !== EVERY_TABLE && closed.includes(EVERY_TABLE)) {
      throw new OperatorError(
        'Every table is closed. Run "open" without --table, then close those that should stay so.',
      );
    }
    if (table !== EVERY_TABLE && !closed.includes(table)) {
      throw new OperatorError(
        `"close" has not closed a table named "${table}". It has closed: ${closed.join(', ') || '(none)'}.`,
      );
    }
    await openTable(database, table);
    console.log(`${nameOf(table)} is open, unless its configuration closes it.`);
  });
}

function nameOf(table: string): string {
  return table === EVERY_TABLE ? 'Every table' : `The table "${table}"`;
}
