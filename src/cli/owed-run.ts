import { retryPayment, settleByHand, unsettled } from '../server/backoffice/owed.ts';
import type { DatabaseOptions } from './database-options.ts';
import { officeOn, withDatabase } from './with-database.ts';

export interface OwedOptions extends DatabaseOptions {
  readonly player?: string;
  readonly retry?: string;
  readonly settled?: string;
  readonly reason?: string;
}

export function owed(options: OwedOptions): Promise<void> {
  const { player, retry, settled, reason } = options;
  return withDatabase(options, async (database) => {
    if (retry) {
      await retryPayment(database, retry, new Date());
      console.error('A running server sends it now, and a stopped one when it starts.');
    } else if (settled && reason) {
      await settleByHand(officeOn(database), settled, reason);
      console.error('It is marked as settled, and will not be sent again.');
    } else {
      const transactions = await unsettled(database, player);
      for (const transaction of transactions) console.log(JSON.stringify(transaction));
      if (transactions.length === 0) console.error('Nothing is owed.');
    }
  });
}
