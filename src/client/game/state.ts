import { smallestBet } from '../../config/currency.ts';
import type { Table } from '../../config/table.ts';
import { hardTotal, scoreOf, total } from '../../engine/hand.ts';
import { boxesOf, type Action } from '../../engine/rules.ts';
import type { SideBetResult } from '../../engine/side-bets.ts';
import { cost, costOfDeal, openingBets, stakesOf, totalStaked, type NewBets } from '../../engine/stakes.ts';
import type { RoundView } from '../../engine/view.ts';
import type { Advice } from '../../odds/advice.ts';
import type { ErrorCode } from '../../protocol/errors.ts';
import { lossLeft } from '../../protocol/session-limits.ts';
import type { FatalError } from '../boot/fatal-error.ts';
import { slipTotal, stakeOn, type BetSlip, type ChipRail, type PlacedChip, type Spot } from './betting.ts';
import { limitsOf, stakedSpots, takesBets } from './limits.ts';
import type { Playback } from './playback.ts';
import type { TableView } from './presenter.ts';
import { deadlinesOf, nearLimits, stopByLimits, type LimitKind, type ShownLimits } from './session-limits.ts';
import { NOTHING_DEALT, returnedIn, type ShownRound } from './shown-round.ts';
import type { Sitting } from './sitting.ts';

export type Control =
  Action | 'deal' | 'undo' | 'clear' | 'double-bet' | 'last-bets' | 'new-bet' | 'rebet' | 'refill';

/** A passing message: mostly, why a press did nothing. */
export type Notice =
  | {
      readonly reason:
        'over-max' | 'side-over-max' | 'needs-main-bet' | 'over-balance' | 'no-bet' | 'no-hint';
    }
  | { readonly reason: 'resumed' | 'caught-up' | 'ended-elsewhere' | 'void' }
  | { readonly reason: 'new-table' | 'other-table' | 'own-table' }
  | { readonly reason: 'player-limit' | 'wallet-refuses' | 'no-stake' | 'reconnected' | 'limits-kept' }
  | { readonly reason: 'confirm'; readonly action: 'hit' | 'stand'; readonly total: number }
  | { readonly reason: 'double-over-max'; readonly max: number }
  | ({ readonly reason: 'under-min' } & Spot)
  | { readonly reason: 'cannot-afford' | 'over-loss-limit'; readonly amount: number }
  | { readonly reason: 'refused'; readonly code: ErrorCode };

export interface PastResult {
  readonly staked: number;
  readonly returned: number;
}

const RECENT_KEPT = 8;

/** Adds a round that has been settled. A void one has no result. */
export function recentAfter(recent: GameState['recent'], round: RoundView | null): GameState['recent'] {
  if (round?.phase !== 'settled') return recent;
  return [{ staked: round.staked, returned: round.returned ?? 0 }, ...recent].slice(0, RECENT_KEPT);
}

export interface GameState {
  readonly table: Table;
  /** `table` is that of a round left unfinished there, and not the one that the player opened. */
  readonly otherTable: boolean;
  /** Where the next bet is made, if the result on show has no place at that table. */
  readonly nextTable: Table | null;
  readonly revision: number;
  readonly busy: boolean;
  /** A stake got no answer, and the page is asking whether it was taken. */
  readonly stakeInDoubt: boolean;
  /** Held back, like the round, until the table has shown what changed it. */
  readonly balance: number;
  readonly round: ShownRound | null;
  readonly actions: readonly Action[];
  /** The server's id of the round in play, or else of the last one. Play money has none. */
  readonly roundId: string | null;
  /** The rounds that this page has shown to their end, the newest first. */
  readonly recent: readonly PastResult[];
  /** The box of a finished round that the player has asked to see larger. */
  readonly enlarged: number | null;
  /** It lasts through the round and any Rebet, so that the stakes keep the chips that they were made of. */
  readonly slip: BetSlip;
  /** The opening bets of the round that was last cleared from this table. */
  readonly lastSlip: BetSlip;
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
  readonly blocked: boolean;
  readonly sessionLimits: ShownLimits | null;
  /** Why the player may not start a round. Like the warning of a limit, it waits for the round to be shown. */
  readonly stop: 'blocked' | 'unset' | LimitKind | null;
  readonly nearLimits: readonly LimitKind[];
  /** What has stopped the game. Only a reload starts it again. */
  readonly fatalError: FatalError | null;
}

export type Phase = 'betting' | 'busy' | 'offer' | 'play' | 'settled' | 'paused';

export function isInPlay({ round }: GameState): boolean {
  return round !== null && round.stage !== 'settled';
}

