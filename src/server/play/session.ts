import { rulesKey } from '../../engine/rules.ts';
import { viewOf } from '../../engine/view.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { commitmentTo } from '../../fairness/shuffle.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import type { ServerContext } from '../context.ts';
import { isHeld } from './debits.ts';
import { doorAt } from './door.ts';
import { CANNOT_BE_REPLAYED, voidRound } from './endings.ts';
import { isMoving } from './owed.ts';
import { payAccount } from './payments.ts';
import { openRoundAt, shown } from './rounds.ts';
import { sittingAt } from './sitting.ts';
import { walletFailure } from './stakes.ts';
import { ownerAt, type Seat } from './tokens.ts';

export async function openSession(
  context: ServerContext,
  seat: Seat,
  request: SessionRequest,
): Promise<Session | ErrorReply> {
  const { desk, tokenHash, rulesShown, table, lobbyUrl, depositUrl } = seat;
  await desk.commit(() => {
    const open = openRoundAt(desk);
    if (open && !open.play) voidRound(desk, open, CANNOT_BE_REPLAYED);
    else isHeld(desk);
  });
  if (desk.holdings.owed.some(isMoving)) {
    await payAccount(context, desk);
    await desk.readAgain();
  }

  // While money is moving, the wallet's figure may or may not include it, and ours is the one to show.
  const atRest = !desk.holdings.intent && !desk.holdings.owed.some(isMoving);
  const { version } = desk.account;
  let balance: number | undefined;
  try {
    balance = atRest ? await context.wallet.balance(ownerAt(seat)) : undefined;
  } catch (error) {
    context.log.warn({ err: error }, 'the wallet gave no balance');
    return walletFailure(context, seat, error);
  }

  await desk.readAgain();
  const links = {
    ...table.links,
    ...(lobbyUrl && { lobby: lobbyUrl }),
    ...(depositUrl && { deposit: depositUrl }),
  };
  const session = await desk.commit(() => {
    const { account } = desk;
    if (balance !== undefined && balance !== account.balance && account.version === version) {
      desk.updateAccount({ balance });
    }
    const open = openRoundAt(desk);
    // An unfinished round keeps the rules that it began with, and the felt must print those.
    const rules = open?.play?.record.rules ?? table.rules;
    if (rulesShown !== rulesKey(rules)) {
      desk.changes.sessions.push({ tokenHash, accountId: account.id, rulesShown: rulesKey(rules) });
      // Another page on this token still shows the old rules. A new revision makes it ask before it deals.
      if (rulesShown !== null) desk.updateAccount({ revision: account.revision + 1 });
    }
    return {
      table: { ...table, rules, links },
      balance: account.balance,
      revision: account.revision,
      commitment: commitmentTo(account.secret),
      round: open?.play ? shown(open.stored, viewOf(open.play.round)) : null,
      ...doorAt(seat),
    };
  });
  return { ...session, ...(await sittingAt(context.database, seat, request)) };
}
