import { at } from '../../engine/errors.ts';
import { boxesOf } from '../../engine/rules.ts';
import type { NewBets } from '../../engine/stakes.ts';
import type { Adapter } from '../adapters/adapter.ts';
import type { CheckedRound } from '../fairness/checker.ts';
import type { Adviser } from './analyser.ts';
import {
  betsOn,
  pickAffordable,
  pickedChip,
  pickOnRail,
  scrollRail,
  type ChipRail,
  type Spot,
} from './betting.ts';
import { Display } from './display.ts';
import { Exchange } from './exchange.ts';
import { spotUnderMin } from './limits.ts';
import { playBack } from './playback.ts';
import type { Presenter, TableEvent } from './presenter.ts';
import { HANDOVER_MS } from './press-guard.ts';
import { moveTo, SessionRefresher, termsHaveChanged } from './session.ts';
import { NOTHING_DEALT } from './shown-round.ts';
import {
  canEnlarge,
  lastBets,
  mustWait,
  offeredControls,
  phaseOf,
  priceOf,
  refusalOfChip,
  viewForHint,
  type Control,
  type GameState,
} from './state.ts';
import type { Store } from './store.ts';
import { tableUnder } from './tables.ts';

interface GameOptions {
  readonly store: Store<GameState>;
  readonly adapter: Adapter;
  readonly presenter: Presenter;
  readonly adviser: Adviser;
}

/** All that the player and the host can ask of the game. */
export class Game {
  readonly #options: GameOptions;
  readonly #display: Display;
  readonly #refresher: SessionRefresher;
  readonly #exchange: Exchange;

  constructor(options: GameOptions) {
    this.#options = options;
    this.#display = new Display(options.store, options.presenter);
    this.#refresher = new SessionRefresher({
      ...options,
      onAnswer: (session) => {
        if (!('error' in session) && termsHaveChanged(this.#state, session)) this.lockControls();
        this.#exchange.applySession(session);
      },
      onError: this.#display.fail,
    });
    this.#exchange = new Exchange(options.adapter, this.#display, this.#refresher);
    this.#display.show({});
  }

