import { Command } from 'commander';
import { pseudonymise } from '../server/backoffice/pseudonym.ts';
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

interface Options extends AccountOptions, StaffOptions {
  readonly reason: string;
}

export function pseudonymiseCommand(): Command {
  return new Command('pseudonymise')
    .description("replace a player's name with a pseudonym for good, and keep their rounds and amounts")
    .argument('<player>', 'the exact name', notBlank)
    .requiredOption('--reason <text>', "for the audit log, such as the request's number", notBlank)
    .addOption(operatorOption('whose player it is, if several have the name'))
    .option('--wallet <name>', 'the same, by wallet', notBlank)
    .addOption(staffOption())
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .action((player: string, options: Options) =>
      withBackOffice(options, async (database) => {
        const filter = { ...(await accountFilter(database, options)), player };
        const { entriesWithName, ...result } = await pseudonymise(
          database,
          filter,
          options.reason,
          commandActor(options),
        );
        console.log(JSON.stringify(result));
        if (entriesWithName.length > 0) {
          console.error(
            `The name stays in the reasons of these entries of the audit log, which is never edited: ${entriesWithName.join(', ')}.`,
          );
        }
      }),
    );
}
