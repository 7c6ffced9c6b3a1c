import { Command, Option } from 'commander';
import { roundReport } from '../server/backoffice/round-report.ts';
import { searchRounds } from '../server/backoffice/search.ts';
import type { RoundsQuery } from '../server/console/api.ts';
import {
  accountFilter,
  databaseUrlOption,
  dataOption,
  operatorOption,
  withBackOffice,
  type DatabaseOptions,
} from './database.ts';
import { notBlank, uuid, wholeNumberFrom } from './options.ts';

export function roundsCommand(): Command {
  return new Command('rounds')
    .description('find rounds and undealt stakes, newest first, as JSON Lines')
    .option('--player <name>', "only this player's", notBlank)
    .addOption(operatorOption())
    .option('--from <time>', 'first staked at this time or later, such as 2026-03-01T21:00', notBlank)
    .option('--to <time>', 'and before this one', notBlank)
    .option('--time-zone <name>', "of those times. Without it, the operator's own, or UTC")
    .addOption(new Option('--state <state>', 'only these').choices(['open', 'not-dealt']))
    .option('--currency <code>', 'only in this currency', notBlank)
    .option('--wallet <name>', 'only on this wallet, such as hub88 or demo', notBlank)
    .option('--limit <count>', 'how many to print (default: 50)', wholeNumberFrom(1, 1000))
    .option('--cursor <cursor>', 'go on from where an earlier run stopped', notBlank)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table rounds --operator north --player ana --from 2026-03-01T21:00 --to 2026-03-01T21:30',
    )
    .action((options: RoundsQuery & DatabaseOptions) =>
      withBackOffice(options, async (database) => {
        const { rounds, next } = await searchRounds(database, undefined, options);
        for (const round of rounds) console.log(JSON.stringify(round));
        if (rounds.length === 0) console.error('No round was found.');
        if (next !== null) console.error(`There are earlier ones. To see them, add --cursor ${next}`);
      }),
    );
}

export function roundCommand(): Command {
  return new Command('round')
    .description('print one round as its player saw it, with its wallet calls, as JSON')
    .argument('<id>', 'of the round, or of one of its bets, wins or rollbacks', uuid)
    .addOption(operatorOption())
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .action((id: string, options: DatabaseOptions & { operator?: string }) =>
      withBackOffice(options, async (database) => {
        const { operator } = await accountFilter(database, options);
        console.log(JSON.stringify(await roundReport(database, operator, id)));
      }),
    );
}
