import { isDeepStrictEqual } from 'node:util';
import type { Action, Rules } from '../../engine/rules.ts';
import type { Refusal } from '../../engine/errors.ts';
import { replay, type RoundRecord } from '../../engine/record.ts';
import { act, deal } from '../../engine/dealing.ts';
import type { Step } from '../../engine/round.ts';
import { viewOf, type RoundView } from '../../engine/view.ts';
import type { Shoe } from '../../engine/shoe.ts';
import { check } from '../../validation/check.ts';
import { RecordSchema, type Proof } from '../../protocol/record.ts';
import type { ReplyRound } from '../../protocol/replies.ts';
import type { StoredRound } from '../store/schema.ts';
import type { Desk } from './desk.ts';

/** A round in memory, with the events of its last step. */
export interface Play extends Step {
  readonly record: RoundRecord;
  readonly shoe: Shoe;
}

export interface OpenRound {
  readonly stored: StoredRound;
  /** Absent if what is stored cannot be replayed. */
  readonly play: Play | undefined;
}

export function dealt(rules: Rules, bets: readonly number[], shoe: Shoe): Play {
  return playOf(deal(rules, bets, shoe), { rules, bets, actions: [] }, shoe);
}

export function acted({ round, record, shoe }: Play, action: Action): Play {
  return playOf(act(round, action, shoe), { ...record, actions: [...record.actions, action] }, shoe);
}

export function openRoundAt(desk: Desk): OpenRound | undefined {
  const stored = desk.holdings.round;
  return stored && { stored, play: resumed(desk, stored) };
}

export function proofOf({ commitment, serverSeed, clientSeed }: StoredRound): Proof {
  return { commitment, serverSeed, clientSeed };
}

/** The secret leaves the server here and in the history, and only once its round is over. */
export function shown(stored: StoredRound, view: RoundView): ReplyRound {
  return { ...view, id: stored.id, ...(stored.phase !== 'open' && { proof: proofOf(stored) }) };
}

/** The record must replay to an unfinished round, on the cards that its seeds give and the stakes it took. */
function resumed({ shuffle }: Desk, stored: StoredRound): Play | undefined {
  const checked = check(RecordSchema, stored.record);
  if ('faults' in checked) return undefined;
  const record = checked.value;
  const step = replay(record);
  if ('error' in step || step.round.phase === 'settled') return undefined;
  const play = playOf(step, record, shuffle(record.rules.decks, stored));
  // Against what was stored, not what was parsed: a lost rule must not be replaced by its default.
  const sound = isDeepStrictEqual(play.record, stored.record) && viewOf(play.round).staked === stored.staked;
  return sound ? play : undefined;
}

function playOf(
  step: Step | Refusal,
  { rules, bets, actions }: Omit<RoundRecord, 'cards'>,
  shoe: Shoe,
): Play {
  if ('error' in step) throw new Error(`The engine refused an admitted move: ${step.error.code}`);
  const cards = Array.from({ length: step.round.drawn }, (_, place) => shoe(place)).filter(
    (card) => card !== undefined,
  );
  return { ...step, record: { rules, bets, cards, actions }, shoe };
}
