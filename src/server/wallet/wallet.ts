export interface Owner {
  readonly player: string;
  readonly currency: string;
}

export interface Transfer extends Owner {
  /** A wallet applies an id once, however often it hears it. */
  readonly id: string;
  readonly roundId: string;
  /** In minor units. */
  readonly amount: number;
}

export interface Repayment extends Transfer {
  /** The debit that a rollback undoes, or one of the stakes that a credit is the return on. */
  readonly debitId: string;
}

/** Whoever holds the players' money. A call that throws or never answers may or may not have been applied. */
export interface Wallet {
  balance(owner: Owner): Promise<number>;
  /** `taken: false` is a promise that no money moved, for want of funds. */
  debit(transfer: Transfer): Promise<{ readonly taken: boolean; readonly balance: number }>;
  /** Closes a round with all that it returns, which may be 0. */
  credit(payment: Repayment): Promise<void>;
  /** Gives a debit back if it was taken. If it has not arrived yet, it must never be taken. */
  rollback(payment: Repayment): Promise<void>;
}

/** The same wallet, but a call that takes too long fails, and its late answer is dropped. */
export function withDeadline(wallet: Wallet, milliseconds: number): Wallet {
  async function inTime<Answer>(call: Promise<Answer>): Promise<Answer> {
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => reject(new Error(`The wallet gave no answer in ${milliseconds} ms`)),
        milliseconds,
      );
    });
    try {
      return await Promise.race([call, deadline]);
    } finally {
      clearTimeout(timer);
    }
  }
  return {
    balance: (owner) => inTime(wallet.balance(owner)),
    debit: (transfer) => inTime(wallet.debit(transfer)),
    credit: (payment) => inTime(wallet.credit(payment)),
    rollback: (payment) => inTime(wallet.rollback(payment)),
  };
}
