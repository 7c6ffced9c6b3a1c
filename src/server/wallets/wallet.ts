// What the game asks of whoever holds the players' money. `demo-ledger.ts`, `http/` and `hub88/` implement it.

export interface WalletAccount {
  readonly player: string;
  readonly currency: string;
  /** Whose player it is, where one wallet serves several casinos. Empty if the launch named none. */
  readonly operator: string;
  /** What the launch gave for the wallet to know the session by. A payment carries that of its debit. */
  readonly walletToken: string;
  /** The table's name. Every transaction of a round carries that of its deal. */
  readonly table: string;
  /** That table's title, such as "european". It is "classic" if the table names none. */
  readonly game: string;
}

export interface WalletTransaction extends WalletAccount {
  /** A wallet applies an id once, however often it hears it. */
  readonly id: string;
  readonly roundId: string;
  /** In minor units. */
  readonly amount: number;
}

export interface WalletDebit extends WalletTransaction {
  /** A `bet` is all that a deal stakes, side bets included. */
  readonly kind: 'bet' | 'double' | 'split' | 'insurance';
}

export interface WalletPayment extends WalletTransaction {
  /** The debit that a rollback undoes, or one of the stakes that a credit is the return on. */
  readonly debitId: string;
  /** Whether it ends the round. Only a rollback that the wallet has refused, or keeps failing, can follow it. */
  readonly closesRound: boolean;
}

/** `taken: false` is a promise that no money moved: for want of funds, or because of a limit on the player. */
export type DebitResult =
  | { readonly taken: true; readonly balance: number }
  | { readonly taken: false; readonly balance?: number; readonly limitReached?: boolean };

/** As the server calls it. The package exports the one in `serve.ts`, which says what each call must do. */
export interface Wallet {
  balance(owner: WalletAccount): Promise<number>;
  debit(transfer: WalletDebit): Promise<DebitResult>;
  credit(payment: WalletPayment): Promise<void>;
  rollback(payment: WalletPayment): Promise<void>;
}

export type RefusalReason = 'session-ended' | 'conflict' | 'no-such-debit' | 'refused';

/** A wallet's clear no, which asking again is not likely to change. Any other error is taken as temporary. */
export class WalletRefusal extends Error {
  readonly reason: RefusalReason;

  constructor(reason: RefusalReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export function isSessionEnded(error: unknown): boolean {
  return error instanceof WalletRefusal && error.reason === 'session-ended';
}

/** A balance is only shown, so one that no reply could hold exactly is shown as the most that one can. */
export function shownAmount(amount: number): number {
  return Math.min(amount, Number.MAX_SAFE_INTEGER);
}
