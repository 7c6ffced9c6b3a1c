import { Command } from 'commander';
import { recoverAfterRestore } from '../server/backoffice/restore.ts';
import { OperatorError } from '../server/operator-error.ts';
import type { Database } from '../server/store/schema.ts';
import {
  commandActor,
  databaseUrlOption,
  dataOption,
  isAmbiguous,
  staffOption,
  withDatabase,
  type DatabaseOptions,
  type StaffOptions,
} from './database.ts';
import { counted } from './output.ts';

export function afterRestoreCommand(): Command {
  return new Command('after-restore')
    .description('make a database that was restored from a backup safe to play on')
    .addOption(staffOption())
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .addHelpText(
      'after',
      '\nRun it before you start any server. It ends every session, replaces every secret, plays out the\nunfinished rounds and holds the unanswered bets, and prints those rounds and bets as JSON Lines.',
    )
    .action((options: DatabaseOptions & StaffOptions) => {
      if (isAmbiguous(options))
        throw new OperatorError(
          'Both DATABASE_URL and the default folder hold a database. Give --database-url or --data.',
        );
      return withDatabase(options, (database) => recover(database, options));
    });
}

async function recover(database: Database, options: StaffOptions): Promise<void> {
  const { accounts, lastDebitAt, unfinished } = await recoverAfterRestore(database, commandActor(options));
  for (const line of unfinished) console.log(JSON.stringify(line));
  const later = lastDebitAt ? `any after ${lastDebitAt.toISOString()}` : 'any of them';
  console.error(`Ended the sessions and replaced the secrets of ${counted(accounts, 'account')}.`);
  console.error("You can start the servers now. Then compare each line's amounts with the wallet's.");
  console.error(`Go through the wallet's own bets too, since the database does not have ${later}.`);
}
