import { Command } from 'commander';
import { reportingFaults } from './database-options.ts';
import { withPeriodOptions } from './period-options.ts';
import type { ReportOptions } from './report-run.ts';

export function reportCommand(): Command {
  return withPeriodOptions(new Command('report'))
    .description('total the stakes and returns of a period, by currency, against the theoretical return')
    .option('--json', 'print JSON Lines, one for each currency')
    .addHelpText('after', '\nExample:\n  blackjack-table report --from 2026-03-01 --to 2026-04-01')
    .action(async (options: ReportOptions, command: Command) => {
      const { report } = await import('./report-run.ts');
      await reportingFaults(command, report(options));
    });
}
