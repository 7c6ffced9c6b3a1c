import { Command, InvalidArgumentError } from 'commander';
import {
  DIMENSIONS,
  reportTotals,
  type Dimension,
  type Figures,
  type Totals,
} from '../server/backoffice/report.ts';
import { roundFilter, withDatabase, withPeriodOptions, type PeriodOptions } from './database.ts';
import { percent } from './output.ts';

interface Options extends PeriodOptions {
  readonly json?: true;
  readonly by?: readonly Dimension[];
}

/** In lower case, each is also its name in `--by`. */
const HEADINGS: Record<Dimension, string> = {
  operator: 'Operator',
  subPartner: 'Sub-partner',
  table: 'Table',
  game: 'Game',
  day: 'Day',
};
const BY_NAMES = DIMENSIONS.map((dimension) => HEADINGS[dimension].toLowerCase());

const FIGURE_HEADINGS = ['Staked', 'Returned', 'Actual', '± 1 s.e.', 'Theoretical'];

export function reportCommand(): Command {
  return withPeriodOptions(new Command('report'))
    .description('total the stakes and returns of a period, by currency, against the theoretical return')
    .option(
      '--by <list>',
      `also divide the rows by any of ${BY_NAMES.join(', ')}, with commas between`,
      parseBy,
    )
    .option('--json', 'print JSON Lines, one for each row')
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table report --from 2026-03-01 --to 2026-04-01\n  blackjack-table report --operator north --by day,game',
    )
    .action(report);
}

function parseBy(text: string, earlier: readonly Dimension[] = []): Dimension[] {
  const named = text.split(',').map((name) => {
    const dimension = DIMENSIONS[BY_NAMES.indexOf(name.trim())];
    if (dimension) return dimension;
    throw new InvalidArgumentError(`It must be any of ${BY_NAMES.join(', ')}, with commas between.`);
  });
  return [...earlier, ...named];
}

function report(options: Options): Promise<void> {
  return withDatabase(options, async (database) => {
    const { timeZone, ...filter } = await roundFilter(database, options);
    const by = [...new Set([...(filter.operator ? (['operator'] as const) : []), ...(options.by ?? [])])];
    const totals = await reportTotals(database, filter, { by, timeZone });
    if (totals.length === 0) console.error('No round finished in this period.');
    else console.log((options.json ? totals.map(jsonOf) : textOf(totals, by, timeZone)).join('\n'));
  });
}

/** JSON.stringify refuses a bigint, and JSON itself has no limit on digits. */
function jsonOf(value: unknown): string {
  if (typeof value === 'bigint') return value.toString();
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).map(([name, inner]) => `"${name}":${jsonOf(inner)}`);
  return `{${fields.join(',')}}`;
}

/** The plain report keeps the columns that it has always had, since a reader may count them. */
function textOf(totals: readonly Totals[], by: readonly Dimension[], timeZone: string): string[] {
  const hasGgr = by.length > 0;
  const headings = ['Wallet', 'Currency', ...by.map((dimension) => HEADINGS[dimension])];
  const placeCells = (row: Totals): string[] => [
    row.wallet,
    row.currency,
    ...by.map((dimension) => row[dimension] || '-'),
  ];
  const whole = totals.map((row) => [
    ...placeCells(row),
    ...countCells(row.rounds, row.voids),
    ...figureCells(row),
    ...(hasGgr ? countCells(row.ggr) : []),
  ]);
  const byBet = totals.flatMap((row) =>
    Object.entries<Figures>({ ...(row.mainGame && { 'main game': row.mainGame }), ...row.sideBets }).map(
      ([bet, figures]) => [...placeCells(row), bet, ...countCells(figures.rounds), ...figureCells(figures)],
    ),
  );
  return [
    ...tableOf(headings, ['Rounds', 'Void', ...FIGURE_HEADINGS, ...(hasGgr ? ['GGR'] : [])], whole),
    ...(byBet.length > 0 ? tableOf([...headings, 'Bet'], ['Rounds', ...FIGURE_HEADINGS], byBet) : []),
    'Amounts are in minor units, without void rounds. The theoretical return is that of best play.',
    ...(by.includes('day') || timeZone !== 'UTC' ? [`Days are those of ${timeZone}.`] : []),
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
  const widths: number[] = [];
  for (const row of rows)
    row.forEach(({ length }, column) => (widths[column] = Math.max(widths[column] ?? 0, length)));
  const padded = (cell: string, column: number): string =>
    column < textHeadings.length ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return [...rows.map((row) => row.map(padded).join('  ')), ''];
}
