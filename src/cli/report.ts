import { Command } from 'commander';
import { reportTotals, type Totals } from '../server/backoffice/report.ts';
import { withDatabase, withPeriodOptions, type PeriodOptions } from './database.ts';
import { percent } from './output.ts';

interface Options extends PeriodOptions {
  readonly json?: true;
}

const HEADINGS = [
  'Wallet',
  'Currency',
  'Rounds',
  'Void',
  'Staked',
  'Returned',
  'Actual',
  '± 1 s.e.',
  'Theoretical',
];
const TEXT_COLUMNS = 2;

export function reportCommand(): Command {
  return withPeriodOptions(new Command('report'))
    .description('total the stakes and returns of a period, by currency, against the theoretical return')
    .option('--json', 'print JSON Lines, one for each currency')
    .addHelpText('after', '\nExample:\n  blackjack-table report --from 2026-03-01 --to 2026-04-01')
    .action(report);
}

function report(options: Options): Promise<void> {
  return withDatabase(options, async (database) => {
    const totals = await reportTotals(database, options);
    if (totals.length === 0) console.error('No round finished in this period.');
    else console.log((options.json ? totals.map(jsonOf) : tableOf(totals)).join('\n'));
  });
}

/** JSON.stringify refuses a bigint, and JSON itself has no limit on digits. */
function jsonOf(totals: Totals): string {
  const fields = Object.entries(totals).map(
    ([name, value]) => `"${name}":${typeof value === 'bigint' ? value.toString() : JSON.stringify(value)}`,
  );
  return `{${fields.join(',')}}`;
}

function tableOf(totals: readonly Totals[]): string[] {
  const rows = [
    HEADINGS,
    ...totals.map((row) => [
      row.wallet,
      row.currency,
      ...[row.rounds, row.voids, row.staked, row.returned].map((count) => count.toLocaleString('en')),
      ...[row.actualRtp, row.standardError, row.theoreticalRtp].map((part) =>
        part === null ? '-' : percent(part, 2),
      ),
    ]),
  ];
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return [
    ...rows.map((row) =>
      row
        .map((cell, column) =>
          column < TEXT_COLUMNS ? cell.padEnd(width(column)) : cell.padStart(width(column)),
        )
        .join('  '),
    ),
    '',
    'Amounts are in minor units, without void rounds. The theoretical return is that of best play.',
  ];
}
