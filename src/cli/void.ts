import { Command, Option } from 'commander';
import {
  databaseUrlOption,
  dataOption,
  notBlank,
  reportingFaults,
  uuid,
  type DatabaseOptions,
} from './database-options.ts';

interface VoidOptions extends DatabaseOptions {
  readonly list?: true;
  readonly player?: string;
  readonly reason?: string;
}

export function voidCommand(): Command {
  return new Command('void')
    .description('void an unfinished round and return its stakes')
    .argument('[round]', "the round's id", uuid)
    .option('--reason <text>', 'why, which is kept with the round', notBlank)
    .addOption(new Option('--list', 'print the unfinished rounds, as JSON Lines').conflicts('reason'))
    .addOption(new Option('--player <name>', "with --list, only this player's").conflicts('reason'))
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table void --list\n  blackjack-table void ID --reason "Complaint 4411"',
    )
    .action(async (round: string | undefined, options: VoidOptions, command: Command) => {
      const { list = false, player, reason } = options;
      if (list === (round !== undefined)) command.error("Give either a round's id, or --list to find one.");
      if (round !== undefined && reason === undefined) command.error('Say why, with --reason.');
      const { listRounds, voidOne } = await import('./void-run.ts');
      await reportingFaults(
        command,
        round && reason ? voidOne(options, round, reason) : listRounds(options, player),
      );
    });
}
