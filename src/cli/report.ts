import { Command } from 'commander';
import { reportTotals, type Figures, type Totals } from '../server/backoffice/report.ts';
import { withDatabase, withPeriodOptions, type PeriodOptions } from './database.ts';
import { percent } from './output.ts';

interface Options extends PeriodOptions {
  readonly json?: true;
}

const FIGURE_HEADINGS = ['Staked', 'Returned', 'Actual', '± 1 s.e.', 'Theoretical'];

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
    else console.log((options.json ? totals.map(jsonOf) : textOf(totals)).join('\n'));
  });
}

/** JSON.stringify refuses a bigint, and JSON itself has no limit on digits. */
function jsonOf(value: unknown): string {
  if (typeof value === 'bigint') return value.toString();
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).map(([name, inner]) => `"${name}":${jsonOf(inner)}`);
  return `{${fields.join(',')}}`;
}

function textOf(totals: readonly Totals[]): string[] {
  const whole = totals.map((row) => [
    row.wallet,
    row.currency,
    ...countCells(row.rounds, row.voids),
    ...figureCells(row),
  ]);
  const byBet = totals.flatMap(({ wallet, currency, mainGame, sideBets }) =>
    Object.entries<Figures>({ ...(mainGame && { 'main game': mainGame }), ...sideBets }).map(([bet, row]) => [
      wallet,
      currency,
      bet,
      ...countCells(row.rounds),
      ...figureCells(row),
    ]),
  );
  return [
    ...tableOf(['Wallet', 'Currency'], ['Rounds', 'Void', ...FIGURE_HEADINGS], whole),
    ...(byBet.length > 0
      ? tableOf(['Wallet', 'Currency', 'Bet'], ['Rounds', ...FIGURE_HEADINGS], byBet)
      : []),
    'Amounts are in minor units, without void rounds. The theoretical return is that of best play.',
  ];
}

function countCells(...counts: (number | bigint)[]): string[] {
  return counts.map((count) => count.toLocaleString('en'));
}

function figureCells({ staked, returned, actualRtp, standardError, theoreticalRtp }: Figures): string[] {
  return [
    ...countCells(staked, returned),
    ...[actualRtp, standardError, theoreticalRtp].map((part) => (part === null ? '-' : percent(part, 2))),
  ];
}

/** Text to the left and numbers to the right, with an empty line after. */
function tableOf(textHeadings: string[], numberHeadings: string[], body: readonly string[][]): string[] {
  const rows = [[...textHeadings, ...numberHeadings], ...body];
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = (cell: string, column: number): string =>
    column < textHeadings.length ? cell.padEnd(width(column)) : cell.padStart(width(column));
  return [...rows.map((row) => row.map(padded).join('  ')), ''];
}
