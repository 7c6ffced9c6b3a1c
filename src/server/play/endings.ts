import { at } from '../../engine/list.ts';
import { allowedActions } from '../../engine/round.ts';
import { viewOf } from '../../engine/secrecy.ts';
import type { RoundView } from '../../engine/view.ts';
import type { Account, StoredRound } from '../store/schema.ts';
import { endIntent, intentAt, stakesOf } from './debits.ts';
import { updateAccount, type Desk } from './desk.ts';
import { owe } from './payments.ts';
import { acted, type OpenRound, type Play } from './rounds.ts';

export const CANNOT_BE_REPLAYED = 'The stored round cannot be replayed.';

/** A round and its account, as a change has left them. */
export interface Saved {
  readonly account: Account;
  readonly stored: StoredRound;
  readonly view: RoundView;
}

/** Ends a settled round and owes its return. `balance` is the player's before that return. */
export async function settle(
  desk: Desk,
  roundId: string,
  { round, record }: Play,
  { balance, endedBy }: { balance: number; endedBy: 'player' | 'timeout' },
): Promise<Saved> {
  const view = viewOf(round);
  const { staked, returned = 0 } = view;
  await owe(desk, 'credit', at(await stakesOf(desk, roundId), 0), returned);
  const ending = { phase: 'settled', endedBy, staked, returned, record: JSON.stringify(record) } as const;
  return { ...(await finish(desk, roundId, balance, { ...ending, finalView: JSON.stringify(view) })), view };
}

/** Declines and stands to the end. A refund would let a player walk away from a bad hand. */
export function playOut(desk: Desk, stored: StoredRound, unfinished: Play): Promise<Saved> {
  let play = unfinished;
  while (play.round.phase !== 'settled') {
    play = acted(play, allowedActions(play.round).includes('decline') ? 'decline' : 'stand');
  }
  desk.log.info({ round: stored.id }, 'playing out an abandoned round');
  return settle(desk, stored.id, play, { balance: desk.account.balance, endedBy: 'timeout' });
}

/** Gives back the debits that were applied, since the round's own figures may be what is broken. */
export async function voidRound(desk: Desk, { stored, play }: OpenRound, voidReason: string): Promise<Saved> {
  const intent = await intentAt(desk);
  if (intent) await endIntent(desk, intent, 'rolled-back');
  const stakes = await stakesOf(desk, stored.id);
  for (const stake of stakes) await owe(desk, 'rollback', stake, stake.amount);

  const staked = stakes.reduce((sum, { amount }) => sum + amount, 0);
  const { dealer, hands } = play ? viewOf(play.round) : { dealer: [], hands: [] };
  const view: RoundView = {
    phase: 'void',
    dealer,
    hands,
    active: null,
    actions: [],
    staked,
    returned: staked,
  };
  desk.log.error({ round: stored.id, reason: voidReason }, 'voiding a round');
  const ending = { phase: 'void', endedBy: 'void', staked, returned: staked, voidReason } as const;
  const finalView = play ? JSON.stringify(view) : null;
  return { ...(await finish(desk, stored.id, desk.account.balance, { ...ending, finalView })), view };
}

type Ending = Pick<StoredRound, 'phase' | 'endedBy' | 'staked' | 'returned'> & {
  readonly finalView: string | null;
  readonly record?: string;
  readonly voidReason?: string;
};

async function finish(
  desk: Desk,
  roundId: string,
  balance: number,
  ending: Ending,
): Promise<Omit<Saved, 'view'>> {
  const balanceAfter = balance + ending.returned;
  const stored = await desk.transaction
    .updateTable('rounds')
    .set({ ...ending, balanceAfter, finishedAt: desk.now() })
    .where('id', '=', roundId)
    .where('phase', '=', 'open')
    .returningAll()
    .executeTakeFirstOrThrow();
  const account = await updateAccount(desk, { revision: desk.account.revision + 1, balance: balanceAfter });
  return { account, stored };
}
