import { sql } from 'kysely';
import type { Database } from '../store/schema.ts';
import type { DebitResult, Wallet, WalletAccount, WalletPayment, WalletTransaction } from './wallet.ts';

export const DEMO_WALLET = 'demo';

type Holder = Pick<WalletAccount, 'player' | 'currency'>;

interface Entered {
  readonly balance: number;
  readonly change: number;
}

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

  /** Once for an id. The balance, or nothing with no such account, past `ceiling`, or if the id made another change. */
  async deposit(id: string, holder: Holder, amount: number, ceiling: number): Promise<number | undefined> {
    const entered = await this.#tryToEnter(id, holder, amount, ceiling);
    return entered?.change === amount ? entered.balance : undefined;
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

  async #enter(id: string, holder: Holder, change: number): Promise<Entered> {
    const entered = await this.#tryToEnter(id, holder, change);
    if (!entered) throw new RangeError(`The demo ledger has no such player in ${holder.currency}`);
    return entered;
  }

  /** Changes a balance once for an id, unless that would overdraw it. It gives the change that the id has made. */
  async #tryToEnter(
    id: string,
    { player, currency }: Holder,
    change: number,
    ceiling?: number,
  ): Promise<Entered | undefined> {
    const allowed = ceiling === undefined ? sql`>= 0` : sql`<= ${ceiling}`;
    const account = sql`player = ${player} and currency = ${currency}`;
    const { rows } = await sql<{ balance: number; change: number | null }>`
      with locked as (select balance from demo_balances where ${account} for no key update),
      entered as (
        insert into demo_entries (id, player, currency, change)
        select ${id}, ${player}, ${currency}, ${change} from locked where balance + ${change} ${allowed}
        on conflict do nothing returning change
      )
      update demo_balances set balance = balance + coalesce((table entered), 0) where ${account}
      returning balance, (table entered) as change`.execute(this.#database);
    const [entered] = rows;
    return entered && { balance: entered.balance, change: entered.change ?? (await this.#earlierChange(id)) };
  }

  async #earlierChange(id: string): Promise<number> {
    const entry = await this.#database
      .selectFrom('demoEntries')
      .select('change')
      .where('id', '=', id)
      .executeTakeFirst();
    return entry?.change ?? 0;
  }
}
