import type { Table } from '../../config/table.ts';
import { refuse } from '../../engine/errors.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import type { Adapter, OpenedSession } from '../adapters/adapter.ts';
import { newRail } from './betting.ts';
import { shownLimits } from './session-limits.ts';
import { shownRoundOf } from './shown-round.ts';
import { afterSession, type Sitting } from './sitting.ts';
import { isInPlay, phaseOf, recentAfter, type GameState, type Notice } from './state.ts';
import type { Store } from './store.ts';
import { hasSameSpots, isSameTable, tableUnder } from './tables.ts';

const RETRY_MS = 3000;
/** About three minutes in all, which outlasts the time-outs of the usual proxies. */
const WATCH_PAUSES_MS = [2, 2, 3, 3, 5, 5, 10, 10, 20, 30, 30, 60].map((seconds) => seconds * 1000);

/** The game as a session leaves it: at the bets, in its unfinished round, or at a result not yet seen. */
export function initialGameState(session: OpenedSession, refillable: boolean, sitting: Sitting): GameState {
  const { balance, revision, round, roundRules, otherTable = false, closed = false } = session;
  const table = roundRules ? tableUnder(session.table, roundRules) : session.table;
  return {
    table,
    otherTable: otherTable || table !== session.table,
    nextTable: table === session.table ? null : session.table,
    revision,
    busy: false,
    stakeInDoubt: false,
    balance,
    round: round && shownRoundOf(round),
    actions: round?.actions ?? [],
    roundId: round?.id ?? null,
    recent: recentAfter([], round),
    enlarged: null,
    slip: [],
    lastSlip: [],
    rail: newRail(table.chips, table.limits.min),
    betting: !round,
    refillable,
    notice: round && noticeOn(session, 'resumed'),
    advice: null,
    playback: null,
    sitting: afterSession(sitting, session, Date.now()),
    dealDelayed: false,
    hostPause: 'none',
    realityCheck: false,
    closed,
    blocked: session.blocked ?? false,
    sessionLimits: shownLimits(session.sessionLimits, Date.now()),
    stop: null,
    nearLimits: [],
    fatalError: null,
  };
}

/** What changes when a newer session is heard of. Chips put down and a result on show stay if they can. */
export function changesFromSession(state: GameState, session: OpenedSession): Partial<GameState> {
  const fresh = initialGameState(session, state.refillable, state.sitting);
  const { balance, revision, round, actions, betting, sitting, closed, blocked, sessionLimits } = fresh;
  const moved = roundHasMoved(state, session);
  const tableChange =
    moved && round ? tableForRound(state, session, fresh) : tableAfterSession(state, session, moved);
  return {
    balance,
    revision,
    closed,
    blocked,
    sessionLimits,
    // An answer that was on its way while the player read a check must not bring that check back.
    sitting: { ...sitting, checkedAt: Math.max(sitting.checkedAt, state.sitting.checkedAt) },
    ...(moved && { round, actions, betting, slip: [], advice: null, enlarged: null }),
    ...(moved && { notice: noticeOn(session, 'caught-up') }),
    ...(moved &&
      session.round && { roundId: fresh.roundId, recent: recentAfter(state.recent, session.round) }),
    ...tableChange,
  };
}

/** The chips put down were meant for the table that is left, so they go back. */
export function moveTo(table: Table, fromOtherTable: boolean): Partial<GameState> {
  return {
    table,
    otherTable: false,
    nextTable: null,
    rail: newRail(table.chips, table.limits.min),
    slip: [],
    lastSlip: [],
    notice: { reason: fromOtherTable ? 'own-table' : 'new-table' },
  };
}

/** For a round that the session brings. One that ended at the other table on show stays there. */
function tableForRound(state: GameState, session: OpenedSession, fresh: GameState): Partial<GameState> {
  const { table, otherTable, nextTable, rail } = fresh;
  const endedHere =
    !isInPlay(fresh) && tableUnder(state.table, session.roundRules ?? state.table.rules) === state.table;
  if (endedHere && staysForResult(state, session.table)) return { nextTable: session.table };
  return { otherTable, nextTable, ...(!isSameTable(table, state.table) && { table, rail }) };
}

/** For a session that brings no other round. `cleared` says that the one on show is gone. */
function tableAfterSession(state: GameState, session: Session, cleared: boolean): Partial<GameState> {
  const { table, otherTable = false } = session;
  if (isSameTable(table, state.table)) return { otherTable, nextTable: null };
  const resultOnShow = state.round && !isInPlay(state) && !cleared;
  if (!resultOnShow || !staysForResult(state, table))
    return { ...moveTo(table, state.otherTable && !otherTable), otherTable };
  const isNews = !state.otherTable && tableHasChanged(state, session);
  return { nextTable: table, ...(isNews && { notice: { reason: 'new-table' } }) };
}

