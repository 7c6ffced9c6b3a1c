// What a command does to an account. Each decision is a pure function from a snapshot to writes and a result.
import { dealWaitMs } from '../../config/jurisdiction.ts';
import { refuse } from '../../engine/errors.ts';
import { rulesKey } from '../../engine/rules.ts';
import { viewOf, type RoundView } from '../../engine/view.ts';
import { commitmentTo } from '../../fairness/shuffle.ts';
import {
  answerRepeat,
  checkCommand,
  faultAtTable,
  insufficientFunds,
  roundInPlay,
  staleRevision,
  type DealGate,
  type SeededCommand,
} from '../../protocol/commands.ts';
import { PLAYER_LIMIT, WALLET_REFUSES, type ErrorReply } from '../../protocol/errors.ts';
import type { Reply } from '../../protocol/replies.ts';
import { limitsInForce } from '../../protocol/session-limits.ts';
import {
  isOnItsWay,
  isRetrying,
  overdueIntent,
  rollBackIntent,
  stakeStop,
  type StakeStop,
} from '../money/payments.ts';
import { placeOfRound } from '../money/place.ts';
import {
  afterWrites,
  type AccountSnapshot,
  type Decision,
  type OpenDebit,
  type OpenRound,
  type OwedPayment,
} from '../store/snapshot.ts';
import { shownAmount, type DebitResult, type RefusalReason } from '../wallets/wallet.ts';
import {
  dealRound,
  hasUnknownRules,
  playAction,
  proofOf,
  resumeRound,
  unknownRulesMessage,
  type LiveRound,
  type Shuffle,
} from './rounds.ts';
import { settleRound, voidDamagedRound } from './settlement.ts';
import { placeOfSession, type PlayerSession } from './tokens.ts';

const HOUR_MS = 3_600_000;

/** A command, with all that deciding it needs from outside: the clock and whatever is random. */
export interface CommandRequest {
  readonly command: SeededCommand;
  readonly session: PlayerSession;
  readonly now: Date;
  /** Until when a wallet call that starts now is this server's to make. */
  readonly heldUntil: Date;
  /** Every attempt at a stake has a new id, so the rollback of one can never undo the next. */
  readonly debitId: string;
  /** For a deal: the round's id, and the secret of the round after it. */
  readonly roundId: string;
  readonly nextSecret: string;
  readonly shuffle: Shuffle;
  readonly serverVersion: string;
}

export type Answer = Reply | ErrorReply;

export type NextStep =
  | { readonly step: 'answer'; readonly answer: Answer }
  | { readonly step: 'debit'; readonly intent: OpenDebit }
  /** For another command's debit, or for payments that the wallet must accept first. */
  | ({ readonly step: 'wait' } & StakeStop);

/** The wallet's answer to a debit. After a failure only the balance can show whether the money was taken. */
export type DebitOutcome =
  DebitResult | { readonly failure: RefusalReason | 'no-answer'; readonly seenTaken?: boolean };

export const WALLET_UNAVAILABLE = refuse(
  'unavailable',
  'The wallet is not answering. Send the same request again.',
);

export const SESSION_ENDED_BY_WALLET = refuse(
  'session-expired',
  'The casino has ended this session. Open the game again from the casino.',
);

export const STAKES_REFUSED: ErrorReply = {
  error: {
    code: 'unavailable',
    reason: WALLET_REFUSES,
    message:
      "The wallet is refusing this player's transactions, so no stake was placed. If it lasts, the operator must look into it.",
  },
};

const RULES_NOT_SHOWN = refuse(
  'stale-revision',
  "The table's rules have changed. Open the session again to see them.",
);

const PLAYER_LIMIT_REACHED: ErrorReply = {
  error: {
    code: 'outside-limits',
    reason: PLAYER_LIMIT,
    message: "This stake would pass a limit on the player's account at the casino.",
  },
};

