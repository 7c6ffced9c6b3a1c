import { smallestBet } from '../../config/currency.ts';
import type { Table } from '../../config/table.ts';
import { boxesOf, type Action } from '../../engine/rules.ts';
import { cost, costOfDeal, openingBets, stakesOf, totalStaked } from '../../engine/stakes.ts';
import type { Advice } from '../../odds/advice.ts';
import type { ErrorCode } from '../../protocol/errors.ts';
import type { FatalError } from '../boot/fatal-error.ts';
import { slipTotal, type BetSlip, type ChipRail } from './betting.ts';
import type { Playback } from './playback.ts';
import type { TableView } from './presenter.ts';
import { returnedIn, type ShownRound } from './shown-round.ts';
import type { Sitting } from './sitting.ts';

export type Control = Action | 'deal' | 'undo' | 'clear' | 'new-bet' | 'rebet' | 'refill';

/** A passing message: mostly, why a press did nothing. */
export type Notice =
  | { readonly reason: 'over-max' | 'over-balance' | 'no-bet' | 'no-hint' }
  | { readonly reason: 'resumed' | 'caught-up' | 'ended-elsewhere' | 'new-table' | 'void' }
  | { readonly reason: 'player-limit' | 'wallet-refuses' | 'no-stake' | 'reconnected' }
  | { readonly reason: 'hint'; readonly best: Action }
  | { readonly reason: 'under-min'; readonly box: number }
  | { readonly reason: 'cannot-afford'; readonly amount: number }
  | { readonly reason: 'refused'; readonly code: ErrorCode };

export interface GameState {
  readonly table: Table;
  readonly revision: number;
  readonly busy: boolean;
  /** A stake got no answer, and the page is asking whether it was taken. */
  readonly stakeInDoubt: boolean;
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
  readonly dealDelayed: boolean;
  /** A pause that the host asks for comes on once the round has ended. */
  readonly hostPause: 'none' | 'asked' | 'on';
  readonly realityCheck: boolean;
  readonly closed: boolean;
  /** What has stopped the game. Only a reload starts it again. */
  readonly fatalError: FatalError | null;
}

export type Phase = 'betting' | 'busy' | 'offer' | 'play' | 'settled' | 'paused';

export function isInPlay({ round }: GameState): boolean {
  return round !== null && round.stage !== 'settled';
}

export function isPaused(state: GameState): boolean {
  return state.hostPause === 'on' || state.realityCheck || (state.closed && !isInPlay(state));
}

export function phaseOf(state: GameState): Phase {
  const { busy, playback, round } = state;
  if (busy || playback) return 'busy';
  if (isPaused(state)) return 'paused';
  if (!round) return 'betting';
  return round.stage === 'deal' || round.stage === 'dealer' ? 'busy' : round.stage;
}

export function tableViewOf(state: GameState): TableView {
  const { slip, rail, betting, round } = state;
  return { slip, rail: betting ? rail : null, round, paused: isPaused(state) };
}

export function metersOf(state: GameState): Record<'balance' | 'bet' | 'win', number> {
  const round = state.playback?.round ?? state.round;
  return {
    balance: state.balance,
    bet: round ? (round.refund ?? totalStaked(stakesOf(round))) : slipTotal(state.slip),
    win: round ? returnedIn(round) : 0,
  };
}

export function cannotAffordABet({ balance, table }: GameState): boolean {
  return balance < smallestBet(table.chips, table.limits.min);
}

/** The controls that mean something now, affordable or not. */
export function offeredControls(state: GameState): readonly Control[] {
  const refill = state.refillable && cannotAffordABet(state) ? (['refill'] as const) : [];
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

export function priceOf({ table, round, actions, slip }: GameState, control: Control): number {
  if (control === 'deal') return slipTotal(slip);
  if (control === 'rebet') return round ? costOfDeal(openingBets(round, boxesOf(table.rules))) : 0;
  const action = actions.find((allowed) => allowed === control);
  return round && action ? cost(round, action) : 0;
}

export function mustWait({ dealDelayed }: GameState, control: Control): boolean {
  return dealDelayed && (control === 'deal' || control === 'rebet');
}

export function canPress(state: GameState, control: Control): boolean {
  return (
    offeredControls(state).includes(control) &&
    !mustWait(state, control) &&
    priceOf(state, control) <= state.balance
  );
}

/** The state with each pause that is due. The host's pause and a reality check wait for the round to end. */
export function withDuePauses(state: GameState, now: number): GameState {
  const betweenRounds = !state.busy && !isInPlay(state);
  const hostPause = state.hostPause === 'asked' && betweenRounds ? 'on' : state.hostPause;
  const realityCheck =
    state.realityCheck || (betweenRounds && hostPause !== 'on' && now >= realityCheckDueAt(state));
  return { ...state, hostPause, realityCheck, dealDelayed: now < state.sitting.dealAt };
}

/** How long until time alone allows a deal or brings a reality check, if it ever will. */
export function msUntilNextDeadline(state: GameState, now: number): number | undefined {
  const next = Math.min(...[state.sitting.dealAt, realityCheckDueAt(state)].filter((time) => time > now));
  return Number.isFinite(next) ? next - now : undefined;
}

function realityCheckDueAt({ table, sitting }: GameState): number {
  const minutes = table.jurisdiction.realityCheckMinutes;
  return minutes > 0 ? sitting.checkedAt + minutes * 60_000 : Infinity;
}
