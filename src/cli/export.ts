import { pipeline } from 'node:stream/promises';
import { Command, Option } from 'commander';
import { csvColumns, csvHeader, csvLine, exportedRounds, jsonLine } from '../server/backoffice/export.ts';
import { OperatorError } from '../server/operator-error.ts';
import type { Database } from '../server/store/schema.ts';
import { roundFilter, withDatabase, withPeriodOptions, type PeriodOptions } from './database.ts';
import { counted } from './output.ts';

interface Options extends PeriodOptions {
  readonly format: 'jsonl' | 'csv';
}

export function exportCommand(): Command {
  return withPeriodOptions(new Command('export'))
    .description('print the finished rounds of a period')
    .addOption(
      new Option('--format <format>', 'JSON Lines, which replay and verify read, or CSV')
        .choices(['jsonl', 'csv'])
        .default('jsonl'),
    )
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table export --from 2026-03-01 --to 2026-04-01 --format csv > march.csv',
    )
    .action((options: Options) => withDatabase(options, (database) => printRounds(database, options)));
}

async function printRounds(database: Database, options: Options): Promise<void> {
  const filter = await roundFilter(database, options);
  const columns = options.format === 'csv' ? await csvColumns(database, filter) : undefined;
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    if (columns) yield csvHeader(columns);
    for await (const round of exportedRounds(database, filter)) {
      count++;
      yield columns ? csvLine(round, columns) : jsonLine(round);
    }
  }
  await pipeline(lines(), process.stdout).catch((error: unknown) => {
    throw new OperatorError(`The export is not complete. It stopped after ${counted(count, 'round')}`, error);
  });
  console.error(`Exported ${counted(count, 'round')}.`);
}
