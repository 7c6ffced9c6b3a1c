import type { Session } from '../../protocol/replies.ts';
import { railFrom } from './chip-rail.ts';
import { shownInFull } from './shown-round.ts';
import { sittingAfter, type Sitting } from './sitting.ts';
import { isInPlay, type GameState, type Notice } from './state.ts';

/** The game as a session leaves it: at the bets, in its unfinished round, or at a result not yet seen. */
export function seatedAt(session: Session, refillable: boolean, sitting: Sitting): GameState {
  const { table, balance, revision, round, closed = false } = session;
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
    notice: round && noticeOn(round, 'resumed'),
    advice: null,
    playback: null,
    sitting: sittingAfter(sitting, session, Date.now()),
    waiting: false,
    pause: 'none',
    realityCheck: false,
    closed,
  };
}

/** What changes when a newer session is heard of. Chips put down and a result on show stay if they can. */
export function caughtUp(state: GameState, session: Session): Partial<GameState> {
  const { table, balance, revision, round, actions, rail, betting, sitting, closed } = seatedAt(
    session,
    state.refillable,
    state.sitting,
  );
  const newTable = JSON.stringify(table) !== JSON.stringify(state.table);
  const moved = revision !== state.revision && (round !== null || isInPlay(state));
  return {
    balance,
    revision,
    closed,
    // An answer that was on its way while the player read a check must not bring that check back.
    sitting: { ...sitting, checkedAt: Math.max(sitting.checkedAt, state.sitting.checkedAt) },
    ...(newTable && { table, rail, slip: [], notice: { reason: 'new-table' } }),
    ...(moved && { round, actions, betting, slip: [], advice: null }),
    ...(moved && { notice: noticeOn(session.round, 'caught-up') }),
  };
}

function noticeOn(round: Session['round'], ifInPlay: 'resumed' | 'caught-up'): Notice {
  if (round?.phase === 'void') return { reason: 'void' };
  return { reason: round && round.phase !== 'settled' ? ifInPlay : 'ended-elsewhere' };
}
