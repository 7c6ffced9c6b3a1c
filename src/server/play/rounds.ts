// Between a stored round and the engine: dealing one, resuming it and moving it on. All of it is pure.
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { RulesSchema } from '../../config/rules.ts';
import { act, deal } from '../../engine/dealing.ts';
import type { Refusal } from '../../engine/errors.ts';
import { replay, type RoundRecord } from '../../engine/record.ts';
import { allowedActions, type Step } from '../../engine/round.ts';
import { boxesOf, type Action, type Rules } from '../../engine/rules.ts';
import type { Shoe } from '../../engine/shoe.ts';
import { listSideBets, sideBetsField } from '../../engine/side-bets.ts';
import type { OpeningBets } from '../../engine/stakes.ts';
import { viewOf } from '../../engine/view.ts';
import type { provenShoe } from '../../fairness/shuffle.ts';
import { ActionSchema, RecordSchema, SideBetsSchema, type Proof } from '../../protocol/record.ts';
import { anyObject, check } from '../../validation/check.ts';
import type { OpenRound } from '../store/snapshot.ts';

const RECORD_FIELDS: Record<keyof RoundRecord, true> = {
  rules: true,
  bets: true,
  sideBets: true,
  cards: true,
  actions: true,
};
const ActionsSchema = v.array(ActionSchema);

export type Shuffle = typeof provenShoe;

/** A round in the engine, with the events of its last step. */
export interface LiveRound extends Step {
  readonly record: RoundRecord;
  readonly shoe: Shoe;
}

export function dealRound(rules: Rules, { bets, sideBets }: OpeningBets, shoe: Shoe): LiveRound {
  return liveRound(deal(rules, bets, shoe, sideBets), { rules, bets, sideBets, actions: [] }, shoe);
}

export function playAction({ round, record, shoe }: LiveRound, action: Action): LiveRound {
  return liveRound(act(round, action, shoe), { ...record, actions: [...record.actions, action] }, shoe);
}

/** Declines and stands to the end. A refund would let a player walk away from a bad hand. */
export function playOut(unfinished: LiveRound): LiveRound {
  let live = unfinished;
  while (live.round.phase !== 'settled') {
    live = playAction(live, allowedActions(live.round).includes('decline') ? 'decline' : 'stand');
  }
  return live;
}

/** Undefined unless the record replays to an unfinished round, on the cards that its seeds give and the stakes it took. */
export function resumeRound(stored: OpenRound, shuffle: Shuffle): LiveRound | undefined {
  const checked = check(RecordSchema, stored.record);
  if ('faults' in checked) return undefined;
  const record = checked.value;
  const step = replay(record);
  if ('error' in step || step.round.phase === 'settled') return undefined;
  const live = liveRound(step, record, shuffle(record.rules.decks, stored));
  // Against what was stored, not what was parsed: a lost rule must not be replaced by its default.
  const intact = isDeepStrictEqual(live.record, stored.record) && viewOf(live.round).staked === stored.staked;
  return intact ? live : undefined;
}

/**
 * Whether a later release dealt the round: it has a field, a rule, a rule's value, a side bet, a paytable's line or
 * an action that this one does not know. Such a round is not corrupt. It is left for a server that can read it.
 */
export function hasUnknownRules({ record }: Pick<OpenRound, 'record'>): boolean {
  if (!v.is(anyObject, record) || !v.is(anyObject, record.rules)) return false;
  const { rules, sideBets = {}, actions } = record;
  const ruleIssues = v.safeParse(RulesSchema, rules).issues;
  const stakeIssues = v.safeParse(SideBetsSchema, sideBets).issues;
  return (
    Object.keys(record).some((field) => !Object.hasOwn(RECORD_FIELDS, field)) ||
    [...(ruleIssues ?? []), ...(stakeIssues ?? [])].some(isUnknownName) ||
    (ruleIssues?.every(isUnknownValue) ?? false) ||
    (v.safeParse(ActionsSchema, actions).issues?.every(isUnknownValue) ?? false)
  );
}

function isUnknownName({ expected }: v.BaseIssue<unknown>): boolean {
  return expected === 'never';
}

/** No release changes a field's type, so a value of another type is damage. */
function isUnknownValue({ kind, type, input }: v.BaseIssue<unknown>): boolean {
  return kind === 'validation' || (type === 'picklist' && typeof input === 'string');
}

export function unknownRulesMessage({ id }: Pick<OpenRound, 'id'>): string {
  return `Round ${id} has a rule that this version does not know. It needs the version that dealt it, or a later one.`;
}

/** The secret leaves the server only in this, and only once its round is over. */
export function proofOf({ commitment, serverSeed, clientSeed }: Proof): Proof {
  return { commitment, serverSeed, clientSeed };
}

function liveRound(
  step: Step | Refusal,
  { rules, bets, sideBets, actions }: Omit<RoundRecord, 'cards'>,
  shoe: Shoe,
): LiveRound {
  if ('error' in step) throw new Error(`The engine refused a move that was checked: ${step.error.code}`);
  const cards = Array.from({ length: step.round.drawn }, (_, place) => shoe(place)).filter(
    (card) => card !== undefined,
  );
  const staked = sideBetsField(listSideBets(sideBets), boxesOf(rules));
  return { ...step, record: { rules, bets, ...staked, cards, actions }, shoe };
}
