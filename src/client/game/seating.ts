import type { Session } from '../../protocol/replies.ts';
import { railFrom } from './chip-rail.ts';
import { shownInFull } from './shown-round.ts';
import type { GameState } from './state.ts';

/** The game as a session leaves it: at the bets, or in its unfinished round. */
export function seatedAt({ table, balance, revision, round }: Session, refillable: boolean): GameState {
  return {
    table,
    revision,
    busy: false,
    balance,
    round: round && shownInFull(round),
    actions: round?.actions ?? [],
    slip: [],
    rail: railFrom(table.chips, table.limits.min),
    betting: !round,
    refillable,
    notice: round && { reason: 'resumed' },
    advice: null,
    playback: null,
  };
}

/** What changes when a newer session is heard of. Chips put down and a result on show stay if they can. */
export function caughtUp(state: GameState, session: Session): Partial<GameState> {
  const { table, balance, revision, round, actions, rail, betting } = seatedAt(session, state.refillable);
  const newTable = JSON.stringify(table) !== JSON.stringify(state.table);
  const inPlay = state.round !== null && state.round.stage !== 'settled';
  const moved = revision !== state.revision && (round !== null || inPlay);
  return {
    balance,
    revision,
    ...(newTable && { table, rail, slip: [], notice: { reason: 'new-table' } }),
    ...(moved && { round, actions, betting, slip: [], advice: null }),
    ...(moved && { notice: { reason: round ? 'caught-up' : 'ended-elsewhere' } }),
  };
}