export function isPaused(state: GameState): boolean {
  const { hostPause, realityCheck, stop, closed } = state;
  return hostPause === 'on' || realityCheck || stop !== null || (closed && !isInPlay(state));
}

export function phaseOf(state: GameState): Phase {
  const { busy, playback, round } = state;
  if (busy || playback) return 'busy';
  if (isPaused(state)) return 'paused';
  if (!round) return 'betting';
  return round.stage === 'deal' || round.stage === 'dealer' ? 'busy' : round.stage;
}

export function shownTableOf({ playback, table }: GameState): Table {
  return playback?.table ?? table;
}

export function roundOnShow({ playback, round }: GameState): ShownRound | null {
  return playback?.round ?? round;
}

export function tableViewOf(state: GameState): TableView {
  const { slip, rail, betting, round, enlarged, playback } = state;
  if (playback) return { slip: [], rail: null, round: playback.round, enlarged };
  return { slip, rail: betting ? rail : null, round, enlarged, paused: isPaused(state) };
}

/** A hand that has the table to itself is large already. */
export function canEnlarge(state: GameState, box: number): boolean {
  const { stage, hands } = roundOnShow(state) ?? NOTHING_DEALT;
  return !state.busy && stage === 'settled' && hands.length > 1 && hands.some((hand) => hand.box === box);
}

/** The view that the dealer sent, less the moves that the player cannot pay for. */
export function viewForHint(state: GameState): RoundView | undefined {
  const { round, actions } = state;
  const phase = phaseOf(state);
  if (!round || (phase !== 'offer' && phase !== 'play')) return undefined;
  const { dealer, hands, active, sideBets } = round;
  return {
    phase,
    dealer,
    hands,
    active,
    actions: actions.filter((action) => canPress(state, action)),
    staked: totalStaked(stakesOf(round)),
    ...(sideBets && { sideBets: sideBets.filter((bet): bet is SideBetResult => 'outcome' in bet) }),
  };
}

export function stakedIn(round: ShownRound): number {
  return round.refund ?? totalStaked(stakesOf(round));
}

export function metersOf(state: GameState): Record<'balance' | 'bet' | 'win', number> {
  const round = roundOnShow(state);
  return {
    balance: state.balance,
    bet: round ? stakedIn(round) : slipTotal(state.slip),
    win: round ? returnedIn(round) : 0,
  };
}

export function cannotAffordABet({ balance, table }: GameState): boolean {
  return balance < smallestBet(table.chips, table.limits.min);
}

export function refusalOfChip(state: GameState, chip: PlacedChip): Notice | undefined {
  const { slip, table, balance } = state;
  const side = chip.kind !== 'main';
  if (side && stakeOn(slip, { ...chip, kind: 'main' }) === 0) return { reason: 'needs-main-bet' };
  if (stakeOn(slip, chip) + chip.value > limitsOf(table, chip.kind).max)
    return { reason: side ? 'side-over-max' : 'over-max' };
  const amount = slipTotal(slip) + chip.value;
  return overLossLimit(state, amount) ?? (amount > balance ? { reason: 'over-balance' } : undefined);
}

/** Only opening bets are held to what is left, so that a round can always be played as the rules allow. */
function overLossLimit(state: GameState, stake: number): Notice | undefined {
  const amount = state.sessionLimits && !isInPlay(state) ? lossLeft(state.sessionLimits) : Infinity;
  return stake > amount ? { reason: 'over-loss-limit', amount } : undefined;
}

/** The opening bets of the round on the table, side bets included. */
export function lastBets({ round, table }: GameState): NewBets {
  return openingBets(round ?? NOTHING_DEALT, boxesOf(table.rules));
}

/** Only at the player's own table, and if that still takes those bets. */
export function canRebet(state: GameState): boolean {
  return !state.otherTable && !state.nextTable && takesBets(state.table, lastBets(state));
}

/** Puts these bets down in one move. */
export function slipOf(opening: NewBets): BetSlip {
  return stakedSpots(opening).map(({ box, kind, stake }, index) => ({
    box,
    kind,
    value: stake,
    withPrevious: index > 0,
  }));
}

/** What Last bet puts down: the very chips, where the page has seen them placed. */
export function slipToRepeat(state: GameState): BetSlip {
  const { round, slip, lastSlip } = state;
  if (!round) return lastSlip;
  if (!canRebet(state)) return [];
  return slip.length > 0 ? slip : slipOf(lastBets(state));
}

