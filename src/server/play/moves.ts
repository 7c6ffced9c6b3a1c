import type { Action } from '../../engine/rules.ts';
import { viewOf } from '../../engine/view.ts';
import { commitmentTo } from '../../fairness/shuffle.ts';
import type { Reply } from '../../protocol/replies.ts';
import { fromNow } from '../context.ts';
import type { StoredRound } from '../store/schema.ts';
import type { Desk } from './desk.ts';
import { settle, store, type Saved } from './endings.ts';
import { acted, dealt, shown, type Play } from './rounds.ts';
import type { Seat } from './tokens.ts';

const HOUR_MS = 3_600_000;

/** A move whose stake, if it has one, is taken. `balance` is what that left. */
interface Paid {
  readonly seat: Seat;
  readonly roundId: string;
  readonly balance: number;
  /** How long a return is this server's to send. */
  readonly heldUntil: Date;
}

/** Uses up the account's secret, and puts `nextSecret` in its place. */
export function makeDeal(
  desk: Desk,
  paid: Paid,
  { bets, clientSeed }: { bets: readonly number[]; clientSeed: string },
  nextSecret: string,
): Reply {
  const { account } = desk;
  const { table, tableName } = paid.seat;
  const seeds = { serverSeed: account.secret, clientSeed };
  const play = dealt(table.rules, bets, desk.shuffle(table.rules.decks, seeds));
  const progress = progressOf(desk, paid.seat, play);
  const stored: StoredRound = {
    ...seeds,
    ...progress,
    id: paid.roundId,
    accountId: account.id,
    revision: account.revision,
    tableName,
    phase: 'open',
    commitment: commitmentTo(account.secret),
    returned: 0,
    balanceBefore: paid.balance + progress.staked,
    balanceAfter: null,
    startedAt: desk.now(),
    finishedAt: null,
    endedBy: null,
    voidReason: null,
    finalView: null,
  };
  desk.updateAccount({ secret: nextSecret, dealtAt: stored.startedAt });
  return save(desk, paid, stored, play);
}

export function makeAction(desk: Desk, paid: Paid, stored: StoredRound, play: Play, action: Action): Reply {
  return save(desk, paid, stored, acted(play, action));
}

export function replyWith({ account }: Desk, { stored, view }: Saved, events: Play['events']): Reply {
  const { balance, revision, secret } = account;
  return {
    balance,
    revision,
    commitment: commitmentTo(secret),
    round: shown(stored, view),
    events: [...events],
  };
}

function save(desk: Desk, { seat, balance, heldUntil }: Paid, before: StoredRound, play: Play): Reply {
  if (play.round.phase === 'settled') {
    return replyWith(
      desk,
      settle(desk, before, play, { balance, endedBy: 'player', heldUntil }),
      play.events,
    );
  }
  const stored = store(desk, before, progressOf(desk, seat, play));
  desk.updateAccount({ revision: desk.account.revision + 1, balance });
  return replyWith(desk, { stored, view: viewOf(play.round) }, play.events);
}

function progressOf(
  desk: Desk,
  { periods }: Seat,
  play: Play,
): Pick<StoredRound, 'record' | 'staked' | 'playOutAt'> {
  return {
    record: play.record,
    staked: viewOf(play.round).staked,
    playOutAt: fromNow(desk, periods.unfinishedHours * HOUR_MS),
  };
}
