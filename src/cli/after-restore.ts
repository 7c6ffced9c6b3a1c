import { Command } from 'commander';
import { recoverAfterRestore } from '../server/backoffice/restore.ts';
import { databaseUrlOption, dataOption, withDatabase, type DatabaseOptions } from './database.ts';
import { counted } from './output.ts';

export function afterRestoreCommand(): Command {
  return new Command('after-restore')
    .description('make a database that was restored from a backup safe to play on')
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .addHelpText(
      'after',
      '\nRun it before you start any server. It ends every session, replaces every secret, plays out the\nunfinished rounds and holds the unanswered bets, and prints those rounds and bets as JSON Lines.',
    )
    .action((options: DatabaseOptions) =>
      withDatabase(options, async (database) => {
        const { accounts, lastDebitAt } = await recoverAfterRestore(database, (unfinished) =>
          console.log(JSON.stringify(unfinished)),
        );
        const later = lastDebitAt ? `any after ${lastDebitAt.toISOString()}` : 'any of them';
        console.error(`Ended the sessions and replaced the secrets of ${counted(accounts, 'account')}.`);
        console.error('You can start the servers now. Then check each line above against the wallet.');
        console.error(`Go through the wallet's own bets too, since the database does not have ${later}.`);
      }),
    );
}
