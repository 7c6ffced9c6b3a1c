import { asFatalError } from '../boot/fatal-error.ts';
import type { Presenter, Step, TableEvent } from './presenter.ts';
import { DOUBLE_TAP_MS, PressGuard } from './press-guard.ts';
import {
  isPaused,
  msUntilNextDeadline,
  shownTableOf,
  tableViewOf,
  withDuePauses,
  type GameState,
} from './state.ts';
import type { Store } from './store.ts';

/** Writes the game's state, and keeps the table and the press guard in step with it. */
export class Display {
  readonly guard = new PressGuard();
  readonly #store: Store<GameState>;
  readonly #presenter: Presenter;
  #deadlineTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(store: Store<GameState>, presenter: Presenter) {
    this.#store = store;
    this.#presenter = presenter;
  }

  get state(): GameState {
    return this.#store.state;
  }

  /** Every change to the game's state passes here, so that a pause that has become due is never missed. */
  update(change: Partial<GameState>): void {
    const now = Date.now();
    const state = withDuePauses({ ...this.state, ...change }, now);
    const wait = msUntilNextDeadline(state, now);
    clearTimeout(this.#deadlineTimer);
    if (wait !== undefined) this.#deadlineTimer = setTimeout(() => this.update({}), wait);
    const pauseChanged = state.betting && !state.playback && isPaused(state) !== isPaused(this.state);
    this.guard.observe(state);
    this.#store.update(state);
    if (pauseChanged) this.#presenter.show(tableViewOf(this.state));
  }

  /** With no motion. */
  show(change: Partial<GameState>): void {
    // Another table may have no place for what lies on this one.
    if (shownTableOf({ ...this.state, ...change }) !== shownTableOf(this.state))
      this.#presenter.show({ slip: [], rail: null, round: null });
    this.update(change);
    this.#presenter.show(tableViewOf(this.state));
  }

  /** The meters and controls hear of a change only once the table has shown it. */
  async present(event: TableEvent, change: Partial<GameState>): Promise<void> {
    await this.play([{ event, view: tableViewOf({ ...this.state, ...change }) }]);
    this.update(change);
  }

  /** Changes no state. */
  play(steps: readonly Step[]): Promise<void> {
    return this.#presenter.play(steps);
  }

  /** Nothing waits for the motion: a player may tap as fast as they like. */
  presentAtOnce(event: TableEvent, change: Partial<GameState>): void {
    this.update(change);
    this.play([{ event, view: tableViewOf(this.state) }]).catch(this.fail);
  }

  whileBusy(work: () => Promise<void>, change: Partial<GameState> = { notice: null, advice: null }): void {
    this.update({ ...change, busy: true });
    this.guard.lockFor(DOUBLE_TAP_MS);
    work()
      .then(() => this.guard.unlocked())
      .then(() => this.update({ busy: false }))
      .catch(this.fail);
  }

  readonly fail = (error: unknown): void => {
    this.#store.update({ fatalError: asFatalError(error, 'crash') });
  };
}
