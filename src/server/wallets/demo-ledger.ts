import { batched } from '../store/batched.ts';
import type { Database } from '../store/schema.ts';
import { enterAll, type Entered, type Entry } from './demo-entries.ts';
import type { DebitResult, WalletAccount, WalletPayment, WalletTransaction, Wallet } from './wallet.ts';

export const DEMO_WALLET = 'demo';

type Holder = Pick<WalletAccount, 'player' | 'currency'>;

/** Demo money. It shares the database but never a transaction, so play treats it as it would any wallet. */
export class DemoLedger implements Wallet {
  readonly #database: Database;
  readonly #enterOne: (entry: Entry) => Promise<Entered | undefined>;

  constructor(database: Database) {
    this.#database = database;
    this.#enterOne = batched(
      ({ player }) => player,
      (entries) => enterAll(database, entries),
    );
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
    return { taken: (change ?? (await this.#changeBy(transfer.id))) < 0, balance };
  }

  async credit(payment: Holder & Pick<WalletPayment, 'id' | 'amount'>): Promise<void> {
    await this.#enter(payment.id, payment, payment.amount);
  }

  async rollback(payment: WalletPayment): Promise<void> {
    // An empty entry uses up the id of a debit that is still on its way.
    await this.#enter(payment.debitId, payment, 0);
    await this.#enter(payment.id, payment, Math.abs(await this.#changeBy(payment.debitId)));
  }

  async #enter(id: string, { player, currency }: Holder, change: number): Promise<Entered> {
    const entered = await this.#enterOne({ id, player, currency, change });
    if (!entered) throw new RangeError(`The demo ledger has no such player in ${currency}`);
    return entered;
  }

  async #changeBy(id: string): Promise<number> {
    const entry = await this.#database
      .selectFrom('demoEntries')
      .select('change')
      .where('id', '=', id)
      .executeTakeFirst();
    return entry?.change ?? 0;
  }
}
