import type { Door } from '../../protocol/admission.ts';
import { waitAfter } from '../../protocol/jurisdiction.ts';
import type { StoredRound } from '../store/schema.ts';
import type { Desk } from './desk.ts';
import type { Seat } from './tokens.ts';

/** The wait belongs to the account, so a second token or another table does not shorten it. */
export async function doorAt(desk: Desk, { table, closed }: Seat): Promise<Door> {
  const last = table.jurisdiction.minRoundSeconds > 0 ? await newestRound(desk) : undefined;
  const waitMs = last ? waitAfter(desk.now().getTime() - last.startedAt.getTime(), table.jurisdiction) : 0;
  return { ...(closed && { closed }), ...(waitMs > 0 && { waitMs }) };
}

export function newestRound({
  transaction,
  account,
}: Desk): Promise<Pick<StoredRound, 'revision' | 'startedAt' | 'finishedAt' | 'endedBy'> | undefined> {
  return transaction
    .selectFrom('rounds')
    .select(['revision', 'startedAt', 'finishedAt', 'endedBy'])
    .where('accountId', '=', account.id)
    .orderBy('revision', 'desc')
    .limit(1)
    .executeTakeFirst();
}
