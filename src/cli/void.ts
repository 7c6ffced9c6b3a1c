import { Command, Option } from 'commander';
import { OperatorError } from '../server/operator-error.ts';
import type { AccountFilter } from '../server/backoffice/accounts.ts';
import { playOutByStaff, unfinishedRounds, voidByStaff } from '../server/backoffice/void.ts';
import type { Database } from '../server/store/schema.ts';
import {
  accountFilter,
  commandActor,
  databaseUrlOption,
  dataOption,
  operatorOption,
  staffOption,
  withBackOffice,
  withDatabase,
  type AccountOptions,
  type StaffOptions,
} from './database.ts';
import { notBlank, uuid } from './options.ts';

interface Options extends AccountOptions, StaffOptions {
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
    .addOption(staffOption())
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
        if (!round || !reason) return listRounds(database, filter);
        // Scripts rely on a void that is never refused, so a side bet's win is reported and not asked about.
        const asked = { reason, cancelSideWin: true };
        const voided = await voidByStaff(database, filter.operator, round, asked, commandActor(options));
        console.log(JSON.stringify(voided));
        if (voided.cancelledSideWin)
          console.error(
            `This cancels the ${voided.cancelledSideWin} minor units of ${voided.currency} that its side bets had won.`,
          );
        console.error(
          'The round is void. A running server returns its stakes now, and a stopped one when it starts.',
        );
      });
    });
}

export function playOutCommand(): Command {
  return new Command('play-out')
    .description('finish an unfinished round by declining any offer and standing, and pay its result')
    .argument('<round>', "the round's id", uuid)
    .requiredOption('--reason <text>', 'why, for the audit log', notBlank)
    .addOption(operatorOption())
    .addOption(staffOption())
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .action((round: string, options: AccountOptions & StaffOptions & { reason: string }) =>
      withBackOffice(options, async (database) => {
        const { operator } = await accountFilter(database, options);
        console.log(
          JSON.stringify(await playOutByStaff(database, operator, round, options, commandActor(options))),
        );
        console.error(
          'The round is settled. A running server pays it now, and a stopped one when it starts.',
        );
      }),
    );
}

async function listRounds(database: Database, filter: AccountFilter): Promise<void> {
  const rounds = await unfinishedRounds(database, filter);
  for (const round of rounds) console.log(JSON.stringify(round));
  if (rounds.length === 0) console.error('No round is unfinished.');
  if (rounds.some(({ sideWin }) => sideWin))
    console.error('A void cancels a round\'s "sideWin", which "play-out" would pay.');
}