/** Refuses the command, plays it if it costs nothing, or stores the intent to take its stake. */
export function decideCommand(snapshot: AccountSnapshot, request: CommandRequest): Decision<NextStep> {
  const { command, session, now } = request;
  const { account, round } = snapshot;
  const { table, rulesShown } = session;
  const rulesAreShown = rulesShown === rulesKey(table.rules);
  if (snapshot.answer) return answering({ result: answerRepeat(snapshot.answer, command) });
  if (command.revision !== account.revision) {
    // A stale command may have been made for other rules, so only a move that the shown rules lack is refused first.
    const fault =
      command.type === 'act' && rulesAreShown && faultAtTable(command, table.rules, round !== undefined);
    return answering({
      result: fault ? refuse('invalid-input', fault) : staleRevision(command, account.revision),
    });
  }

  const overdue = overdueIntent(snapshot, now);
  if (overdue) {
    return afterWrites(snapshot, rollBackIntent(snapshot, overdue, now), (after) =>
      decideCommand(after, request),
    );
  }
  if (snapshot.intent) return { result: { step: 'wait', reason: 'waiting', payments: [] } };

  if (round && hasUnknownRules(round))
    return answering({ result: refuse('unavailable', unknownRulesMessage(round)) });
  const live = round && resumeRound(round, request.shuffle);
  if (round && !live) {
    if (command.type === 'deal') return answering({ result: roundInPlay() });
    return answering(withReply(snapshot, request, round, voidDamagedRound(snapshot, round, now), []));
  }

  if (command.type === 'deal' && !live && rulesShown !== null && !rulesAreShown)
    return answering({ result: RULES_NOT_SHOWN });
  const gate = dealGate(snapshot, session, now);
  const checked = checkCommand(command, {
    revision: account.revision,
    table: live ? { ...table, rules: live.record.rules } : table,
    round: live ? viewOf(live.round) : null,
    ...gate,
  });
  if ('error' in checked) return answering({ result: checked });
  if (checked.stake === 0) return answering(playMove(snapshot, request, live));

  const stop = stakeStop(snapshot.owed, now);
  if (stop) return { result: { step: 'wait', ...stop } };
  const place = placeOfRound(snapshot) ?? placeOfSession(session);
  const intent = {
    id: request.debitId,
    roundId: round?.id ?? request.roundId,
    amount: checked.stake,
    heldUntil: request.heldUntil,
    walletToken: session.walletToken,
    game: place.game,
  };
  const newIntent = {
    ...intent,
    tableName: place.table,
    subPartner: session.subPartner,
    serverVersion: request.serverVersion,
    createdAt: now,
  };
  // Limits that have lapsed go with the next deal, which would otherwise bring them back.
  const lapsed = command.type === 'deal' && snapshot.sessionLimits && !gate.sessionLimits;
  return { writes: { newIntent, ...(lapsed && { sessionLimits: null }) }, result: { step: 'debit', intent } };
}

/** No card is drawn until the wallet has said yes, and the intent is found still standing. */
export function decideAfterDebit(
  snapshot: AccountSnapshot,
  request: CommandRequest,
  intent: OpenDebit,
  outcome: DebitOutcome,
): Decision<Answer> {
  // If another server has ended the intent, it has been rolled back, and a late yes must not deal.
  const standing = snapshot.intent?.id === intent.id;
  if (!('taken' in outcome)) {
    const writes = standing ? rollBackIntent(snapshot, intent, request.now) : undefined;
    if (outcome.failure === 'no-answer') return { writes, result: WALLET_UNAVAILABLE };
    return { writes, result: outcome.failure === 'session-ended' ? SESSION_ENDED_BY_WALLET : STAKES_REFUSED };
  }
  if (!standing) return { result: WALLET_UNAVAILABLE };
  if (!outcome.taken) {
    const result = outcome.limitReached
      ? PLAYER_LIMIT_REACHED
      : insufficientFunds(intent.amount, outcome.balance);
    return { writes: { endedIntent: { id: intent.id, state: 'refused' } }, result };
  }
  const taken = {
    endedIntent: { id: intent.id, state: 'applied' },
    account: { balance: outcome.balance },
  } as const;
  const live = snapshot.round && resumeRound(snapshot.round, request.shuffle);
  return afterWrites(snapshot, taken, (after) =>
    playMove(after, { ...request, roundId: intent.roundId }, live),
  );
}

