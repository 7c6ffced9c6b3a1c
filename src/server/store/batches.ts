import { CompiledQuery } from 'kysely';
import { batched } from './batched.ts';
import { commitAll, type Commit } from './changes.ts';
import { visitAll, type IdleMinutes, type Visit, type Visited } from './holdings.ts';
import type { Database } from './schema.ts';

/** The three statements that play runs all the time. */
export interface Batches {
  readonly visit: (visit: Visit) => Promise<Visited | undefined>;
  /** False if someone else changed the account first. */
  readonly commit: (commit: Commit) => Promise<boolean>;
  readonly markPaid: (paymentId: string) => Promise<unknown>;
}

const MARK_PAID = 'update payments set held_until = null, paid_at = coalesce(paid_at, $2) where id = any($1)';

export function batchesOn(database: Database, now: () => Date, idleMinutes: IdleMinutes): Batches {
  return {
    visit: batched(
      ({ tokenHash }) => tokenHash,
      (visits) => visitAll(database, visits, now(), idleMinutes),
    ),
    commit: batched(
      ({ account }) => account.id,
      (commits) => commitAll(database, commits),
    ),
    markPaid: batched(String, async (ids: string[]) => {
      await database.executeQuery(CompiledQuery.raw(MARK_PAID, [ids, now()]));
      return ids;
    }),
  };
}
