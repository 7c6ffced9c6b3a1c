import type { Database } from '../store/schema.ts';
import type { DebitResult, Wallet, WalletAccount, WalletPayment, WalletTransaction } from './wallet.ts';

export const DEMO_WALLET = 'demo';

type Holder = Pick<WalletAccount, 'player' | 'currency'>;

/** Demo money. It shares the database but never a transaction, so play treats it as it would any wallet. */
export class DemoLedger implements Wallet {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** A player who already has a balance in the currency keeps it. */
  async open({ player, currency }: Holder, balance: number): Promise<void> {
    await this.#database
      .insertInto('demoBalances')
      .values({ player, currency, balance })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** The new balance, or nothing if there is no such account or it would pass `ceiling`. */
  async deposit({ player, currency }: Holder, amount: number, ceiling: number): Promise<number | undefined> {
    const account = await this.#database
      .updateTable('demoBalances')
      .set((row) => ({ balance: row('balance', '+', amount) }))
      .where((row) => row.and({ player, currency }))
      .where('balance', '<=', ceiling - amount)
      .returning('balance')
      .executeTakeFirst();
    return account?.balance;
  }

  async balance({ player, currency }: Holder): Promise<number> {
    const { balance } = await this.#database
      .selectFrom('demoBalances')
      .select('balance')
      .where((row) => row.and({ player, currency }))
      .executeTakeFirstOrThrow();
    return balance;
  }

  async debit(transfer: WalletTransaction): Promise<DebitResult> {
    const { balance, change } = await this.#enter(transfer.id, transfer, -transfer.amount);
    return { taken: change < 0, balance };
  }

  async credit(payment: Holder & Pick<WalletPayment, 'id' | 'amount'>): Promise<void> {
    await this.#enter(payment.id, payment, payment.amount);
  }

  async rollback(payment: WalletPayment): Promise<void> {
    // An empty entry uses up the id of a debit that is still on its way.
    const { change } = await this.#enter(payment.debitId, payment, 0);
    await this.#enter(payment.id, payment, Math.abs(change));
  }

  /** Changes a balance once for an id, unless that would overdraw it. It gives the change that the id has made. */
  #enter(
    id: string,
    { player, currency }: Holder,
    change: number,
  ): Promise<{ balance: number; change: number }> {
    return this.#database.transaction().execute(async (transaction) => {
      const account = await transaction
        .selectFrom('demoBalances')
        .select('balance')
        .where((row) => row.and({ player, currency }))
        .forNoKeyUpdate()
        .executeTakeFirstOrThrow(() => new RangeError(`The demo ledger has no such player in ${currency}`));
      const earlier = await transaction
        .selectFrom('demoEntries')
        .select('change')
        .where('id', '=', id)
        .executeTakeFirst();
      const balance = account.balance + change;
      if (earlier || balance < 0) return { balance: account.balance, change: earlier?.change ?? 0 };
      await transaction.insertInto('demoEntries').values({ id, player, currency, change }).execute();
      await transaction
        .updateTable('demoBalances')
        .set({ balance })
        .where((row) => row.and({ player, currency }))
        .execute();
      return { balance, change };
    });
  }
}
