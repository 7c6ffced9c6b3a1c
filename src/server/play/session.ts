import { rulesKey } from '../../engine/rules.ts';
import { viewOf } from '../../engine/secrecy.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { commitmentTo } from '../../protocol/fairness.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import type { House } from '../house.ts';
import type { Account } from '../store/schema.ts';
import { WALLET_AWAY } from './commands.ts';
import { isHeld } from './debits.ts';
import { atDesk, updateAccount, type Desk } from './desk.ts';
import { doorAt } from './door.ts';
import { CANNOT_BE_REPLAYED, voidRound } from './endings.ts';
import { payAccount, paymentsOwed } from './payments.ts';
import { openRoundAt, shown } from './rounds.ts';
import { sittingAt } from './sitting.ts';
import type { Seat } from './tokens.ts';

export async function openSession(
  house: House,
  seat: Seat,
  request: SessionRequest,
): Promise<Session | ErrorReply> {
  const { tokenHash, rulesShown, accountId, table } = seat;
  await atDesk(house, accountId, async (desk) => {
    const open = await openRoundAt(desk);
    if (open && !open.play) await voidRound(desk, open, CANNOT_BE_REPLAYED);
    else await isHeld(desk);
  });
  await payAccount(house, accountId);

  const before = await atDesk(house, accountId, accountAtRest);
  let balance: number | undefined;
  try {
    balance = before && (await house.wallet.balance({ player: before.player, currency: before.currency }));
  } catch (error) {
    house.log.warn({ err: error }, 'the wallet gave no balance');
    return WALLET_AWAY;
  }

  return atDesk(house, accountId, async (desk) => {
    // While money is moving, the wallet's figure may or may not include it, and ours is the one to show.
    const current =
      before !== undefined &&
      before.intents === desk.account.intents &&
      before.revision === desk.account.revision;
    let account = current && balance !== undefined ? await updateAccount(desk, { balance }) : desk.account;
    const open = await openRoundAt(desk);
    // An unfinished round keeps the rules that it began with, and the felt must print those.
    const rules = open?.play?.record.rules ?? table.rules;
    await desk.transaction
      .updateTable('sessions')
      .set({ rulesShown: rulesKey(rules) })
      .where('tokenHash', '=', tokenHash)
      .execute();
    // Another page on this token still shows the old rules. A new revision makes it ask before it deals.
    if (rulesShown !== null && rulesShown !== rulesKey(rules)) {
      account = await updateAccount(desk, { revision: account.revision + 1 });
    }
    return {
      table: { ...table, rules },
      balance: account.balance,
      revision: account.revision,
      commitment: commitmentTo(account.secret),
      round: open?.play ? shown(open.stored, viewOf(open.play.round)) : null,
      ...(await doorAt(desk, seat)),
      ...(await sittingAt(desk, seat, request)),
    };
  });
}

/** The account, if no money is on its way to or from the wallet. */
async function accountAtRest(desk: Desk): Promise<Account | undefined> {
  const moving = (await isHeld(desk)) || (await paymentsOwed(desk.transaction, desk.account.id)).length > 0;
  return moving ? undefined : desk.account;
}
