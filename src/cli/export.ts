import { pipeline } from 'node:stream/promises';
import { Command, Option } from 'commander';
import {
  exportedTransactions,
  transactionLine,
  TRANSACTIONS_HEADER,
} from '../server/backoffice/downloads.ts';
import { csvColumns, csvHeader, csvLine, exportedRounds } from '../server/backoffice/export.ts';
import { OperatorError } from '../server/operator-error.ts';
import type { Database } from '../server/store/schema.ts';
import {
  roundFilter,
  withBackOffice,
  withDatabase,
  withPeriodOptions,
  type PeriodOptions,
} from './database.ts';
import { counted } from './output.ts';

interface Options extends PeriodOptions {
  readonly format: 'jsonl' | 'csv';
  readonly transactions?: true;
}

export function exportCommand(): Command {
  return withPeriodOptions(new Command('export'))
    .description('print the finished rounds of a period')
    .addOption(
      new Option('--format <format>', 'JSON Lines, which replay and verify read, or CSV')
        .choices(['jsonl', 'csv'])
        .default('jsonl'),
    )
    .option(
      '--transactions',
      "print the rounds' bets, wins and rollbacks instead, and those of undealt stakes",
    )
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table export --from 2026-03-01 --to 2026-04-01 --format csv > march.csv',
    )
    .action((options: Options) =>
      options.transactions
        ? withBackOffice(options, (database) => printTransactions(database, options))
        : withDatabase(options, (database) => printRounds(database, options)),
    );
}

async function printRounds(database: Database, options: Options): Promise<void> {
  const filter = await roundFilter(database, options);
  const columns = options.format === 'csv' ? await csvColumns(database, filter) : undefined;
  const rounds = exportedRounds(database, filter);
  await (columns
    ? print('round', rounds, (round) => csvLine(round, columns), csvHeader(columns))
    : print('round', rounds, jsonLine));
}

async function printTransactions(database: Database, options: Options): Promise<void> {
  const transactions = exportedTransactions(database, await roundFilter(database, options));
  await (options.format === 'csv'
    ? print('transaction', transactions, transactionLine, TRANSACTIONS_HEADER)
    : print('transaction', transactions, jsonLine));
}

function jsonLine(row: object): string {
  return `${JSON.stringify(row)}\n`;
}

async function print<Row>(
  noun: string,
  rows: AsyncIterable<Row>,
  lineOf: (row: Row) => string,
  header?: string,
): Promise<void> {
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    if (header) yield header;
    for await (const row of rows) {
      count++;
      yield lineOf(row);
    }
  }
  await pipeline(lines(), process.stdout).catch((error: unknown) => {
    throw new OperatorError(`The export is not complete. It stopped after ${counted(count, noun)}`, error);
  });
  console.error(`Exported ${counted(count, noun)}.`);
}