/** The wait and the limits belong to the account, so a second token or another table does not get round them. */
export function dealGate(
  snapshot: AccountSnapshot,
  { table, tableClosed, blocked }: PlayerSession,
  now: Date,
): DealGate {
  const { account } = snapshot;
  const waitMs = account.dealtAt
    ? dealWaitMs(now.getTime() - account.dealtAt.getTime(), table.jurisdiction)
    : 0;
  return {
    ...((tableClosed || blocked) && { closed: true }),
    ...(blocked && { blocked }),
    ...(waitMs > 0 && { waitMs }),
    ...sessionLimitsOf(snapshot, now),
  };
}

export function sessionLimitsOf(snapshot: AccountSnapshot, now: Date): Pick<DealGate, 'sessionLimits'> {
  const sessionLimits = limitsInForce(
    snapshot.sessionLimits,
    snapshot.account.dealtAt?.getTime() ?? 0,
    now.getTime(),
  );
  return sessionLimits ? { sessionLimits } : {};
}

/** Deals or acts, for a command whose stake, if it has one, has been taken. */
function playMove(
  snapshot: AccountSnapshot,
  request: CommandRequest,
  live: LiveRound | undefined,
): Decision<Reply> {
  const { command, session, now } = request;
  const { account, round } = snapshot;
  if (command.type === 'act') {
    if (!round || !live) throw new Error('An action was accepted with no round to play it in');
    return saveMove(snapshot, request, round, playAction(live, command.action));
  }
  const { rules } = session.table;
  const seeds = { serverSeed: account.secret, clientSeed: command.clientSeed };
  const dealt = dealRound(rules, command, request.shuffle(rules.decks, seeds));
  const { staked } = viewOf(dealt.round);
  const newRound = {
    ...seeds,
    id: request.roundId,
    revision: account.revision,
    tableName: session.tableName,
    commitment: commitmentTo(account.secret),
    record: dealt.record,
    staked,
    balanceBefore: shownAmount(account.balance + staked),
    startedAt: now,
    playOutAt: playOutTime(request),
  };
  return afterWrites(snapshot, { newRound, account: { secret: request.nextSecret, dealtAt: now } }, (after) =>
    saveMove(after, request, newRound, dealt),
  );
}

function saveMove(
  snapshot: AccountSnapshot,
  request: CommandRequest,
  round: OpenRound,
  live: LiveRound,
): Decision<Reply> {
  if (live.round.phase === 'settled') {
    const { writes, result } = settleRound(snapshot, round, live, 'player', request.now);
    // With nothing owed before it, the credit is stored as claimed by this server, which sends it at once.
    const goesFirst = (other: OwedPayment): boolean =>
      isOnItsWay(other, request.now) || (isRetrying(other) && other.roundId === round.id);
    const claim = !snapshot.owed.some(goesFirst) && { attempts: 1, heldUntil: request.heldUntil };
    const payments = writes?.payments?.map((credit) => ({ ...credit, ...claim }));
    return withReply(snapshot, request, round, { writes: { ...writes, payments }, result }, live.events);
  }
  const view = viewOf(live.round);
  const writes = {
    account: { revision: snapshot.account.revision + 1 },
    roundProgress: {
      id: round.id,
      record: live.record,
      staked: view.staked,
      playOutAt: playOutTime(request),
    },
  };
  return withReply(snapshot, request, round, { writes, result: view }, live.events);
}

/** The reply is stored with the move, so that a repeat of the command gets the same one. */
function withReply(
  snapshot: AccountSnapshot,
  { command, now }: CommandRequest,
  round: OpenRound,
  { writes = {}, result: view }: Decision<RoundView>,
  events: LiveRound['events'],
): Decision<Reply> {
  return afterWrites(snapshot, writes, (after) => {
    const { balance, revision, secret } = after.account;
    const reply = {
      balance,
      revision,
      commitment: commitmentTo(secret),
      round: { ...view, id: round.id, ...(writes.roundEnding && { proof: proofOf(round) }) },
      events: [...events],
      ...sessionLimitsOf(after, now),
    };
    return { writes: { answer: { command, reply, createdAt: now } }, result: reply };
  });
}

function playOutTime({ session, now }: CommandRequest): Date {
  return new Date(now.getTime() + Math.ceil(session.periods.unfinishedHours * HOUR_MS));
}

function answering({ writes, result }: Decision<Answer>): Decision<NextStep> {
  return { writes, result: { step: 'answer', answer: result } };
}