function staysForResult({ otherTable, table }: GameState, next: Table): boolean {
  return otherTable || !hasSameSpots(table, next);
}

/** Only the operator can start another session. */
export function endsSession({ error: { code } }: ErrorReply): boolean {
  return code === 'unauthorized' || code === 'session-expired';
}

/** Whether a press would now mean something else than the table has shown. */
export function termsHaveChanged(state: GameState, session: Session): boolean {
  // The form for the limits may have lain over Rebet.
  const uncovered = state.stop === 'unset' && state.round !== null && session.sessionLimits !== undefined;
  return uncovered || roundHasMoved(state, session) || tableHasChanged(state, session);
}

function tableHasChanged(state: GameState, { table }: Session): boolean {
  return !isSameTable(table, state.nextTable ?? state.table);
}

function roundHasMoved(state: GameState, { revision, round }: Session): boolean {
  // A session holds a finished round only until it has been shown.
  if (round?.returned !== undefined) return true;
  return revision !== state.revision && (round !== null || isInPlay(state));
}

function noticeOn({ round, otherTable }: Session, ifInPlay: 'resumed' | 'caught-up'): Notice {
  if (round?.phase === 'void') return { reason: 'void' };
  if (!round || round.phase === 'settled') return { reason: 'ended-elsewhere' };
  return { reason: otherTable ? 'other-table' : ifInPlay };
}

interface SessionRefresherOptions {
  readonly store: Store<GameState>;
  readonly adapter: Adapter;
  readonly onAnswer: (session: OpenedSession | ErrorReply) => void;
  readonly onError: (error: unknown) => void;
}

/** Fetches the session in the background. It holds no press up, and drops an answer that a press overtook. */
export class SessionRefresher {
  readonly #options: SessionRefresherOptions;
  #queued: SessionRequest | undefined;
  /** How many answers `ask` has had. An answer that was on its way meanwhile may be older. */
  #answered = 0;
  #watchTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: SessionRefresherOptions) {
    this.#options = options;
    options.store.subscribe(() => this.#sendQueued());
  }

  /** Asks once, and not at all while the table is busy. */
  tryRequest(): void {
    if (!this.#isBusy()) this.#send({}, () => undefined);
  }

  /** Waits for a busy table, and asks until it has an answer. */
  request(request: SessionRequest): void {
    this.#queued = { ...this.#queued, ...request };
    this.#sendQueued();
  }

  /** Asks once, for a player who is waiting for the answer. */
  async ask(request: SessionRequest): Promise<OpenedSession | ErrorReply> {
    const { store, adapter, onAnswer, onError } = this.#options;
    const { revision } = store.state;
    try {
      const session = await adapter.open(request);
      this.#answered++;
      if (this.#isBusy() || store.state.revision !== revision) this.request({});
      else onAnswer(session);
      return session;
    } catch (error) {
      onError(error);
      return refuse('unavailable', '');
    }
  }

  /** Asks now and then until the revision moves, for a stake that may yet be taken. */
  watchRevision([pause, ...later] = WATCH_PAUSES_MS): void {
    const { store } = this.#options;
    const { revision } = store.state;
    clearTimeout(this.#watchTimer);
    if (pause === undefined) return;
    this.#watchTimer = setTimeout(() => {
      if (store.state.revision !== revision || store.state.fatalError) return;
      this.watchRevision(later);
      this.tryRequest();
    }, pause);
  }

  #sendQueued(): void {
    const request = this.#queued;
    if (!request || this.#isBusy()) return;
    this.#queued = undefined;
    this.#send(request, (again) => this.request(again));
  }

  #isBusy(): boolean {
    return phaseOf(this.#options.store.state) === 'busy';
  }

  #send(request: SessionRequest, retry: (request: SessionRequest) => void): void {
    const { store, adapter, onAnswer, onError } = this.#options;
    const [{ revision }, answered] = [store.state, this.#answered];
    adapter
      .open(request)
      .then((session) => {
        const code = 'error' in session && session.error.code;
        if (code === 'unavailable' || code === 'rate-limited') setTimeout(() => retry(request), RETRY_MS);
        else if (this.#isBusy() || store.state.revision !== revision || this.#answered !== answered)
          retry({});
        else onAnswer(session);
      })
      .catch(onError);
  }
}
