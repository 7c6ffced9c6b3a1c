import { OperatorError } from '../server/operator-error.ts';
import { hasBackOffice } from '../server/store/migrations.ts';
import type { Database } from '../server/store/schema.ts';
import { withDatabase, type DatabaseOptions } from './database.ts';

/** For a command that needs the back office's tables, which only a server adds. */
export function withBackOffice(
  options: DatabaseOptions,
  work: (database: Database) => Promise<void>,
): Promise<void> {
  return withDatabase(options, async (database) => {
    if (!(await hasBackOffice(database)))
      throw new OperatorError(
        'This command needs a server of this version to have run on the database. Run "serve" first.',
      );
    await work(database);
  });
}
