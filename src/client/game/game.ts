import { at } from '../../engine/errors.ts';
import { boxesOf } from '../../engine/rules.ts';
import type { NewBets } from '../../engine/stakes.ts';
import type { Adapter } from '../adapters/adapter.ts';
import type { CheckedRound } from '../fairness/checker.ts';
import type { Adviser } from './analyser.ts';
import {
  betsOn,
  newRail,
  pickAffordable,
  pickedChip,
  pickOnRail,
  scrollRail,
  withoutLastMove,
  type BetSlip,
  type ChipRail,
  type Spot,
} from './betting.ts';
import { Display } from './display.ts';
import { Exchange } from './exchange.ts';
import { spotUnderMin } from './limits.ts';
import { playBack } from './playback.ts';
import type { Presenter, TableEvent } from './presenter.ts';
import { HANDOVER_MS } from './press-guard.ts';
import { SessionChoices } from './session-choices.ts';
import { moveTo, SessionRefresher, termsHaveChanged } from './session.ts';
import { NOTHING_DEALT } from './shown-round.ts';
import {
  canEnlarge,
  cannotAffordABet,
  confirmationFor,
  lastBets,
  mustWait,
  offeredControls,
  phaseOf,
  priceOf,
  refusalOf,
  refusalOfChip,
  slipOf,
  slipToRepeat,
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
  /** Whether the player wants to be asked before a move that is nearly always a slip. */
  readonly confirmsMoves?: () => boolean;
}

/** All that the player and the host can ask of the game. */
export class Game {
  readonly session: SessionChoices;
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
    this.session = new SessionChoices(this.#display, this.#refresher);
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

  /** After a round, it clears the table and is the first chip of the next bet. */
  placeChip(spot: Spot, beganAt = performance.now()): void {
    const { round, slip, otherTable, nextTable } = this.#state;
    if (!this.#display.guard.wasReadyAt('box', beganAt)) return;
    // The next bet is made at another table, where this box and this chip may not exist.
    if (round && (otherTable || nextTable)) {
      this.press('new-bet', beganAt);
      return;
    }
    const cleared = round && { ...clearedTable(this.#state), betting: true };
    const state = { ...this.#state, ...cleared };
    const chip = { ...spot, value: pickedChip(state.rail) };
    const notice = refusalOfChip(state, chip);
    if (notice) this.#display.update({ notice });
    else if (cleared) this.#changeBets({ type: 'table-cleared' }, { ...cleared, slip: [chip] });
    else this.#changeBets({ type: 'chip-placed', chip }, { slip: [...slip, chip] });
  }

  /** Shows a box of a finished round larger, or takes that back. */
  toggleEnlarged(box: number): void {
    if (canEnlarge(this.#state, box))
      this.#display.show({ enlarged: box === this.#state.enlarged ? null : box });
  }

  /** `beganAt` is when the finger, button or key went down. */
  press(control: Control, beganAt = performance.now()): void {
    const { table, slip } = this.#state;
    if (!offeredControls(this.#state).includes(control)) {
      if (control === 'deal' && phaseOf(this.#state) === 'betting')
        this.#display.update({ notice: { reason: 'no-bet' } });
      return;
    }
    // The press is dropped, not kept: each deal needs a fresh one.
    if (mustWait(this.#state, control)) return;
    const refusal = refusalOf(this.#state, control);
    if (refusal) {
      this.#display.update({ notice: refusal, advice: null });
      return;
    }
    if (!this.#display.guard.wasReadyAt(control, beganAt) || this.#askedFirst(control)) return;
    const stakes = priceOf(this.#state, control) > 0;
    switch (control) {
      case 'undo': {
        const chip = at(slip, slip.length - 1);
        const oneChip = chip.withPrevious === undefined;
        this.#changeBets(oneChip ? { type: 'chip-taken', chip } : { type: 'bets-changed' }, {
          slip: withoutLastMove(slip),
        });
        break;
      }
      case 'double-bet':
        this.#changeBets(
          { type: 'bets-changed' },
          { slip: [...slip, ...slipOf(betsOn(slip, boxesOf(table.rules)))] },
        );
        break;
      case 'last-bets':
        // Busy, since the button that doubles the bets takes this one's place.
        this.#display.whileBusy(() => this.#repeatBets());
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
        this.#display.whileBusy(() => this.#exchange.send({ type: 'act', action: control }, stakes));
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
      (advice) => ifStillWanted({ advice, notice: null }),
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
    if (this.#state.playback) this.#refreshBalanceInPlayback().catch(this.#display.fail);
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

  /** Puts the question, unless this press answers it. The pause keeps a double tap from being that answer. */
  #askedFirst(control: Control): boolean {
    const { notice } = this.#state;
    if (notice?.reason === 'confirm' && notice.action === control) return false;
    const question = this.#options.confirmsMoves?.() && confirmationFor(this.#state, control);
    if (question) this.#display.whileBusy(() => Promise.resolve(), { notice: question, advice: null });
    return Boolean(question);
  }

  /** The rest of a session waits for the playback's end. So does a balance that an unseen round has changed. */
  async #refreshBalanceInPlayback(): Promise<void> {
    const session = await this.#options.adapter.open();
    const { playback, revision } = this.#state;
    if (playback && !('error' in session) && session.revision === revision)
      this.#display.update({ balance: session.balance });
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
    const { chips, limits } = this.#state.table;
    this.#display.show({ rail: newRail(chips, limits.min) });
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

  async #repeatBets(): Promise<void> {
    const slip = slipToRepeat(this.#state);
    await (this.#state.round
      ? this.#clearTable(slip)
      : this.#display.present({ type: 'bets-changed' }, { slip }));
  }

  async #clearTable(slip: BetSlip = []): Promise<void> {
    const { nextTable, otherTable } = this.#state;
    const cleared = { ...clearedTable(this.#state), slip, betting: !nextTable };
    await this.#display.present({ type: 'table-cleared' }, cleared);
    if (nextTable) this.#display.show({ ...moveTo(nextTable, otherTable), betting: true });
  }
}

function clearedTable(state: GameState): Partial<GameState> {
  const { rail, balance } = state;
  return {
    round: null,
    enlarged: null,
    slip: [],
    lastSlip: slipToRepeat(state),
    // With no bet to make, it would step down to a chip under the minimum, and be there when money comes.
    rail: cannotAffordABet(state) ? rail : pickAffordable(rail, balance),
  };
}
