import { cost, openingBets, stakesOf, totalStaked } from '../../engine/stakes.ts';
import type { Action } from '../../engine/rules.ts';
import type { Advice } from '../../odds/advice.ts';
import { smallestBet } from '../../config/currency.ts';
import type { ErrorCode } from '../../protocol/errors.ts';
import type { Table } from '../../config/table.ts';
import { betsOn, sum, type BetSlip } from './bet-slip.ts';
import type { ChipRail } from './chip-rail.ts';
import type { TableView } from './cues.ts';
import type { Playback } from './playback.ts';
import { returnedIn, type ShownRound } from './shown-round.ts';
import type { Sitting } from './sitting.ts';

export type Control = Action | 'deal' | 'undo' | 'clear' | 'new-bet' | 'rebet' | 'refill';

/** A passing message: mostly, why a press did nothing. */
export type Notice =
  | { readonly reason: 'over-max' | 'over-balance' | 'no-bet' | 'no-hint' }
  | { readonly reason: 'resumed' | 'caught-up' | 'ended-elsewhere' | 'new-table' | 'void' }
  | { readonly reason: 'player-limit' | 'wallet-refuses' }
  | { readonly reason: 'hint'; readonly best: Action }
  | { readonly reason: 'under-min'; readonly box: number }
  | { readonly reason: 'cannot-afford'; readonly amount: number }
  | { readonly reason: 'refused'; readonly code: ErrorCode };

export interface GameState {
  readonly table: Table;
  readonly revision: number;
  readonly busy: boolean;
  /** Held back, like the round, until the table has shown what changed it. */
  readonly balance: number;
  readonly round: ShownRound | null;
  readonly actions: readonly Action[];
  /** It lasts through the round and any Rebet, so that the stakes keep the chips that they were made of. */
  readonly slip: BetSlip;
  readonly rail: ChipRail;
  /** Whether the rail is out. It is not between a Rebet's clearing and its deal. */
  readonly betting: boolean;
  readonly refillable: boolean;
  readonly notice: Notice | null;
  readonly advice: Advice | null;
  /** A past round on the table. The round in play waits behind it. */
  readonly playback: Playback | null;
  readonly sitting: Sitting;
  /** The jurisdiction does not allow the next deal yet. */
  readonly waiting: boolean;
  readonly pause: 'none' | 'asked' | 'on';
  readonly realityCheck: boolean;
  readonly closed: boolean;
}

export type Phase = 'betting' | 'busy' | 'offer' | 'play' | 'settled' | 'paused';

export function isInPlay({ round }: GameState): boolean {
  return round !== null && round.stage !== 'settled';
}

export function isHeld(state: GameState): boolean {
  return state.pause === 'on' || state.realityCheck || (state.closed && !isInPlay(state));
}

export function phaseOf(state: GameState): Phase {
  const { busy, playback, round } = state;
  if (busy || playback) return 'busy';
  if (isHeld(state)) return 'paused';
  if (!round) return 'betting';
  return round.stage === 'deal' || round.stage === 'dealer' ? 'busy' : round.stage;
}

export function tableViewOf(state: GameState): TableView {
  const { slip, rail, betting, round } = state;
  return { slip, rail: betting ? rail : null, round, held: isHeld(state) };
}

export function metersOf(state: GameState): Record<'balance' | 'bet' | 'win', number> {
  const round = state.playback?.round ?? state.round;
  return {
    balance: state.balance,
    bet: round ? (round.refund ?? totalStaked(stakesOf(round))) : sum(betsOn(state.slip)),
    win: round ? returnedIn(round) : 0,
  };
}

export function isBroke({ balance, table }: GameState): boolean {
  return balance < smallestBet(table.chips, table.limits.min);
}

/** The controls that mean something now, affordable or not. */
export function offered(state: GameState): readonly Control[] {
  const refill = state.refillable && isBroke(state) ? (['refill'] as const) : [];
  switch (phaseOf(state)) {
    case 'busy':
    case 'paused':
      return [];
    case 'betting':
      return state.slip.length > 0 ? ['undo', 'clear', 'deal', ...refill] : refill;
    case 'offer':
    case 'play':
      return state.actions;
    case 'settled':
      return state.round?.hands.length ? ['new-bet', 'rebet', ...refill] : ['new-bet', ...refill];
  }
}

export function priceOf({ round, actions }: GameState, control: Control): number {
  if (control === 'rebet') return sum(openingBets(round?.hands ?? []));
  const action = actions.find((allowed) => allowed === control);
  return round && action ? cost(round, action) : 0;
}

export function mustWait({ waiting }: GameState, control: Control): boolean {
  return waiting && (control === 'deal' || control === 'rebet');
}

export function canPress(state: GameState, control: Control): boolean {
  return (
    offered(state).includes(control) && !mustWait(state, control) && priceOf(state, control) <= state.balance
  );
}
