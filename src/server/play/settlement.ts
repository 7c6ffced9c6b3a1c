// The ways in which a round ends, as pure decisions: settled, played out or void. Each gives the round's last view.
import * as v from 'valibot';
import { at } from '../../engine/errors.ts';
import { DEFAULT_RULES } from '../../engine/rules.ts';
import { viewOf, type RoundView } from '../../engine/view.ts';
import { anyObject } from '../../validation/check.ts';
import { newPayment, overdueIntent, rollBackIntent } from '../money/payments.ts';
import {
  afterWrites,
  type AccountSnapshot,
  type Decision,
  type OpenRound,
  type RoundEnding,
  type Writes,
} from '../store/snapshot.ts';
import { shownAmount } from '../wallets/wallet.ts';
import { hasUnknownRules, playOut, resumeRound, type LiveRound, type Shuffle } from './rounds.ts';

const CANNOT_BE_REPLAYED = 'The stored round cannot be replayed.';
/** For a round with an optional rule. The database refuses the other reason for one: see the migration 006. */
const IS_DAMAGED = 'The stored round is damaged.';
export const DAMAGE_REASONS: readonly (string | null)[] = [CANNOT_BE_REPLAYED, IS_DAMAGED];

/** Ends a settled round, and owes its return as one credit. */
export function settleRound(
  snapshot: AccountSnapshot,
  { id, playOutAt }: OpenRound,
  { round, record }: LiveRound,
  endedBy: 'player' | 'timeout',
  now: Date,
): Decision<RoundView> {
  const view = viewOf(round);
  const { staked, returned = 0 } = view;
  const terms = { kind: 'credit', amount: returned, promised: true, closesRound: true } as const;
  const ending = { id, phase: 'settled', endedBy, staked, returned, finalView: view } as const;
  return {
    writes: {
      ...endRound(snapshot, ending, now),
      roundProgress: { id, record, staked, playOutAt },
      payments: [newPayment(at(snapshot.debits, 0), terms, now)],
    },
    result: view,
  };
}

/**
 * Gives back the debits that were taken, since the round's own figures may be what is broken.
 * Side stakes come back with them, so the view has no side bet's result.
 */
export function voidRound(
  snapshot: AccountSnapshot,
  { id }: OpenRound,
  live: LiveRound | undefined,
  voidReason: string,
  now: Date,
): Decision<RoundView> {
  const { intent, debits } = snapshot;
  const staked = debits.reduce((sum, { amount }) => sum + amount, 0);
  const { dealer, hands } = live ? viewOf(live.round) : { dealer: [], hands: [] };
  const view: RoundView = {
    phase: 'void',
    dealer,
    hands,
    active: null,
    actions: [],
    staked,
    returned: staked,
  };
  const finalView = live ? view : null;
  const ending = { id, phase: 'void', endedBy: 'void', staked, returned: staked, finalView } as const;
  const payments = debits.map((debit, index) =>
    newPayment(debit, { kind: 'rollback', promised: true, closesRound: index === 0 }, now),
  );
  return afterWrites(snapshot, intent ? rollBackIntent(snapshot, intent, now) : {}, () => ({
    writes: { ...endRound(snapshot, { ...ending, voidReason }, now), payments },
    result: view,
  }));
}

/** For a round that cannot be replayed. */
export function voidDamagedRound(
  snapshot: AccountSnapshot,
  round: OpenRound,
  now: Date,
): Decision<RoundView> {
  const rules = v.is(anyObject, round.record) && round.record.rules;
  const hasOptionalRule =
    v.is(anyObject, rules) && Object.keys(rules).some((name) => !Object.hasOwn(DEFAULT_RULES, name));
  return voidRound(snapshot, round, undefined, hasOptionalRule ? IS_DAMAGED : CANNOT_BE_REPLAYED, now);
}

/** What no request will do: rolls back an overdue intent, and ends a round that has been left for too long. */
export function decideTimeouts(snapshot: AccountSnapshot, shuffle: Shuffle, now: Date): Decision<unknown> {
  const overdue = overdueIntent(snapshot, now);
  if (overdue) {
    return afterWrites(snapshot, rollBackIntent(snapshot, overdue, now), (after) =>
      decideTimeouts(after, shuffle, now),
    );
  }
  const { round, intent } = snapshot;
  if (!round || intent || round.playOutAt > now || hasUnknownRules(round)) return { result: undefined };
  const live = resumeRound(round, shuffle);
  return live
    ? settleRound(snapshot, round, playOut(live), 'timeout', now)
    : voidDamagedRound(snapshot, round, now);
}

function endRound(
  { account }: AccountSnapshot,
  ending: Omit<RoundEnding, 'balanceAfter' | 'finishedAt'>,
  now: Date,
): Writes {
  const balance = shownAmount(account.balance + ending.returned);
  return {
    account: { revision: account.revision + 1, balance },
    roundEnding: { ...ending, balanceAfter: balance, finishedAt: now },
  };
}
