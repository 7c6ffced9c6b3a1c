import { Command } from 'commander';
import { blockPlayer, endSessions, findPlayers, unblockPlayer } from '../server/backoffice/players.ts';
import type { PlayerBody } from '../server/console/api.ts';
import {
  accountFilter,
  commandActor,
  databaseUrlOption,
  dataOption,
  operatorOption,
  staffOption,
  withBackOffice,
  type AccountOptions,
  type StaffOptions,
} from './database.ts';
import { notBlank } from './options.ts';
import { counted } from './output.ts';

type Options = AccountOptions & StaffOptions & Pick<PlayerBody, 'reason'>;

export function playerCommand(): Command {
  return new Command('player')
    .description('find a player, block or unblock them, or end their sessions')
    .addCommand(findCommand())
    .addCommand(
      changeCommand(
        'block',
        blockPlayer,
        () => 'The player is blocked. A round in play can still finish.',
      ).description('let a player start no round, in any currency'),
    )
    .addCommand(
      changeCommand('unblock', unblockPlayer, () => 'The player can play again.').description('undo "block"'),
    )
    .addCommand(
      changeCommand(
        'end-sessions',
        endSessions,
        ({ ended }) => `Ended ${counted(ended, 'session')}. The player can launch the game again.`,
      ).description("end each of a player's sessions"),
    );
}

function findCommand(): Command {
  return new Command('find')
    .description('list the players whose names start so, in either case, as JSON Lines')
    .argument('<name>', 'the start of a name')
    .addOption(operatorOption())
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .action((name: string, options: AccountOptions) =>
      withBackOffice(options, async (database) => {
        const { players, more } = await findPlayers(database, undefined, {
          name,
          operator: options.operator,
        });
        for (const player of players) console.log(JSON.stringify(player));
        if (players.length === 0) console.error('No name starts so.');
        if (more) console.error('There are more. Give more of the name.');
      }),
    );
}

function changeCommand<Result>(
  name: string,
  change: (...parameters: Parameters<typeof blockPlayer>) => Promise<Result>,
  describe: (result: Result) => string,
): Command {
  return new Command(name)
    .argument('<name>', "the player's exact name")
    .requiredOption('--reason <text>', 'why, for the audit log', notBlank)
    .addOption(operatorOption('whose player, where several have the name'))
    .option('--wallet <name>', 'on which wallet, where that does not settle it', notBlank)
    .addOption(staffOption())
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .action((player: string, options: Options) =>
      withBackOffice(options, async (database) => {
        const { operator, wallet } = await accountFilter(database, options);
        const result = await change(
          database,
          operator,
          { player, wallet, reason: options.reason },
          commandActor(options),
        );
        console.log(JSON.stringify(result));
        console.error(describe(result));
      }),
    );
}
