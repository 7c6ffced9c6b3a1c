import { OperatorError } from '../server/operator-error.ts';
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
