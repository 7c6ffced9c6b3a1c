// The test account at an operator's wallet: making calls, seeing what they moved, and putting it back.
import { createPoster } from '../../protocol/post.ts';
import { signedHeaders, type Secrets } from '../../protocol/signature.ts';
import { readWalletAnswer, type WalletAnswer, type WalletCall } from '../../protocol/wallet.ts';

export type Debit = Extract<WalletCall, { type: 'debit' }>;
export type Payment = Extract<WalletCall, { type: 'credit' | 'rollback' }>;
export type Signer = (body: string) => Record<string, string>;

export interface WalletTarget {
  readonly url: string;
  readonly secrets: Secrets;
  readonly timeoutMs: number;
  readonly owner: Omit<Extract<WalletCall, { type: 'balance' }>, 'type'>;
  /** The usual amount of a debit. */
  readonly stake: number;
  /** Of a session of this player that has ended. */
  readonly endedToken?: string | undefined;
}

/** Nothing can be judged without the balance. */
export class NoBalance extends Error {
  readonly answer: WalletAnswer;

  constructor(answer: WalletAnswer) {
    super(`The call for the balance got ${inWords(answer)}.`);
    this.answer = answer;
  }
}

const RESTORE_ATTEMPTS = 3;

export function inWords(answer: WalletAnswer): string {
  if ('balance' in answer) return 'a success';
  return 'refusal' in answer ? `the refusal "${answer.refusal}"` : answer.unknown;
}

export class TestAccount {
  readonly target: WalletTarget;
  /** As last read. */
  balance = 0;
  calls = 0;
  readonly #post = createPoster();
  /** The debits that may have been taken, in rounds that are not closed. */
  #open: Debit[] = [];
  /** All the amounts sent since the balance was last as it began. */
  #sent = 0;

  constructor(target: WalletTarget) {
    this.target = target;
  }

  /** The bet of a new round. */
  bet(amount = this.target.stake): Debit {
    const ids = { id: crypto.randomUUID(), roundId: crypto.randomUUID() };
    return { type: 'debit', ...this.target.owner, ...ids, amount, kind: 'bet' };
  }

  /** A further stake in a bet's round. */
  raise({ roundId }: Debit, kind: Debit['kind']): Debit {
    return { ...this.bet(), roundId, kind };
  }

  credit(debit: Debit, amount: number): Payment {
    return { ...paymentFor(debit), type: 'credit', amount, closesRound: true };
  }

  rollback(debit: Debit): Payment {
    return { ...paymentFor(debit), type: 'rollback', closesRound: debit.kind === 'bet' };
  }

  /** `sign` stands in for the right signature. */
  async send(call: WalletCall, sign?: Signer): Promise<WalletAnswer> {
    const { url, secrets, timeoutMs } = this.target;
    const body = JSON.stringify(call);
    const headers = sign ? sign(body) : signedHeaders(secrets, body);
    this.calls++;
    if (call.type !== 'balance') this.#sent += call.amount;
    const answer = await this.#post(url, { body, headers, timeoutMs }).then(
      ({ status, text }) => readWalletAnswer(status, text),
      (error: unknown) => ({ unknown: `no answer (${(error as Error).message})` }),
    );
    this.#track(call, 'balance' in answer, 'unknown' in answer && !sign);
    return answer;
  }

  #track(call: WalletCall, accepted: boolean, inDoubt: boolean): void {
    if (call.type === 'debit') {
      if ((accepted || inDoubt) && !this.#open.some(({ id }) => id === call.id)) this.#open.push(call);
    } else if (call.type !== 'balance' && accepted) {
      const ends = (debit: Debit): boolean =>
        call.type === 'credit' ? debit.roundId === call.roundId : debit.id === call.debitId;
      this.#open = this.#open.filter((debit) => !ends(debit));
    }
  }

  /** For a debit that is seen to be settled already, though a repeat of it was answered as a success. */
  forget({ id }: Debit): void {
    this.#open = this.#open.filter((debit) => debit.id !== id);
  }

  /** Reads the balance, and gives its change since the last reading. */
  async change(): Promise<number> {
    const answer = await this.send({ type: 'balance', ...this.target.owner });
    if (!('balance' in answer)) throw new NoBalance(answer);
    const change = answer.balance - this.balance;
    this.balance = answer.balance;
    return change;
  }

  /**
   * Rolls back what is open, and then makes up any difference with a credit or a debit. A difference beyond all
   * that was sent is someone else's doing, and is left alone. True if the balance is `opening` again.
   */
  async restore(opening: number): Promise<boolean> {
    const explicable = this.#sent;
    for (let attempt = 1; ; attempt++) {
      for (const debit of this.#open.toReversed()) await this.send(this.rollback(debit));
      await this.change();
      const short = opening - this.balance;
      if (short === 0) break;
      if (Math.abs(short) > explicable || attempt > RESTORE_ATTEMPTS) return false;
      await this.#makeUp(short);
    }
    [this.#open, this.#sent] = [[], 0];
    return true;
  }

  /** It uses a round that is open if it can, so that a wallet which pays nothing is not given more. */
  async #makeUp(short: number): Promise<void> {
    const [open] = this.#open;
    if (open && short > 0) {
      await this.send(this.credit(open, short));
      return;
    }
    const bet = this.bet(this.target.stake + Math.max(-short, 0));
    if ('balance' in (await this.send(bet))) await this.send(this.credit(bet, bet.amount + short));
  }
}

function paymentFor(debit: Debit): Omit<Payment, 'type' | 'closesRound'> {
  const { operator, player, currency, walletToken, table, game, roundId, amount } = debit;
  const account = { operator, player, currency, walletToken, table, game };
  return { ...account, id: crypto.randomUUID(), roundId, amount, debitId: debit.id };
}
