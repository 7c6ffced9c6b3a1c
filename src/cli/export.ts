import { Command, Option } from 'commander';
import { reportingFaults } from './database-options.ts';
import type { ExportOptions } from './export-run.ts';
import { withPeriodOptions } from './period-options.ts';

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
    .action(async (options: ExportOptions, command: Command) => {
      const { exportRounds } = await import('./export-run.ts');
      await reportingFaults(command, exportRounds(options));
    });
}
