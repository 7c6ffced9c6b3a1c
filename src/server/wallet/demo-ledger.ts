import type { Database } from '../store/schema.ts';
import type { Owner, Repayment, Transfer, Wallet } from './wallet.ts';

/** Demo money. It shares the database but never a transaction, so play treats it as it would any wallet. */
export class DemoLedger implements Wallet {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** A player who already has a balance in the currency keeps it. */
  async open({ player, currency }: Owner, balance: number): Promise<void> {
    await this.#database
      .insertInto('demoBalances')
      .values({ player, currency, balance })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** The new balance, or nothing if there is no such account or it would pass `ceiling`. */
  async deposit({ player, currency }: Owner, amount: number, ceiling: number): Promise<number | undefined> {
    const account = await this.#database
      .updateTable('demoBalances')
      .set((row) => ({ balance: row('balance', '+', amount) }))
      .where((row) => row.and({ player, currency }))
      .where('balance', '<=', ceiling - amount)
      .returning('balance')
      .executeTakeFirst();
    return account?.balance;
  }

  async balance({ player, currency }: Owner): Promise<number> {
    const { balance } = await this.#database
      .selectFrom('demoBalances')
      .select('balance')
      .where((row) => row.and({ player, currency }))
      .executeTakeFirstOrThrow();
    return balance;
  }

  debit(transfer: Transfer): ReturnType<Wallet['debit']> {
    return this.#locked(transfer, async (ledger, balance) => {
      const earlier = await changeBy(ledger, transfer.id);
      if (earlier !== undefined) return { taken: earlier < 0, balance };
      if (transfer.amount > balance) return { taken: false, balance };
      await enter(ledger, transfer, -transfer.amount);
      return { taken: true, balance: balance - transfer.amount };
    });
  }

  credit(payment: Repayment): Promise<void> {
    return this.#locked(payment, (ledger) => enter(ledger, payment, payment.amount));
  }

  rollback(payment: Repayment): Promise<void> {
    return this.#locked(payment, async (ledger) => {
      const debited = await changeBy(ledger, payment.debitId);
      // An empty entry uses up the id of a debit that is still on its way.
      if (debited === undefined) await enter(ledger, { ...payment, id: payment.debitId }, 0);
      await enter(ledger, payment, Math.abs(debited ?? 0));
    });
  }

  #locked<Result>(
    { player, currency }: Owner,
    work: (ledger: Database, balance: number) => Promise<Result>,
  ): Promise<Result> {
    return this.#database.transaction().execute(async (ledger) => {
      const { balance } = await ledger
        .selectFrom('demoBalances')
        .select('balance')
        .where((row) => row.and({ player, currency }))
        .forUpdate()
        .executeTakeFirstOrThrow();
      return work(ledger, balance);
    });
  }
}

async function changeBy(ledger: Database, id: string): Promise<number | undefined> {
  const entry = await ledger
    .selectFrom('demoEntries')
    .select('change')
    .where('id', '=', id)
    .executeTakeFirst();
  return entry?.change;
}

/** Does nothing for an id that is in the ledger already. */
async function enter(ledger: Database, { id, player, currency }: Transfer, change: number): Promise<void> {
  const entered = await ledger
    .insertInto('demoEntries')
    .values({ id, player, currency, change })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!entered || change === 0) return;
  await ledger
    .updateTable('demoBalances')
    .set((row) => ({ balance: row('balance', '+', change) }))
    .where((row) => row.and({ player, currency }))
    .execute();
}
