import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { refuse } from '../../engine/errors.ts';
import { rulesKey } from '../../engine/rules.ts';
import { viewOf } from '../../engine/view.ts';
import {
  checkCommand,
  answerRepeat,
  roundInPlay,
  staleRevision,
  type SeededCommand,
} from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Reply } from '../../protocol/replies.ts';
import { endOfHold, type ServerContext } from '../context.ts';
import { intend, isHeld } from './debits.ts';
import type { Desk } from './desk.ts';
import { doorAt } from './door.ts';
import { CANNOT_BE_REPLAYED, voidRound } from './endings.ts';
import { makeAction, makeDeal, replyWith } from './moves.ts';
import { isMoving, refusesTooMuch } from './owed.ts';
import { payAccount } from './payments.ts';
import { openRoundAt } from './rounds.ts';
import { STAKES_REFUSED, takeStake, WALLET_AWAY, type Intended } from './stakes.ts';
import type { Seat } from './tokens.ts';

type Answer = Reply | ErrorReply;

const FIRST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 250;

export async function carryOut(context: ServerContext, seat: Seat, command: SeededCommand): Promise<Answer> {
  const { desk } = seat;
  const patientUntil = performance.now() + context.config.limits.walletTimeoutMs;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const begun = await desk.commit(() => begin(context, seat, command));
    if (begun !== 'wait') {
      const answer = 'intent' in begun ? await takeStake(context, seat, begun) : begun;
      // The result stands whether or not the wallet takes the payment now: it is stored, and will be retried.
      if ('round' in answer && answer.round.proof) await payAccount(context, desk);
      return answer;
    }
    if (performance.now() > patientUntil || !(await payAccount(context, desk))) return WALLET_AWAY;
    await sleep(pause);
    await desk.readAgain();
  }
}

function begin(context: ServerContext, seat: Seat, command: SeededCommand): Answer | Intended | 'wait' {
  const { desk } = seat;
  const { earlier } = desk.holdings;
  if (earlier) return answerRepeat(earlier, command);

  const { revision } = desk.account;
  if (command.revision !== revision) return staleRevision(command, revision);
  if (isHeld(desk)) return 'wait';
  const open = openRoundAt(desk);
  if (open && !open.play) {
    if (command.type === 'deal') return roundInPlay();
    return remember(desk, command, replyWith(desk, voidRound(desk, open, CANNOT_BE_REPLAYED), []));
  }
  const play = open?.play;
  const admitted = checkCommand(command, {
    revision,
    limits: seat.table.limits,
    round: play ? viewOf(play.round) : null,
    ...(command.type === 'deal' && doorAt(seat)),
  });
  if ('error' in admitted) return admitted;
  if (command.type === 'deal' && seat.rulesShown !== null && seat.rulesShown !== rulesKey(seat.table.rules)) {
    return refuse('stale-revision', "The table's rules have changed. Open the session again to see them.");
  }

  const roundId = open?.stored.id ?? randomUUID();
  function move(balance: number): Reply {
    const paid = { seat, roundId, balance, heldUntil: endOfHold(context) };
    if (command.type === 'deal')
      return remember(desk, command, makeDeal(desk, paid, command, context.newSecret()));
    if (!open || !play) throw new Error('An action was admitted with no round');
    return remember(desk, command, makeAction(desk, paid, open.stored, play, command.action));
  }
  if (admitted.stake === 0) return move(desk.account.balance);

  // Money on its way back comes first, or the wallet could refuse a stake that the player can afford.
  if (desk.holdings.owed.some(isMoving)) return 'wait';
  if (refusesTooMuch(desk)) {
    context.log.error({ account: desk.account.id }, 'stakes are stopped until refused payments are settled');
    return STAKES_REFUSED;
  }
  const { walletToken } = seat;
  const intent = intend(desk, {
    roundId,
    amount: admitted.stake,
    heldUntil: endOfHold(context),
    walletToken,
  });
  return { intent, move };
}

function remember({ account, changes, now }: Desk, command: SeededCommand, reply: Reply): Reply {
  changes.answers.push({
    accountId: account.id,
    commandId: command.id,
    command,
    reply,
    createdAt: now(),
  });
  return reply;
}