  get #state(): GameState {
    return this.#options.store.state;
  }

  pickChip(index: number): void {
    this.#moveRail(pickOnRail(this.#state.rail, index));
  }

  scrollChips(by: number): void {
    this.#moveRail(scrollRail(this.#state.rail, by));
  }

  placeChip(spot: Spot, beganAt = performance.now()): void {
    const { slip, rail } = this.#state;
    if (!this.#display.guard.wasReadyAt('box', beganAt)) return;
    const chip = { ...spot, value: pickedChip(rail) };
    const notice = refusalOfChip(this.#state, chip);
    if (notice) this.#display.update({ notice });
    else this.#changeBets({ type: 'chip-placed', chip }, { slip: [...slip, chip] });
  }

  /** Shows a box of a finished round larger, or takes that back. */
  toggleEnlarged(box: number): void {
    if (canEnlarge(this.#state, box))
      this.#display.show({ enlarged: box === this.#state.enlarged ? null : box });
  }

  /** `beganAt` is when the finger, button or key went down. */
  press(control: Control, beganAt = performance.now()): void {
    const { table, slip, balance } = this.#state;
    if (!offeredControls(this.#state).includes(control)) {
      if (control === 'deal' && phaseOf(this.#state) === 'betting')
        this.#display.update({ notice: { reason: 'no-bet' } });
      return;
    }
    // The press is dropped, not kept: each deal needs a fresh one.
    if (mustWait(this.#state, control)) return;
    const amount = priceOf(this.#state, control);
    if (amount > balance) {
      this.#display.update({ notice: { reason: 'cannot-afford', amount } });
      return;
    }
    if (!this.#display.guard.wasReadyAt(control, beganAt)) return;
    switch (control) {
      case 'undo':
        this.#changeBets(
          { type: 'chip-taken', chip: at(slip, slip.length - 1) },
          { slip: slip.slice(0, -1) },
        );
        break;
      case 'clear':
        this.#changeBets({ type: 'bets-cleared' }, { slip: [] });
        break;
      case 'deal':
        this.#deal(betsOn(slip, boxesOf(table.rules)));
        break;
      case 'rebet':
        this.#deal(lastBets(this.#state));
        break;
      case 'new-bet':
        this.#display.whileBusy(() => this.#newBet());
        break;
      case 'refill':
        this.#display.whileBusy(() => this.#refill());
        break;
      default:
        this.#display.whileBusy(() => this.#exchange.send({ type: 'act', action: control }, amount > 0));
    }
  }

  /** For when the controls change or are uncovered, perhaps under a finger that is about to tap. */
  lockControls(): void {
    this.#display.guard.lockFor(HANDOVER_MS);
    if (phaseOf(this.#state) !== 'busy') this.#display.whileBusy(() => Promise.resolve(), {});
  }

  askForHint(): void {
    const { table, round } = this.#state;
    const view = viewForHint(this.#state);
    if (!table.hint || !view) return;
    const ifStillWanted = (change: Partial<GameState>): void => {
      if (this.#state.round === round && phaseOf(this.#state) === view.phase) this.#display.update(change);
    };
    this.#options.adviser(table.rules, view).then(
      (advice) => ifStillWanted({ advice, notice: { reason: 'hint', best: advice.best } }),
      () => ifStillWanted({ notice: { reason: 'no-hint' } }),
    );
  }

  /** Looks for play in another tab or on another device. */
  catchUp(): void {
    if (!this.#state.fatalError) this.#refresher.tryRequest();
  }

  /** For a stake that an earlier page sent, and the wallet has yet to answer. */
  watchPendingStake(): void {
    this.#refresher.watchRevision();
  }

  /** Stops the game if the server says that the session has ended. */
  async stopIfSessionEnded(): Promise<void> {
    const answer = await this.#options.adapter.open().catch(this.#display.fail);
    if (answer && 'error' in answer) this.#exchange.applySession(answer);
  }

  refreshBalance(): void {
    this.#refresher.request({});
  }

  pause(): void {
    if (this.#state.hostPause === 'none') this.#display.update({ hostPause: 'asked' });
  }

  resume(): void {
    const { hostPause, round } = this.#state;
    this.#display.update({ hostPause: 'none' });
    // The host's own button may have lain over Rebet.
    if (hostPause === 'on' && round) this.lockControls();
  }

  acknowledgeRealityCheck(): void {
    if (!this.#state.realityCheck) return;
    this.#display.update({ realityCheck: false, sitting: { ...this.#state.sitting, checkedAt: Date.now() } });
    this.#refresher.request({ realityChecked: true });
  }

  playBack(checked: CheckedRound): void {
    if (this.#state.busy) return;
    // A copy, so that playing the same round again is told apart from this time.
    const showing = { ...checked };
    const playback = { checked: showing, table: tableUnder(this.#state.table, checked.record.rules) };
    this.#display.show({ playback: { ...playback, round: NOTHING_DEALT }, enlarged: null, notice: null });
    playBack(
      this.#options.presenter,
      showing,
      (round) => this.#display.update({ playback: { ...playback, round } }),
      () => this.#state.playback?.checked === showing,
    ).catch(this.#display.fail);
  }

  endPlayback(): void {
    if (!this.#state.playback) return;
    this.#display.guard.lockFor(HANDOVER_MS);
    this.#display.whileBusy(() => Promise.resolve());
    this.#display.show({ playback: null, enlarged: null });
  }

  #moveRail(rail: ChipRail): void {
    const { first, picked } = this.#state.rail;
    if (phaseOf(this.#state) !== 'betting' || (rail.first === first && rail.picked === picked)) return;
    this.#changeBets({ type: 'rail-moved' }, { rail });
  }

  #changeBets(event: TableEvent, change: Partial<GameState>): void {
    this.#display.presentAtOnce(event, { ...change, notice: null });
  }

  #deal(opening: NewBets): void {
    const spot = spotUnderMin(this.#state.table, opening);
    if (spot) this.#display.update({ notice: { reason: 'under-min', ...spot } });
    else this.#display.whileBusy(() => this.#exchange.send({ type: 'deal', ...opening }, true));
  }

  async #refill(): Promise<void> {
    const session = await this.#options.adapter.refill?.();
    if (session) this.#exchange.applySession(session);
    // Or Rebet would take this button's place, under a finger that may tap again.
    if (this.#state.round) await this.#clearTable();
  }

  /** After a round at another table, only a session can tell what the player's own table is. */
  async #newBet(): Promise<void> {
    const { otherTable, nextTable, round } = this.#state;
    if (otherTable && !nextTable) {
      const session = await this.#options.adapter.open();
      this.#exchange.applySession(session);
      if ('error' in session)
        this.#display.update({ notice: { reason: 'refused', code: session.error.code } });
      if ('error' in session || this.#state.round !== round) return;
    }
    await this.#clearTable();
  }

  async #clearTable(): Promise<void> {
    const { rail, balance, nextTable, otherTable } = this.#state;
    const cleared = { round: null, enlarged: null, slip: [], rail: pickAffordable(rail, balance) };
    await this.#display.present({ type: 'table-cleared' }, { ...cleared, betting: !nextTable });
    if (nextTable) this.#display.show({ ...moveTo(nextTable, otherTable), betting: true });
  }
}
