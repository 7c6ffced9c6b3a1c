import { refuse } from '../../engine/errors.ts';
import { insufficientFunds } from '../../protocol/commands.ts';
import { PLAYER_LIMIT, WALLET_REFUSES, type ErrorReply } from '../../protocol/errors.ts';
import type { Reply } from '../../protocol/replies.ts';
import type { ServerContext } from '../context.ts';
import type { Debit } from '../store/schema.ts';
import { isSessionEnded, WalletRefusal, type DebitResult } from '../wallets/wallet.ts';
import { endIntent } from './debits.ts';
import { expire, ownerAt, type Seat } from './tokens.ts';

/** A move that waits for its stake. Nothing can change the round while its intent stands. */
export interface Intended {
  readonly intent: Debit;
  readonly move: (balance: number) => Reply;
}

export const WALLET_AWAY = refuse('unavailable', 'The wallet is not answering. Send the same request again.');

export const STAKES_REFUSED: ErrorReply = {
  error: {
    code: 'unavailable',
    reason: WALLET_REFUSES,
    message:
      "The wallet is refusing this player's transactions, so no stake was placed. The operator must look into it.",
  },
};

const LIMIT_REACHED: ErrorReply = {
  error: {
    code: 'outside-limits',
    reason: PLAYER_LIMIT,
    message: "This stake would pass a limit on the player's account at the casino.",
  },
};

/** No card is drawn until the wallet has said yes and the intent is found still standing. */
export async function takeStake(
  context: ServerContext,
  seat: Seat,
  { intent, move }: Intended,
): Promise<Reply | ErrorReply> {
  const { desk } = seat;
  const { id, roundId, amount } = intent;
  let debit: DebitResult;
  try {
    debit = await context.wallet.debit({ ...ownerAt(seat), id, roundId, amount });
  } catch (error) {
    context.log.warn({ err: error, debit: id }, 'a debit has no known result, and will be rolled back');
    await desk.commit(() => endIntent(desk, intent, 'rolled-back'));
    return error instanceof WalletRefusal && !isSessionEnded(error)
      ? STAKES_REFUSED
      : walletFailure(context, seat, error);
  }
  return desk.commit(() => {
    if (!endIntent(desk, intent, debit.taken ? 'applied' : 'refused')) return WALLET_AWAY;
    if (debit.taken) return move(debit.balance);
    return debit.limitReached ? LIMIT_REACHED : insufficientFunds(amount, debit.balance);
  });
}

/** What the player is told. A session that the wallet has ended cannot come back, so it ends here too. */
export async function walletFailure(
  context: ServerContext,
  { tokenHash }: Seat,
  error: unknown,
): Promise<ErrorReply> {
  if (!isSessionEnded(error)) return WALLET_AWAY;
  await expire(context, tokenHash);
  return refuse('session-expired', 'The casino has ended this session. Open the game again from the casino.');
}