/** The question to ask first, if this is a Hit on a hard 17 or more, or a Stand on 11 or less. */
export function confirmationFor({ round }: GameState, action: Control): Notice | undefined {
  const cards = round?.hands[round.active ?? -1]?.cards ?? [];
  const doubtful =
    (action === 'hit' && hardTotal(scoreOf(cards)) >= 17) || (action === 'stand' && total(cards) <= 11);
  return doubtful ? { reason: 'confirm', action, total: total(cards) } : undefined;
}

/** The controls that mean something now, affordable or not. */
export function offeredControls(state: GameState): readonly Control[] {
  const refill = state.refillable && cannotAffordABet(state) ? (['refill'] as const) : [];
  const repeat = (): Control[] => (slipToRepeat(state).length > 0 ? ['last-bets'] : []);
  switch (phaseOf(state)) {
    case 'busy':
    case 'paused':
      return [];
    case 'betting':
      return state.slip.length > 0
        ? ['undo', 'clear', 'double-bet', 'deal', ...refill]
        : [...repeat(), ...refill];
    case 'offer':
    case 'play':
      return state.actions;
    case 'settled':
      return canRebet(state) ? ['new-bet', ...repeat(), 'rebet', ...refill] : ['new-bet', ...refill];
  }
}

/** What a press stakes. */
export function priceOf(state: GameState, control: Control): number {
  const { round, actions, slip } = state;
  if (control === 'deal') return slipTotal(slip);
  if (control === 'rebet') return costOfDeal(lastBets(state));
  const action = actions.find((allowed) => allowed === control);
  return round && action ? cost(round, action) : 0;
}

export function mustWait({ dealDelayed }: GameState, control: Control): boolean {
  return dealDelayed && (control === 'deal' || control === 'rebet');
}

/** Why a control that is offered cannot be used: it would pass a limit, or the balance. */
export function refusalOf(state: GameState, control: Control): Notice | undefined {
  const { slip, table, balance } = state;
  let amount = priceOf(state, control);
  if (control === 'last-bets') amount = slipTotal(slipToRepeat(state));
  if (control === 'double-bet') {
    const over = slip.find((spot) => 2 * stakeOn(slip, spot) > limitsOf(table, spot.kind).max);
    if (over) return { reason: 'double-over-max', max: limitsOf(table, over.kind).max };
    amount = 2 * slipTotal(slip);
  }
  return overLossLimit(state, amount) ?? (amount > balance ? { reason: 'cannot-afford', amount } : undefined);
}

export function canPress(state: GameState, control: Control): boolean {
  return offeredControls(state).includes(control) && !mustWait(state, control) && !refusalOf(state, control);
}

/** The state with each pause that is due. The host's pause, a stop and a reality check wait for the round to end. */
export function withDuePauses(before: GameState, now: number): GameState {
  const state = withDueStop(before, now);
  const betweenRounds = !state.busy && !isInPlay(state);
  const hostPause = state.hostPause === 'asked' && betweenRounds ? 'on' : state.hostPause;
  // A check offers to go on, which a stopped player cannot.
  const realityCheck =
    !state.stop &&
    (state.realityCheck || (betweenRounds && hostPause !== 'on' && now >= realityCheckDueAt(state)));
  return { ...state, hostPause, realityCheck, dealDelayed: now < state.sitting.dealAt };
}

function withDueStop(state: GameState, now: number): GameState {
  const { busy, blocked, closed, table, otherTable, nextTable, sessionLimits, recent } = state;
  if (isInPlay(state)) return { ...state, stop: null, nearLimits: [] };
  if (busy) return state;
  const limits = sessionLimits && now < sessionLimits.lapsesAt ? sessionLimits : null;
  const takesNextBet = !closed && !otherTable && !nextTable;
  const stop = blocked ? 'blocked' : stopByLimits(limits, takesNextBet ? table : undefined, now);
  const near = limits && !stop ? nearLimits(limits, recent[0]?.staked ?? 0, now) : [];
  return { ...state, sessionLimits: limits, stop, nearLimits: near };
}

/** How long until time alone allows a deal or brings a pause or a warning, if it ever will. */
export function msUntilNextDeadline(state: GameState, now: number): number | undefined {
  const deadlines = [state.sitting.dealAt, realityCheckDueAt(state), ...deadlinesOf(state.sessionLimits)];
  const next = Math.min(...deadlines.filter((time) => time > now));
  return Number.isFinite(next) ? next - now : undefined;
}

function realityCheckDueAt({ table, sitting }: GameState): number {
  const { realityCheckMinutes, realityCheckChoice } = table.jurisdiction;
  const chosen = realityCheckChoice ? sitting.checkMinutes : undefined;
  const minutes = Math.min(realityCheckMinutes, chosen ?? Infinity);
  return minutes > 0 ? sitting.checkedAt + minutes * 60_000 : Infinity;
}
