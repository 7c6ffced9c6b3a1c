import { isInPlay, type GameState } from './state.ts';

/** The state with each hold that is due. A pause and a reality check wait for the round to end. */
export function withHolds(state: GameState, now: number): GameState {
  const betweenRounds = !state.busy && !isInPlay(state);
  const pause = state.pause === 'asked' && betweenRounds ? 'on' : state.pause;
  const realityCheck = state.realityCheck || (betweenRounds && pause !== 'on' && now >= checkDueAt(state));
  return { ...state, pause, realityCheck, waiting: now < state.sitting.dealAt };
}

/** How long until time alone changes a hold, if it ever will. */
export function untilHoldsChange(state: GameState, now: number): number | undefined {
  const next = Math.min(...[state.sitting.dealAt, checkDueAt(state)].filter((time) => time > now));
  return Number.isFinite(next) ? next - now : undefined;
}

function checkDueAt({ table, sitting }: GameState): number {
  const minutes = table.jurisdiction.realityCheckMinutes;
  return minutes > 0 ? sitting.checkedAt + minutes * 60_000 : Infinity;
}
