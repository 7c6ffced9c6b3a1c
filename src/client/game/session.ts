import type { ErrorReply } from '../../protocol/errors.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import type { Adapter } from '../adapters/adapter.ts';
import { newRail } from './betting.ts';
import { shownRoundOf } from './shown-round.ts';
import { afterSession, type Sitting } from './sitting.ts';
import { isInPlay, phaseOf, type GameState, type Notice } from './state.ts';
import type { Store } from './store.ts';

const RETRY_MS = 3000;
/** About three minutes in all, which outlasts the time-outs of the usual proxies. */
const WATCH_PAUSES_MS = [2, 2, 3, 3, 5, 5, 10, 10, 20, 30, 30, 60].map((seconds) => seconds * 1000);

/** The game as a session leaves it: at the bets, in its unfinished round, or at a result not yet seen. */
export function initialGameState(session: Session, refillable: boolean, sitting: Sitting): GameState {
  const { table, balance, revision, round, closed = false } = session;
  return {
    table,
    revision,
    busy: false,
    stakeInDoubt: false,
    balance,
    round: round && shownRoundOf(round),
    actions: round?.actions ?? [],
    slip: [],
    rail: newRail(table.chips, table.limits.min),
    betting: !round,
    refillable,
    notice: round && noticeOn(round, 'resumed'),
    advice: null,
    playback: null,
    sitting: afterSession(sitting, session, Date.now()),
    dealDelayed: false,
    hostPause: 'none',
    realityCheck: false,
    closed,
    fatalError: null,
  };
}

/** What changes when a newer session is heard of. Chips put down and a result on show stay if they can. */
export function changesFromSession(state: GameState, session: Session): Partial<GameState> {
  const { table, balance, revision, round, actions, rail, betting, sitting, closed } = initialGameState(
    session,
    state.refillable,
    state.sitting,
  );
  const newTable = tableHasChanged(state, session);
  const moved = roundHasMoved(state, session);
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

/** Only the operator can start another session. */
export function endsSession({ error: { code } }: ErrorReply): boolean {
  return code === 'unauthorized' || code === 'session-expired';
}

/** Whether a press would now mean something else than the table has shown. */
export function termsHaveChanged(state: GameState, session: Session): boolean {
  return roundHasMoved(state, session) || tableHasChanged(state, session);
}

function tableHasChanged(state: GameState, { table }: Session): boolean {
  return JSON.stringify(table) !== JSON.stringify(state.table);
}

function roundHasMoved(state: GameState, { revision, round }: Session): boolean {
  // A session holds a finished round only until it has been shown.
  if (round?.returned !== undefined) return true;
  return revision !== state.revision && (round !== null || isInPlay(state));
}

function noticeOn(round: Session['round'], ifInPlay: 'resumed' | 'caught-up'): Notice {
  if (round?.phase === 'void') return { reason: 'void' };
  return { reason: round && round.phase !== 'settled' ? ifInPlay : 'ended-elsewhere' };
}

interface SessionRefresherOptions {
  readonly store: Store<GameState>;
  readonly adapter: Adapter;
  readonly onAnswer: (session: Session | ErrorReply) => void;
  readonly onError: (error: unknown) => void;
}

/** Fetches the session in the background. It holds no press up, and drops an answer that a press overtook. */
export class SessionRefresher {
  readonly #options: SessionRefresherOptions;
  #queued: SessionRequest | undefined;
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
    const { revision } = store.state;
    adapter
      .open(request)
      .then((session) => {
        const code = 'error' in session && session.error.code;
        if (code === 'unavailable' || code === 'rate-limited') setTimeout(() => retry(request), RETRY_MS);
        else if (this.#isBusy() || store.state.revision !== revision) retry({});
        else onAnswer(session);
      })
      .catch(onError);
  }
}
