import { provenShoe } from '../protocol/fairness.ts';
import { OperatorError } from '../server/operator-error.ts';
import { unfinishedRounds, voidByOperator } from '../server/play/operator.ts';
import { openDatabase } from '../server/store/database.ts';
import { FolderInUse, holdsDatabase } from '../server/store/folder.ts';
import { isMigrated } from '../server/store/migrations.ts';
import type { Database } from '../server/store/schema.ts';
import { placeOf, type DatabaseOptions } from './database-options.ts';

export function listRounds(options: DatabaseOptions, player?: string): Promise<void> {
  return withDatabase(options, async (database) => {
    const rounds = await unfinishedRounds(database, player);
    for (const round of rounds) console.log(JSON.stringify(round));
    if (rounds.length === 0) console.error('No round is unfinished.');
  });
}

export function voidOne(options: DatabaseOptions, id: string, reason: string): Promise<void> {
  return withDatabase(options, async (database) => {
    const quiet = (): void => undefined;
    const log = { info: quiet, warn: quiet, error: quiet };
    const office = { database, now: () => new Date(), shuffle: provenShoe, log };
    console.log(JSON.stringify(await voidByOperator(office, id, reason)));
    console.error(
      'The round is void. A running server returns its stakes now, and a stopped one when it starts.',
    );
  });
}

/** Never creates or migrates: a mistyped place must not look like one with no rounds. */
async function withDatabase(
  options: DatabaseOptions,
  work: (database: Database) => Promise<void>,
): Promise<void> {
  const place = placeOf(options);
  if (place.folder !== undefined && !holdsDatabase(place.folder)) {
    throw new OperatorError(
      `There is no database in ${place.folder}. Give the server's --data or --database-url.`,
    );
  }
  const database = await openDatabase(place).catch((error: unknown) => {
    if (!(error instanceof FolderInUse)) throw error;
    throw new OperatorError(
      `The data folder ${options.data} is in use. Stop the server, run this command again, and start the server: unfinished rounds are kept. Only on PostgreSQL does it work beside a running server.`,
    );
  });
  try {
    if (!(await isMigrated(database))) {
      throw new OperatorError(
        'This version of the server has not run on this database. Check the address, or run "serve" first.',
      );
    }
    await work(database);
  } finally {
    await database.destroy();
  }
}
