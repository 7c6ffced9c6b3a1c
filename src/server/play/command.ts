import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SeededCommand } from '../../protocol/commands.ts';
import { holdDeadline, type ServerContext } from '../context.ts';
import { markTaken, payNow, sendPayment } from '../money/outbox.ts';
import { isOnItsWay, isProbe } from '../money/payments.ts';
import { placeOfRound } from '../money/place.ts';
import { commit, reloadAccount, type Committed } from '../store/accounts.ts';
import { trimRefusedDebits } from '../store/prune.ts';
import type { AccountSnapshot, OpenDebit } from '../store/snapshot.ts';
import { WalletRefusal, type WalletDebit } from '../wallets/wallet.ts';
import {
  decideAfterDebit,
  decideCommand,
  SESSION_ENDED_BY_WALLET,
  STAKES_REFUSED,
  WALLET_UNAVAILABLE,
  type Answer,
  type CommandRequest,
  type DebitOutcome,
  type NextStep,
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
  hasCallerGone: () => boolean,
): Promise<Committed<Answer>> {
  const request = (): CommandRequest => newRequest(context, session, command);

  // 1. Decide, and commit either the move or the intent to take its stake.
  const decided = await decideOrWait(context, loaded, request, hasCallerGone);
  const next = decided.result;
  if (next.step === 'wait') {
    if (next.reason !== 'refused') return { ...decided, result: WALLET_UNAVAILABLE };
    context.log.error({ account: loaded.account.id }, 'stakes are stopped while the wallet refuses payments');
    return { ...decided, result: STAKES_REFUSED };
  }

  let done: Committed<Answer>;
  if (next.step === 'answer') {
    done = { ...decided, result: next.answer };
  } else {
    // 2. Call the wallet.
    const outcome = await debit(context, session, decided.snapshot, next.intent, command);
    // 3. Decide on its answer, and commit.
    done = await commit(context, decided.snapshot, (snapshot) =>
      decideAfterDebit(snapshot, request(), next.intent, outcome),
    );
    if ('failure' in outcome && outcome.seenTaken) await markTaken(context.database, next.intent.id);
    if (done.result === SESSION_ENDED_BY_WALLET) await expireSession(context, session);
    if (done.writes?.endedIntent?.state === 'refused')
      await trimRefusedDebits(context.database, loaded.account.id);
  }

  // 4. If the round is over, pay it. The answer stands even if the wallet fails, since the outbox will retry.
  if ('error' in done.result || !done.result.round.proof) return done;
  return { ...done, snapshot: await payRound(context, session, loaded, done) };
}

/** While the decision is to wait, it sends the payments waited for and decides again, until the wallet's time-out. */
async function decideOrWait(
  context: ServerContext,
  loaded: AccountSnapshot,
  request: () => CommandRequest,
  hasCallerGone: () => boolean,
): Promise<Committed<NextStep>> {
  const giveUpAt = performance.now() + context.config.limits.walletTimeoutMs;
  let current = loaded;
  let isLastTry = false;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const decided = await commit(context, current, (snapshot) => decideCommand(snapshot, request()));
    const next = decided.result;
    if (next.step !== 'wait' || isLastTry) return decided;
    const { snapshot, results } = await payNow(context, decided.snapshot, next.payments);
    isLastTry = next.reason !== 'waiting' || results.includes('failed');
    // If nothing could be sent, someone else is calling the wallet for this account.
    const mustPause = !isLastTry && results.length === 0;
    current = mustPause ? await sleep(pause).then(() => reloadAccount(context, snapshot)) : snapshot;
    // A page hangs up on a stake once its press is too old.
    if (performance.now() > giveUpAt || hasCallerGone()) return { ...decided, snapshot: current };
  }
}

function newRequest(context: ServerContext, session: PlayerSession, command: SeededCommand): CommandRequest {
  return {
    command,
    session,
    now: context.now(),
    heldUntil: holdDeadline(context),
    debitId: randomUUID(),
    roundId: randomUUID(),
    nextSecret: command.type === 'deal' ? context.newSecret() : '',
    shuffle: context.shuffle,
    serverVersion: context.integrity.version,
  };
}

/** A probe is made between two looks at the balance, so that a wallet which keeps failed bets cannot drain it. */
async function debit(
  { wallet, log }: ServerContext,
  session: PlayerSession,
  snapshot: AccountSnapshot,
  { id, roundId, amount }: OpenDebit,
  command: SeededCommand,
): Promise<DebitOutcome> {
  const owner = { ...ownerOf(snapshot.account, session), ...placeOfRound(snapshot) };
  let before: number | undefined;
  try {
    if (isProbe(snapshot)) before = await wallet.balance(owner);
    return await wallet.debit({ ...owner, id, roundId, amount, kind: stakeKind(command) });
  } catch (error) {
    log.warn({ err: error, debit: id }, 'a debit has no known result, and will be rolled back');
    const failure = error instanceof WalletRefusal ? error.reason : 'no-answer';
    if (before === undefined) return { failure };
    const after = await wallet.balance(owner).catch(() => Infinity);
    return { failure, seenTaken: after <= before - amount };
  }
}

/** For a command that costs something. Of the offers, only insurance does. */
function stakeKind(command: SeededCommand): WalletDebit['kind'] {
  if (command.type === 'deal') return 'bet';
  return command.action === 'double' || command.action === 'split' ? command.action : 'insurance';
}

/** Sends the round's payments, after any money that was already on its way, and gives the account as it then is. */
async function payRound(
  context: ServerContext,
  session: PlayerSession,
  before: AccountSnapshot,
  { writes, snapshot }: Committed<Answer>,
): Promise<AccountSnapshot> {
  const claimed = writes?.payments?.find(({ heldUntil }) => heldUntil !== null);
  if (!claimed) {
    const due = snapshot.owed.filter(
      (payment) =>
        isOnItsWay(payment, context.now()) || writes?.payments?.some(({ id }) => id === payment.id),
    );
    return (await payNow(context, snapshot, due)).snapshot;
  }
  // A credit carries the wallet token of the round's first debit, which an earlier session may have made.
  const result = await sendPayment(context, {
    ...claimed,
    ...ownerOf(before.account, session),
    ...placeOfRound(before),
    walletToken: (before.debits[0] ?? session).walletToken,
  });
  return result === 'paid'
    ? { ...snapshot, owed: snapshot.owed.filter(({ id }) => id !== claimed.id) }
    : snapshot;
}
