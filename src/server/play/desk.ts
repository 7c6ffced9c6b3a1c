import type { ServerContext } from '../context.ts';
import { noChanges, type Changes } from '../store/changes.ts';
import { readHoldings, type Holdings } from '../store/holdings.ts';
import type { Account, Payment, StoredRound } from '../store/schema.ts';
import type { WalletAccount } from '../wallets/wallet.ts';

export type Office = Pick<ServerContext, 'database' | 'now' | 'shuffle' | 'onEnded' | 'batches'>;

/** A payment that this server alone is to send, with the token of its debit. */
export type Claim = Payment & WalletAccount;

/**
 * One account as it was read, with the changes made since. Every change to a round or to what is owed is
 * made at a desk. Nothing is locked between the read and the commit, so a server that hangs holds nobody up.
 */
export class Desk {
  readonly now: Office['now'];
  readonly shuffle: Office['shuffle'];
  holdings: Holdings;
  /** The round that the work in hand has ended. */
  ended: StoredRound | undefined;
  claim: Claim | undefined;
  #changes: Changes | undefined;
  readonly #office: Office;
  readonly #commandId: string | null;

  constructor(office: Office, holdings: Holdings, commandId: string | null = null) {
    this.now = office.now;
    this.shuffle = office.shuffle;
    this.holdings = holdings;
    this.#office = office;
    this.#commandId = commandId;
  }

  static async of(office: Office, accountId: number): Promise<Desk> {
    return new Desk(office, await readHoldings(office.database, accountId, null));
  }

  get account(): Account {
    return this.holdings.account;
  }

  /** The lists that the work in hand adds its writes to. */
  get changes(): Changes {
    return (this.#changes ??= noChanges());
  }

  get hasChanges(): boolean {
    return this.#changes !== undefined;
  }

  updateAccount(fields: Partial<Pick<Account, 'revision' | 'secret' | 'balance' | 'dealtAt'>>): void {
    Object.assign(this.account, fields);
    this.#changes ??= noChanges();
  }

  async readAgain(): Promise<void> {
    this.holdings = await readHoldings(this.#office.database, this.account.id, this.#commandId);
    this.ended = this.claim = undefined;
  }

  /** Commits what `work` changes. If someone else got there first, it works again from what they left. */
  async commit<Result>(work: () => Result): Promise<Result> {
    for (;;) {
      const result = work();
      if (!this.hasChanges) return result;
      const { account, changes } = this;
      this.#changes = undefined;
      if (await this.#office.batches.commit({ account, changes })) {
        account.version++;
        if (this.ended) this.#office.onEnded(account, this.ended);
        this.ended = undefined;
        return result;
      }
      await this.readAgain();
    }
  }
}
