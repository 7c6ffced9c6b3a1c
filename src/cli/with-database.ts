import { provenShoe } from '../fairness/shuffle.ts';
import { OperatorError } from '../server/operator-error.ts';
import type { Office } from '../server/play/desk.ts';
import { batchesOn } from '../server/store/batches.ts';
import { openDatabase } from '../server/store/database.ts';
import { FolderInUse, holdsDatabase } from '../server/store/folder.ts';
import { isMigrated } from '../server/store/migrations.ts';
import type { Database } from '../server/store/schema.ts';
import { placeOf, type DatabaseOptions } from './database-options.ts';

/** Never creates or migrates: a mistyped place must not look like one with no rounds. */
export async function withDatabase(
  options: DatabaseOptions,
  work: (database: Database) => Promise<void>,
): Promise<void> {
  const place = placeOf(options);
  if (place.folder !== undefined && !holdsDatabase(place.folder)) {
    throw new OperatorError(
      `There is no database in ${place.folder}. Give the server's --data or --database-url.`,
    );
  }
  const database = await openDatabase({ ...place, inBulk: true }).catch((error: unknown) => {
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

/** Enough of a server to change an account. It has no wallet and no metrics. */
export function officeOn(database: Database): Office {
  const now = (): Date => new Date();
  return {
    database,
    batches: batchesOn(database, now, {}),
    now,
    shuffle: provenShoe,
    onEnded: () => undefined,
  };
}
