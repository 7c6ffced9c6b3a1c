import type { Metrics } from '../backoffice/metrics.ts';
import { WalletRefusal, type Debited, type Wallet } from './wallet.ts';

class NoAnswer extends Error {}

/**
 * The same wallet, but a call that takes too long fails and its late answer is dropped, an answer that makes
 * no sense fails too, and every call is timed.
 */
export function guarded(wallet: Wallet, milliseconds: number, metrics: Metrics): Wallet {
  async function inTime<Answer>(call: keyof Wallet, ask: () => Promise<Answer>): Promise<Answer> {
    const stopClock = metrics.walletCalls.startTimer();
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      const late = (): void => reject(new NoAnswer(`The wallet gave no answer in ${milliseconds} ms`));
      timer = setTimeout(late, milliseconds);
    });
    try {
      const answer = await Promise.race([ask(), deadline]);
      stopClock({ call, result: 'answered' });
      return answer;
    } catch (error) {
      stopClock({ call, result: resultOf(error) });
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
  return {
    balance: (owner) => inTime('balance', async () => soundBalance(await wallet.balance(owner))),
    debit: (transfer) => inTime('debit', async () => soundDebit(await wallet.debit(transfer))),
    credit: (payment) => inTime('credit', () => wallet.credit(payment)),
    rollback: (payment) => inTime('rollback', () => wallet.rollback(payment)),
  };
}

function resultOf(error: unknown): string {
  if (error instanceof WalletRefusal) return error.reason;
  return error instanceof NoAnswer ? 'timeout' : 'failed';
}

function soundBalance(balance: number): number {
  if (Number.isSafeInteger(balance) && balance >= 0) return balance;
  throw new TypeError(`A balance must be a whole number of minor units, 0 or more, not ${balance}`);
}

/** A wallet in plain JavaScript that forgets `taken` must not pass for one that took nothing. */
function soundDebit(debited: Debited): Debited {
  if (typeof debited.taken !== 'boolean') throw new TypeError('A debit must give "taken", true or false');
  if (debited.taken) soundBalance(debited.balance);
  return debited;
}
