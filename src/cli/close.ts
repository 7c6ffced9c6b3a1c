import { Command } from 'commander';
import { OperatorError } from '../server/operator-error.ts';
import { closedTables, closeTable, openTable, playedTables } from '../server/backoffice/closures.ts';
import { EVERY_TABLE, type Database } from '../server/store/schema.ts';
import { databaseUrlOption, dataOption, withDatabase, type DatabaseOptions } from './database.ts';
import { notBlank } from './options.ts';

interface Options extends DatabaseOptions {
  readonly table?: string;
}

export function closeCommand(): Command {
  return tableCommand('close', close).description('let rounds in play finish, and start no new one');
}

export function openCommand(): Command {
  return tableCommand('open', open).description('undo "close"');
}

function tableCommand(name: string, run: (database: Database, table: string) => Promise<void>): Command {
  return new Command(name)
    .option('--table <name>', 'only this table', notBlank)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .action((options: Options) =>
      withDatabase(options, (database) => run(database, options.table ?? EVERY_TABLE)),
    );
}

async function close(database: Database, table: string): Promise<void> {
  // A misspelt name must not look like a closed table.
  const known = table === EVERY_TABLE ? [table] : await playedTables(database);
  if (!known.includes(table)) {
    throw new OperatorError(
      `No player has sat at a table named "${table}". Name one of: ${known.join(', ') || '(none)'}. Or set "closed": true in its configuration.`,
    );
  }
  await closeTable(database, table);
  console.log(`${nameOf(table)} is closed. Rounds in play can finish: "void --list" shows them.`);
}

async function open(database: Database, table: string): Promise<void> {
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
}

function nameOf(table: string): string {
  return table === EVERY_TABLE ? 'Every table' : `The table "${table}"`;
}
