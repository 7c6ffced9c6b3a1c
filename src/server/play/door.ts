import type { DealGate } from '../../protocol/commands.ts';
import { dealWaitMs } from '../../config/jurisdiction.ts';
import type { Seat } from './tokens.ts';

/** The wait belongs to the account, so a second token or another table does not shorten it. */
export function doorAt({ desk, table, closed }: Seat): DealGate {
  const { dealtAt } = desk.account;
  const waitMs = dealtAt ? dealWaitMs(desk.now().getTime() - dealtAt.getTime(), table.jurisdiction) : 0;
  return { ...(closed && { closed }), ...(waitMs > 0 && { waitMs }) };
}
