import { at } from '../../engine/errors.ts';
import { allowedActions } from '../../engine/round.ts';
import { viewOf, type RoundView } from '../../engine/view.ts';
import type { StoredRound } from '../store/schema.ts';
import { endIntent } from './debits.ts';
import type { Desk } from './desk.ts';
import { owe } from './owed.ts';
import { acted, type OpenRound, type Play } from './rounds.ts';

export const CANNOT_BE_REPLAYED = 'The stored round cannot be replayed.';

/** A round as a change has left it. */
export interface Saved {
  readonly stored: StoredRound;
  readonly view: RoundView;
}

interface Settling {
  /** The player's, before the round's return. */
  readonly balance: number;
  readonly endedBy: 'player' | 'timeout';
  readonly heldUntil?: Date;
}

/** Ends a settled round and owes its return. */
export function settle(desk: Desk, stored: StoredRound, { round, record }: Play, settling: Settling): Saved {
  const { balance, endedBy, heldUntil } = settling;
  const view = viewOf(round);
  const { staked, returned = 0 } = view;
  owe(desk, at(desk.holdings.stakes, 0), { kind: 'credit', amount: returned, closesRound: true, heldUntil });
  const ending = { phase: 'settled', endedBy, staked, returned, record, finalView: view } as const;
  return { stored: finish(desk, stored, balance, ending), view };
}

/** Declines and stands to the end. A refund would let a player walk away from a bad hand. */
export function playOut(desk: Desk, stored: StoredRound, unfinished: Play): Saved {
  let play = unfinished;
  while (play.round.phase !== 'settled') {
    play = acted(play, allowedActions(play.round).includes('decline') ? 'decline' : 'stand');
  }
  return settle(desk, stored, play, { balance: desk.account.balance, endedBy: 'timeout' });
}

/** Gives back the debits that were applied, since the round's own figures may be what is broken. */
export function voidRound(desk: Desk, { stored, play }: OpenRound, voidReason: string): Saved {
  const { intent, stakes } = desk.holdings;
  if (intent) endIntent(desk, intent, 'rolled-back');
  for (const stake of stakes) owe(desk, stake, { kind: 'rollback', closesRound: stake === stakes[0] });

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
  const ending = { phase: 'void', endedBy: 'void', staked, returned: staked, voidReason } as const;
  return {
    stored: finish(desk, stored, desk.account.balance, { ...ending, finalView: play ? view : null }),
    view,
  };
}

/** Stores a round's progress, and the round itself if it has only now been dealt. */
export function store(desk: Desk, before: StoredRound, progress: Partial<StoredRound>): StoredRound {
  const stored = { ...before, ...progress };
  // With no new record the stored one is left alone, since a broken one is evidence.
  if (desk.holdings.round) desk.changes.movedRounds.push({ ...stored, record: progress.record });
  else desk.changes.newRounds.push(stored);
  desk.holdings.round = stored.phase === 'open' ? stored : undefined;
  return stored;
}

type Ending = Pick<StoredRound, 'phase' | 'endedBy' | 'staked' | 'returned' | 'finalView'> &
  Partial<Pick<StoredRound, 'record' | 'voidReason'>>;

function finish(desk: Desk, before: StoredRound, balance: number, ending: Ending): StoredRound {
  const balanceAfter = balance + ending.returned;
  desk.updateAccount({ revision: desk.account.revision + 1, balance: balanceAfter });
  desk.holdings.stakes = [];
  desk.ended = store(desk, before, { ...ending, balanceAfter, finishedAt: desk.now() });
  return desk.ended;
}
