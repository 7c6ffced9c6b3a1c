import { pipeline } from 'node:stream/promises';
import { csvRow, csvWriter } from '../server/backoffice/csv.ts';
import { exportedRounds, type ExportedRound } from '../server/backoffice/export.ts';
import { OperatorError } from '../server/operator-error.ts';
import type { PeriodOptions } from './period-options.ts';
import { withDatabase } from './with-database.ts';
import { counted } from './wording.ts';

export interface ExportOptions extends PeriodOptions {
  readonly format: 'jsonl' | 'csv';
}

export function exportRounds(options: ExportOptions): Promise<void> {
  return withDatabase(options, async (database) => {
    let count = 0;
    async function* each<Row>(rowOf: (round: ExportedRound) => Row): AsyncGenerator<Row> {
      for await (const round of exportedRounds(database, options)) {
        count++;
        yield rowOf(round);
      }
    }
    const { stdout } = process;
    const written =
      options.format === 'csv'
        ? pipeline(each(csvRow), csvWriter(), stdout)
        : pipeline(
            each((round) => `${JSON.stringify(round)}\n`),
            stdout,
          );
    await written.catch((error: unknown) => {
      throw new OperatorError(
        `The export is not complete. It stopped after ${counted(count, 'round')}`,
        error,
      );
    });
    console.error(`Exported ${counted(count, 'round')}.`);
  });
}
