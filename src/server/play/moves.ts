import type { Action } from '../../engine/actions.ts';
import { viewOf } from '../../engine/secrecy.ts';
import { commitmentTo } from '../../protocol/fairness.ts';
import type { Reply } from '../../protocol/replies.ts';
import { fromNow } from '../house.ts';
import { updateAccount, type Desk } from './desk.ts';
import { settle, type Saved } from './endings.ts';
import { acted, dealt, shown, type Play } from './rounds.ts';
import type { Seat } from './tokens.ts';

const HOUR_MS = 3_600_000;

/** A move whose stake, if it has one, is taken. `balance` is what that left. */
interface Paid {
  readonly seat: Seat;
  readonly roundId: string;
  readonly balance: number;
}

/** Uses up the account's secret, and puts `nextSecret` in its place. */
export async function makeDeal(
  desk: Desk,
  paid: Paid,
  { bets, clientSeed }: { bets: readonly number[]; clientSeed: string },
  nextSecret: string,
): Promise<Reply> {
  const { account } = desk;
  const { table, tableName } = paid.seat;
  const seeds = { serverSeed: account.secret, clientSeed };
  const play = dealt(table.rules, bets, desk.shuffle(table.rules.decks, seeds));
  const progress = progressOf(desk, paid.seat, play);
  await desk.transaction
    .insertInto('rounds')
    .values({
      ...seeds,
      ...progress,
      id: paid.roundId,
      accountId: account.id,
      revision: account.revision,
      tableName,
      phase: 'open',
      commitment: commitmentTo(account.secret),
      balanceBefore: paid.balance + progress.staked,
      startedAt: desk.now(),
    })
    .execute();
  await updateAccount(desk, { secret: nextSecret });
  return save(desk, paid, play);
}

export function makeAction(desk: Desk, paid: Paid, play: Play, action: Action): Promise<Reply> {
  return save(desk, paid, acted(play, action));
}

export function replyWith({ account, stored, view }: Saved, events: Play['events']): Reply {
  const { balance, revision, secret } = account;
  return {
    balance,
    revision,
    commitment: commitmentTo(secret),
    round: shown(stored, view),
    events: [...events],
  };
}

async function save(desk: Desk, { seat, roundId, balance }: Paid, play: Play): Promise<Reply> {
  if (play.round.phase === 'settled') {
    return replyWith(await settle(desk, roundId, play, { balance, endedBy: 'player' }), play.events);
  }
  const stored = await desk.transaction
    .updateTable('rounds')
    .set(progressOf(desk, seat, play))
    .where('id', '=', roundId)
    .returningAll()
    .executeTakeFirstOrThrow();
  const account = await updateAccount(desk, { revision: desk.account.revision + 1, balance });
  return replyWith({ account, stored, view: viewOf(play.round) }, play.events);
}

function progressOf(
  desk: Desk,
  { periods }: Seat,
  play: Play,
): { record: string; staked: number; playOutAt: Date } {
  return {
    record: JSON.stringify(play.record),
    staked: viewOf(play.round).staked,
    playOutAt: fromNow(desk, periods.unfinishedHours * HOUR_MS),
  };
}
