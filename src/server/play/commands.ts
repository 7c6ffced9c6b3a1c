import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { refuse } from '../../engine/refusal.ts';
import { rulesKey } from '../../engine/rules.ts';
import { viewOf } from '../../engine/secrecy.ts';
import { admit, answerAgain, cannotAfford, roundInPlay, staleRevision } from '../../protocol/admission.ts';
import type { SeededCommand } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Reply } from '../../protocol/replies.ts';
import { endOfHold, type House } from '../house.ts';
import type { Debit } from '../store/schema.ts';
import type { Owner } from '../wallet/wallet.ts';
import { endIntent, intend, isHeld } from './debits.ts';
import { atDesk, type Desk } from './desk.ts';
import { doorAt } from './door.ts';
import { CANNOT_BE_REPLAYED, voidRound } from './endings.ts';
import { makeAction, makeDeal, replyWith } from './moves.ts';
import { payAccount, paymentsOwed } from './payments.ts';
import { openRoundAt } from './rounds.ts';
import type { Seat } from './tokens.ts';

type Answer = Reply | ErrorReply;

/** A move that waits for its stake. Nothing can change the round while its intent stands. */
interface Intended {
  readonly intent: Debit;
  readonly owner: Owner;
  readonly move: (desk: Desk, balance: number) => Promise<Reply>;
}

const FIRST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 250;

export const WALLET_AWAY = refuse('unavailable', 'The wallet is not answering. Send the same request again.');

export async function carryOut(house: House, seat: Seat, command: SeededCommand): Promise<Answer> {
  const patience = AbortSignal.timeout(house.config.limits.walletTimeoutMs);
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const begun = await atDesk(house, seat.accountId, (desk) => begin(house, desk, seat, command));
    if (begun !== 'wait') {
      const answer = 'intent' in begun ? await takeStake(house, begun) : begun;
      // The result stands whether or not the wallet takes the payment now: it is stored, and will be retried.
      if ('round' in answer && answer.round.proof) await payAccount(house, seat.accountId);
      return answer;
    }
    if (patience.aborted || !(await payAccount(house, seat.accountId))) return WALLET_AWAY;
    await sleep(pause);
  }
}

async function begin(
  house: House,
  desk: Desk,
  seat: Seat,
  command: SeededCommand,
): Promise<Answer | Intended | 'wait'> {
  const { transaction, account } = desk;
  const earlier = await transaction
    .selectFrom('answers')
    .select(['command', 'reply'])
    .where('accountId', '=', account.id)
    .where('commandId', '=', command.id)
    .executeTakeFirst();
  if (earlier) return answerAgain(earlier, command);

  const { revision } = account;
  if (command.revision !== revision) return staleRevision(command, revision);
  if (await isHeld(desk)) return 'wait';
  const open = await openRoundAt(desk);
  if (open && !open.play) {
    if (command.type === 'deal') return roundInPlay();
    return remember(desk, command, replyWith(await voidRound(desk, open, CANNOT_BE_REPLAYED), []));
  }
  const play = open?.play;
  const admitted = admit(command, {
    revision,
    limits: seat.table.limits,
    round: play ? viewOf(play.round) : null,
    ...(command.type === 'deal' && (await doorAt(desk, seat))),
  });
  if ('error' in admitted) return admitted;
  if (command.type === 'deal' && seat.rulesShown !== null && seat.rulesShown !== rulesKey(seat.table.rules)) {
    return refuse('stale-revision', "The table's rules have changed. Open the session again to see them.");
  }

  const roundId = open?.stored.id ?? randomUUID();
  async function move(later: Desk, balance: number): Promise<Reply> {
    const paid = { seat, roundId, balance };
    if (command.type === 'deal')
      return remember(later, command, await makeDeal(later, paid, command, house.newSecret()));
    if (!play) throw new Error('An action was admitted with no round');
    return remember(later, command, await makeAction(later, paid, play, command.action));
  }
  if (admitted.stake === 0) return move(desk, account.balance);

  // Money on its way back comes first, or the wallet could refuse a stake that the player can afford.
  if ((await paymentsOwed(transaction, account.id)).length > 0) return 'wait';
  const intent = await intend(desk, { roundId, amount: admitted.stake, heldUntil: endOfHold(house) });
  return { intent, owner: { player: account.player, currency: account.currency }, move };
}

/** No card is drawn until the wallet has said yes and the intent is found still standing. */
async function takeStake(house: House, { intent, owner, move }: Intended): Promise<Answer> {
  const { id, accountId, roundId, amount } = intent;
  let debit;
  try {
    debit = await house.wallet.debit({ ...owner, id, roundId, amount });
  } catch (error) {
    house.log.warn({ err: error, debit: id }, 'a debit has no known result, and will be rolled back');
    await atDesk(house, accountId, (desk) => endIntent(desk, intent, 'rolled-back'));
    return WALLET_AWAY;
  }
  const { taken, balance } = debit;
  return atDesk(house, accountId, async (desk) => {
    if (!(await endIntent(desk, intent, taken ? 'applied' : 'refused'))) return WALLET_AWAY;
    return taken ? move(desk, balance) : cannotAfford(amount, balance);
  });
}

async function remember(
  { transaction, account }: Desk,
  command: SeededCommand,
  reply: Reply,
): Promise<Reply> {
  await transaction
    .insertInto('answers')
    .values({
      accountId: account.id,
      commandId: command.id,
      command: JSON.stringify(command),
      reply: JSON.stringify(reply),
    })
    .execute();
  return reply;
}
