import { Command, Option } from 'commander';
import { OperatorError } from '../server/operator-error.ts';
import type { AccountFilter } from '../server/backoffice/accounts.ts';
import { unfinishedRounds, voidByOperator } from '../server/backoffice/void.ts';
import type { Database } from '../server/store/schema.ts';
import {
  accountFilter,
  databaseUrlOption,
  dataOption,
  operatorOption,
  withDatabase,
  type AccountOptions,
} from './database.ts';
import { notBlank, uuid } from './options.ts';

interface Options extends AccountOptions {
  readonly list?: true;
  readonly reason?: string;
}

export function voidCommand(): Command {
  return new Command('void')
    .description('void an unfinished round and return its stakes')
    .argument('[round]', "the round's id", uuid)
    .option('--reason <text>', 'why, which is kept with the round', notBlank)
    .addOption(new Option('--list', 'print the unfinished rounds, as JSON Lines').conflicts('reason'))
    .addOption(new Option('--player <name>', "with --list, only this player's").conflicts('reason'))
    .addOption(operatorOption())
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table void --list\n  blackjack-table void ID --reason "Complaint 4411"',
    )
    .action(async (round: string | undefined, options: Options) => {
      const { list = false, reason } = options;
      if (list === (round !== undefined))
        throw new OperatorError("Give either a round's id, or --list to find one.");
      if (round !== undefined && reason === undefined) throw new OperatorError('Say why, with --reason.');
      await withDatabase(options, async (database) => {
        const filter = await accountFilter(database, options);
        await (round && reason ? voidOne(database, round, reason, filter) : listRounds(database, filter));
      });
    });
}

async function listRounds(database: Database, filter: AccountFilter): Promise<void> {
  const rounds = await unfinishedRounds(database, filter);
  for (const round of rounds) console.log(JSON.stringify(round));
  if (rounds.length === 0) console.error('No round is unfinished.');
}

async function voidOne(database: Database, id: string, reason: string, filter: AccountFilter): Promise<void> {
  console.log(JSON.stringify(await voidByOperator(database, id, reason, filter)));
  console.error(
    'The round is void. A running server returns its stakes now, and a stopped one when it starts.',
  );
}
