import { createPoster } from '../../../protocol/post.ts';
import { signedHeaders, type Secrets } from '../../../protocol/signature.ts';
import { readWalletAnswer, type RefusalCode, type WalletCall } from '../../../protocol/wallet.ts';
import { WalletRefusal, type Wallet, type WalletAccount } from '../wallet.ts';

export interface WalletEndpoint {
  readonly url: string;
  readonly secrets: Secrets;
  readonly timeoutMs: number;
}

type Answer = { readonly balance: number } | { readonly refusal: RefusalCode };

/** An operator's own wallet, over HTTP. `endpoint` is asked at each call, so a reload takes effect at once. */
export function httpWallet(endpoint: () => WalletEndpoint): Wallet {
  const post = createPoster();

  async function call(type: WalletCall['type'], { walletToken, ...fields }: WalletAccount): Promise<Answer> {
    const { url, secrets, timeoutMs } = endpoint();
    const body = JSON.stringify({ type, ...fields, ...(walletToken && { walletToken }) });
    const { status, text } = await post(url, { body, headers: signedHeaders(secrets, body), timeoutMs });
    const answer = readWalletAnswer(status, text);
    if ('unknown' in answer) throw new Error(`The wallet answered ${answer.unknown}`);
    return answer;
  }

  return {
    balance: async (account) => balanceIn(await call('balance', account)),
    async debit(debit) {
      const answer = await call('debit', debit);
      const refusal = 'refusal' in answer && answer.refusal;
      if (refusal === 'insufficient-funds') return { taken: false };
      if (refusal === 'player-limit') return { taken: false, limitReached: true };
      return { taken: true, balance: balanceIn(answer) };
    },
    credit: async (payment) => void balanceIn(await call('credit', payment)),
    rollback: async (payment) => void balanceIn(await call('rollback', payment)),
  };
}

/** Throws if the wallet refused. A balance is only shown, so a debt shows as nothing. */
function balanceIn(answer: Answer): number {
  if ('balance' in answer) return Math.max(answer.balance, 0);
  const { refusal } = answer;
  // Only a debit has a use for these two.
  const reason = refusal === 'insufficient-funds' || refusal === 'player-limit' ? 'refused' : refusal;
  throw new WalletRefusal(reason, `The wallet answered ${refusal}`);
}
