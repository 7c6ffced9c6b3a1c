import { shownAmount, WalletRefusal, type DebitResult, type Wallet } from './wallet.ts';

class WalletTimeout extends Error {}

/**
 * The same wallet, but a call that takes too long fails and its late answer is dropped, an answer that makes
 * no sense fails too, and every call is timed.
 */
export function withTimeoutAndChecks(
  wallet: Wallet,
  timeoutMs: number,
  startTimer: () => (labels: { call: string; result: string }) => unknown,
): Wallet {
  async function timed<Answer>(call: keyof Wallet, ask: () => Promise<Answer>): Promise<Answer> {
    const stopTimer = startTimer();
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      const late = (): void => reject(new WalletTimeout(`The wallet gave no answer in ${timeoutMs} ms`));
      timer = setTimeout(late, timeoutMs);
    });
    try {
      const answer = await Promise.race([ask(), deadline]);
      stopTimer({ call, result: 'answered' });
      return answer;
    } catch (error) {
      stopTimer({ call, result: resultOf(error) });
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
  return {
    balance: (owner) => timed('balance', async () => validBalance(await wallet.balance(owner))),
    debit: (transfer) => timed('debit', async () => validDebit(await wallet.debit(transfer))),
    credit: (payment) => timed('credit', () => wallet.credit(payment)),
    rollback: (payment) => timed('rollback', () => wallet.rollback(payment)),
  };
}

function resultOf(error: unknown): string {
  if (error instanceof WalletRefusal) return error.reason;
  return error instanceof WalletTimeout ? 'timeout' : 'failed';
}

function validBalance(balance: number): number {
  if (Number.isInteger(balance) && balance >= 0) return shownAmount(balance);
  throw new TypeError(`A balance must be a whole number of minor units, 0 or more, not ${balance}`);
}

/** A wallet in plain JavaScript that forgets `taken` must not pass for one that took nothing. */
function validDebit(result: DebitResult): DebitResult {
  if (typeof result.taken !== 'boolean') throw new TypeError('A debit must give "taken", true or false');
  return result.taken ? { ...result, balance: validBalance(result.balance) } : result;
}
