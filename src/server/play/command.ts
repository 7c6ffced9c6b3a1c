import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SeededCommand } from '../../protocol/commands.ts';
import { holdDeadline, type ServerContext } from '../context.ts';
import { payAccount, type ClaimedPayment } from '../money/outbox.ts';
import { commit, reloadAccount, type Committed } from '../store/accounts.ts';
import type { AccountSnapshot, OpenDebit } from '../store/snapshot.ts';
import { WalletRefusal } from '../wallets/wallet.ts';
import {
  decideAfterDebit,
  decideCommand,
  SESSION_ENDED_BY_WALLET,
  STAKES_REFUSED,
  WALLET_UNAVAILABLE,
  type Answer,
  type CommandRequest,
  type DebitOutcome,
} from './decisions.ts';
import { expireSession, ownerOf, type PlayerSession } from './tokens.ts';

const FIRST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 250;

/** One command, from the account as `authenticate` loaded it to the answer. No transaction spans a wallet call. */
export async function executeCommand(
  context: ServerContext,
  session: PlayerSession,
  loaded: AccountSnapshot,
  command: SeededCommand,
): Promise<Committed<Answer>> {
  const request = (): CommandRequest => newRequest(context, session, command);

  // 1. Decide, and commit either the move or the intent to take its stake.
  let decided = await commit(context, loaded, (snapshot) => decideCommand(snapshot, request()));

  // 2. If money is still moving, help it along and decide again.
  const giveUpAt = performance.now() + context.config.limits.walletTimeoutMs;
  for (
    let pause = FIRST_PAUSE_MS;
    decided.result.step === 'wait';
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS)
  ) {
    if (performance.now() > giveUpAt) return { result: WALLET_UNAVAILABLE, snapshot: decided.snapshot };
    const paid = await payAccount(context, decided.snapshot);
    if (paid.walletFailed) return { result: WALLET_UNAVAILABLE, snapshot: paid.snapshot };
    await sleep(pause);
    const reloaded = await reloadAccount(context, paid.snapshot);
    decided = await commit(context, reloaded, (snapshot) => decideCommand(snapshot, request()));
  }

  // 3. If there is a stake, call the wallet, decide on its answer, and commit.
  let done: Committed<Answer>;
  if (decided.result.step === 'debit') {
    const { intent } = decided.result;
    const outcome = await debit(context, session, decided.snapshot, intent);
    done = await commit(context, decided.snapshot, (snapshot) =>
      decideAfterDebit(snapshot, request(), intent, outcome),
    );
    if (done.result === SESSION_ENDED_BY_WALLET) await expireSession(context, session);
  } else {
    done = { ...decided, result: decided.result.answer };
    if (done.result === STAKES_REFUSED) {
      context.log.error(
        { account: loaded.account.id },
        'stakes are stopped until refused payments are settled',
      );
    }
  }

  // 4. If the round is over, pay it. The answer stands even if the wallet fails: the payment is stored, and is retried.
  if ('error' in done.result || !done.result.round.proof) return done;
  const { snapshot } = await payAccount(context, done.snapshot, claimedCredit(done));
  return { ...done, snapshot };
}

function newRequest(context: ServerContext, session: PlayerSession, command: SeededCommand): CommandRequest {
  return {
    command,
    session,
    now: context.now(),
    heldUntil: holdDeadline(context),
    debitId: randomUUID(),
    roundId: randomUUID(),
    nextSecret: context.newSecret(),
    shuffle: context.shuffle,
  };
}

async function debit(
  { wallet, log }: ServerContext,
  session: PlayerSession,
  { account }: AccountSnapshot,
  { id, roundId, amount }: OpenDebit,
): Promise<DebitOutcome> {
  try {
    return await wallet.debit({ ...ownerOf(account, session), id, roundId, amount });
  } catch (error) {
    log.warn({ err: error, debit: id }, 'a debit has no known result, and will be rolled back');
    return { failure: error instanceof WalletRefusal ? error.reason : 'no-answer' };
  }
}

function claimedCredit({ writes, snapshot }: Committed<Answer>): ClaimedPayment | undefined {
  const credit = writes?.payments?.find(({ heldUntil }) => heldUntil !== null);
  return credit && { ...credit, ...ownerOf(snapshot.account, credit) };
}
