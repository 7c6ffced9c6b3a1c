import type { Updateable } from 'kysely';
import type { House } from '../house.ts';
import type { Account, Database, Tables } from '../store/schema.ts';

/**
 * One account, locked for one transaction. Every change to a round or to what is owed is made at a desk.
 * It has no wallet, because no transaction may stay open across a wallet call.
 */
export interface Desk extends Pick<House, 'now' | 'shuffle' | 'log'> {
  readonly transaction: Database;
  /** As it was when it was locked. */
  readonly account: Account;
}

export type Office = Pick<House, 'database' | 'now' | 'shuffle' | 'log'>;

export function atDesk<Result>(
  { database, now, shuffle, log }: Office,
  accountId: number,
  work: (desk: Desk) => Promise<Result>,
): Promise<Result> {
  return database.transaction().execute(async (transaction) => {
    const account = await transaction
      .selectFrom('accounts')
      .selectAll()
      .where('id', '=', accountId)
      .forNoKeyUpdate()
      .executeTakeFirstOrThrow();
    return work({ transaction, account, now, shuffle, log });
  });
}

export function updateAccount(
  { transaction, account }: Desk,
  changes: Updateable<Tables['accounts']>,
): Promise<Account> {
  return transaction
    .updateTable('accounts')
    .set(changes)
    .where('id', '=', account.id)
    .returningAll()
    .executeTakeFirstOrThrow();
}
