import { Command } from 'commander';
import type { OperatorScope } from '../server/backoffice/accounts.ts';
import { closeTable, openTable, type Closure } from '../server/backoffice/closures.ts';
import { EVERY_TABLE, type Database } from '../server/store/schema.ts';
import {
  accountFilter,
  commandActor,
  databaseUrlOption,
  dataOption,
  operatorOption,
  staffOption,
  withDatabase,
  type DatabaseOptions,
  type StaffOptions,
} from './database.ts';
import { notBlank } from './options.ts';

interface Options extends DatabaseOptions, StaffOptions {
  readonly reason?: string;
  readonly table?: string;
  readonly operator?: string;
}

type Run = (database: Database, operator: OperatorScope | undefined, options: Options) => Promise<void>;

export function closeCommand(): Command {
  return tableCommand('close', close).description('let rounds in play finish, and start no new one');
}

export function openCommand(): Command {
  return tableCommand('open', open).description('undo "close"');
}

function tableCommand(name: string, run: Run): Command {
  return new Command(name)
    .option('--table <name>', 'only this table', notBlank)
    .addOption(operatorOption("only for this operator's players"))
    .option('--reason <text>', 'why, for the audit log', notBlank)
    .addOption(staffOption())
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .action((options: Options) =>
      withDatabase(options, async (database) => {
        const { operator } = await accountFilter(database, options);
        await run(database, operator, options);
      }),
    );
}

async function close(
  database: Database,
  operator: OperatorScope | undefined,
  options: Options,
): Promise<void> {
  const { table: tableName = EVERY_TABLE } = options;
  await closeTable(database, operator, options, commandActor(options));
  console.log(
    `${nameOf({ tableName, operator: operator?.id })} is closed. Rounds in play can finish: "void --list" shows them.`,
  );
}

async function open(
  database: Database,
  operator: OperatorScope | undefined,
  options: Options,
): Promise<void> {
  const { table: tableName = EVERY_TABLE } = options;
  const remaining = await openTable(database, operator, options, commandActor(options));
  const unless = remaining.length > 0 ? 'its configuration or a closure below' : 'its configuration';
  console.log(`${nameOf({ tableName, operator: operator?.id })} is open, unless ${unless} closes it.`);
  for (const closure of remaining) {
    if (closure.operator === '') {
      console.log(
        `${nameOf({ tableName: closure.tableName })} stays closed to the demo's players until it is opened in the console.`,
      );
      continue;
    }
    const flag = closure.operator === undefined ? 'no --operator' : `--operator ${closure.operator}`;
    console.log(`${nameOf(closure)} stays closed until you run "open" with ${flag}.`);
  }
}

function nameOf({ tableName, operator }: Omit<Closure, 'closedAt'>): string {
  const table = tableName === EVERY_TABLE ? 'Every table' : `The table "${tableName}"`;
  return operator === undefined ? table : `${table} of ${operator}`;
}
