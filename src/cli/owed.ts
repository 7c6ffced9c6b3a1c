import { Command, Option } from 'commander';
import { databaseUrlOption, dataOption, notBlank, reportingFaults, uuid } from './database-options.ts';
import type { OwedOptions } from './owed-run.ts';

export function owedCommand(): Command {
  return new Command('owed')
    .description('list the wins, rollbacks and bets that the wallet has not accepted, as JSON Lines')
    .addOption(new Option('--player <name>', "only this player's").conflicts(['retry', 'settled']))
    .option('--retry <id>', 'send this win or rollback again now, even after a conflict', uuid)
    .addOption(
      new Option('--settled <id>', 'stop sending this one: it was settled by other means')
        .argParser(uuid)
        .conflicts('retry'),
    )
    .option('--reason <text>', 'with --settled, how, which is kept with the payment', notBlank)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table owed\n  blackjack-table owed --settled ID --reason "Paid by hand, ticket 4411"',
    )
    .action(async (options: OwedOptions, command: Command) => {
      if ((options.settled === undefined) !== (options.reason === undefined))
        command.error('Give --settled and --reason together.');
      const { owed } = await import('./owed-run.ts');
      await reportingFaults(command, owed(options));
    });
}
