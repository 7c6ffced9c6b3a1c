import { at } from '../../engine/errors.ts';
import { boxesOf } from '../../engine/rules.ts';
import { costOfDeal, openingBets, stakesOf, totalStaked, type NewBets } from '../../engine/stakes.ts';
import type { Command } from '../../protocol/commands.ts';
import { PLAYER_LIMIT, WALLET_REFUSES, type ErrorReply } from '../../protocol/errors.ts';
import type { Reply, Session } from '../../protocol/replies.ts';
import type { Adapter, Unanswered } from '../adapters/adapter.ts';
import { asFatalError, fatalErrorFor } from '../boot/fatal-error.ts';
import type { CheckedRound } from '../fairness/checker.ts';
import type { Adviser } from './analyser.ts';
import {
  betsOn,
  pickAffordable,
  pickedChip,
  pickOnRail,
  scrollRail,
  slipTotal,
  stakeOn,
  type ChipRail,
  type Spot,
} from './betting.ts';
import { playBack } from './playback.ts';
import type { Presenter, TableEvent } from './presenter.ts';
import { DOUBLE_TAP_MS, HANDOVER_MS, PressGuard } from './press-guard.ts';
import { changesFromSession, endsSession, SessionRefresher, termsHaveChanged } from './session.ts';
import { applyEvent, NOTHING_DEALT, returnedIn, shownRoundOf } from './shown-round.ts';
import { afterDeal, afterMove } from './sitting.ts';
import {
  canPress,
  isPaused,
  msUntilNextDeadline,
  mustWait,
  offeredControls,
  phaseOf,
  priceOf,
  tableViewOf,
  withDuePauses,
  type Control,
  type GameState,
  type Notice,
} from './state.ts';
import type { Store } from './store.ts';
import { noticeAfterStake, sessionAfterStake } from './unanswered-stake.ts';

/** For a server that says `too-soon`, and not for how long. */
const DEFAULT_WAIT_MS = 1000;

interface GameOptions {
  readonly store: Store<GameState>;
  readonly adapter: Adapter;
  readonly presenter: Presenter;
  readonly adviser: Adviser;
}

/** Turns presses into commands, and writes each reply to the store as the table shows it. */
export class Game {
  readonly #options: GameOptions;
  readonly #refresher: SessionRefresher;
  readonly #guard = new PressGuard();
  /** The last stake that was given up unanswered, and is not known to have been taken. */
  #unanswered: Command | undefined;
  #deadlineTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: GameOptions) {
    this.#options = options;
    this.#refresher = new SessionRefresher({
      ...options,
      onAnswer: (session) => {
        if (!('error' in session) && termsHaveChanged(this.#state, session)) this.lockControls();
        this.#applySession(session);
      },
      onError: this.#fail,
    });
    this.#show({});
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
    const { slip, rail, table, balance } = this.#state;
    if (!this.#guard.wasReadyAt('box', beganAt)) return;
    const chip = { ...spot, value: pickedChip(rail) };
    if (stakeOn(slip, spot) + chip.value > table.limits.max) this.#update({ notice: { reason: 'over-max' } });
    else if (slipTotal(slip) + chip.value > balance) this.#update({ notice: { reason: 'over-balance' } });
    else this.#changeBets({ type: 'chip-placed', chip }, { slip: [...slip, chip] });
  }

  /** `beganAt` is when the finger, button or key went down. */
  press(control: Control, beganAt = performance.now()): void {
    const { table, slip, round, balance, revision } = this.#state;
    if (!offeredControls(this.#state).includes(control)) {
      if (control === 'deal' && phaseOf(this.#state) === 'betting')
        this.#update({ notice: { reason: 'no-bet' } });
      return;
    }
    // The press is dropped, not kept: each deal needs a fresh one.
    if (mustWait(this.#state, control)) return;
    const amount = priceOf(this.#state, control);
    if (amount > balance) {
      this.#update({ notice: { reason: 'cannot-afford', amount } });
      return;
    }
    if (!this.#guard.wasReadyAt(control, beganAt)) return;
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
        this.#deal(openingBets(round ?? NOTHING_DEALT, boxesOf(table.rules)));
        break;
      case 'new-bet':
        this.#whileBusy(() => this.#clearTable());
        break;
      case 'refill':
        this.#whileBusy(() => this.#refill());
        break;
      default:
        this.#whileBusy(() =>
          this.#send({ id: commandId(), revision, type: 'act', action: control }, amount > 0),
        );
    }
  }

  /** For when the controls change or are uncovered, perhaps under a finger that is about to tap. */
  lockControls(): void {
    this.#guard.lockFor(HANDOVER_MS);
    if (phaseOf(this.#state) !== 'busy') this.#whileBusy(() => Promise.resolve(), {});
  }

  askForHint(): void {
    const { table, round, actions } = this.#state;
    const phase = phaseOf(this.#state);
    if (!table.hint || !round || (phase !== 'offer' && phase !== 'play')) return;
    const { dealer, hands, active } = round;
    // The best move must be one that the player can pay for.
    const affordable = actions.filter((action) => canPress(this.#state, action));
    const ifStillWanted = (change: Partial<GameState>): void => {
      if (this.#state.round === round && phaseOf(this.#state) === phase) this.#update(change);
    };
    this.#options
      .adviser(table.rules, {
        phase,
        dealer,
        hands,
        active,
        actions: affordable,
        staked: totalStaked(stakesOf({ hands })),
      })
      .then(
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
    const answer = await this.#options.adapter.open().catch(this.#fail);
    if (answer && 'error' in answer) this.#applySession(answer);
  }

  refreshBalance(): void {
    this.#refresher.request({});
  }

  pause(): void {
    if (this.#state.hostPause === 'none') this.#update({ hostPause: 'asked' });
  }

  resume(): void {
    const { hostPause, round } = this.#state;
    this.#update({ hostPause: 'none' });
    // The host's own button may have lain over Rebet.
    if (hostPause === 'on' && round) this.lockControls();
  }

  acknowledgeRealityCheck(): void {
    if (!this.#state.realityCheck) return;
    this.#update({ realityCheck: false, sitting: { ...this.#state.sitting, checkedAt: Date.now() } });
    this.#refresher.request({ realityChecked: true });
  }

  playBack(checked: CheckedRound): void {
    if (this.#state.busy) return;
    // A copy, so that playing the same round again is told apart from this time.
    const showing = { ...checked };
    this.#update({ playback: { checked: showing, round: NOTHING_DEALT }, notice: null });
    playBack(
      this.#options.presenter,
      showing,
      (round) => this.#update({ playback: { checked: showing, round } }),
      () => this.#state.playback?.checked === showing,
    ).catch(this.#fail);
  }

  endPlayback(): void {
    if (!this.#state.playback) return;
    this.#guard.lockFor(HANDOVER_MS);
    this.#whileBusy(() => Promise.resolve());
    this.#show({ playback: null });
  }

  #moveRail(rail: ChipRail): void {
    const { first, picked } = this.#state.rail;
    if (phaseOf(this.#state) !== 'betting' || (rail.first === first && rail.picked === picked)) return;
    this.#changeBets({ type: 'rail-moved' }, { rail });
  }

  /** Betting never waits for its chips to land: a player may tap as fast as they like. */
  #changeBets(event: TableEvent, change: Partial<GameState>): void {
    this.#update({ ...change, notice: null });
    this.#options.presenter.play(event, tableViewOf(this.#state)).catch(this.#fail);
  }

  #deal(opening: NewBets): void {
    const { table, revision } = this.#state;
    const box = opening.bets.findIndex((bet) => bet > 0 && bet < table.limits.min);
    if (box >= 0) this.#update({ notice: { reason: 'under-min', box } });
    else this.#whileBusy(() => this.#send({ id: commandId(), revision, type: 'deal', ...opening }, true));
  }

  async #send(command: Command, stakes: boolean): Promise<void> {
    const { table, round } = this.#state;
    const reply = await this.#options.adapter.send(command, { rules: table.rules, stakes });
    if ('error' in reply) {
      await ('inTransitMs' in reply ? this.#learnOutcome(command, reply) : this.#handleRefusal(reply));
      this.#guard.lockFor(HANDOVER_MS);
      return;
    }
    // From the reply and not the press, or a slow reply would leave no time at all.
    const sameHand =
      command.type === 'act' && command.action === 'hit' && reply.round.active === round?.active;
    if (!sameHand) this.#guard.lockFor(HANDOVER_MS);
    this.#unanswered = undefined;
    if (command.type === 'deal')
      this.#update({ sitting: afterDeal(this.#state.sitting, this.#state.table, Date.now()) });
    if (command.type === 'deal' && this.#state.round)
      await this.#present({ type: 'table-cleared' }, { round: null });
    await this.#playReply(reply);
    this.#options.adapter.shown?.();
  }

  async #learnOutcome(command: Command, unanswered: Unanswered): Promise<void> {
    this.#unanswered = command;
    this.#update({ stakeInDoubt: true });
    this.#applySession(await sessionAfterStake(this.#options.adapter, command, unanswered));
    const { revision, notice } = this.#state;
    const notTaken = revision === command.revision;
    this.#update({ stakeInDoubt: false, notice: notice ?? (notTaken ? { reason: 'no-stake' } : null) });
    // Nothing can call back a copy that a proxy still holds.
    if (notTaken) this.#refresher.watchRevision();
  }

  async #handleRefusal(refusal: ErrorReply): Promise<void> {
    const { code, reason } = refusal.error;
    if (code === 'too-soon')
      this.#update({ sitting: { ...this.#state.sitting, dealAt: Date.now() + DEFAULT_WAIT_MS } });
    // Most refusals mean that the page was out of date, so it asks how things stand.
    this.#applySession(endsSession(refusal) ? refusal : await this.#options.adapter.open());
    const shownAlready = code === 'too-soon' || (code === 'illegal-action' && this.#state.closed);
    const notice: Notice =
      reason === PLAYER_LIMIT || reason === WALLET_REFUSES ? { reason } : { reason: 'refused', code };
    if (!shownAlready) this.#update({ notice: this.#state.notice ?? notice });
  }

  async #refill(): Promise<void> {
    const session = await this.#options.adapter.refill?.();
    if (session) this.#applySession(session);
    // Or Rebet would take this button's place, under a finger that may tap again.
    if (this.#state.round) await this.#clearTable();
  }

  #clearTable(): Promise<void> {
    const rail = pickAffordable(this.#state.rail, this.#state.balance);
    return this.#present({ type: 'table-cleared' }, { round: null, slip: [], rail, betting: true });
  }

  async #playReply({ events, round: final, balance, revision }: Reply): Promise<void> {
    let round = this.#state.round ?? NOTHING_DEALT;
    const beforeRound = this.#state.balance + totalStaked(stakesOf(round));
    for (const event of events) {
      round = applyEvent(round, event);
      // Never below nothing: the wallet may have been topped up since the page last heard of it.
      const shownBalance = Math.max(0, beforeRound - totalStaked(stakesOf(round)) + returnedIn(round));
      await this.#present(event, { round, balance: shownBalance, betting: false });
    }
    const notice = final.phase === 'void' ? ({ reason: 'void' } as const) : null;
    this.#show({
      round: shownRoundOf(final),
      actions: final.actions,
      balance,
      revision,
      notice,
      betting: false,
      sitting: afterMove(this.#state.sitting, final),
    });
  }

  #applySession(session: Session | ErrorReply): void {
    if ('error' in session) {
      if (endsSession(session)) this.#fail(fatalErrorFor(session));
      return;
    }
    const change = changesFromSession(this.#state, session);
    const { round, revision, stakePending } = session;
    const stake = revision === this.#state.revision ? undefined : this.#unanswered;
    if (stake) this.#unanswered = undefined;
    if (stake?.type === 'deal' && round) this.#openRound(openingBets(round, boxesOf(session.table.rules)));
    this.#show({ ...change, ...(stake && { notice: noticeAfterStake(session, change.notice) }) });
    if (round) this.#options.adapter.shown?.();
    // A stake's round that is already over comes from the history, which may fail for a while.
    if (stakePending || (stake && !round)) this.#refresher.watchRevision();
  }

  /** For a deal whose reply was lost, so that the host hears of the round even if it is already over. */
  #openRound(opening: NewBets): void {
    const balance = Math.max(0, this.#state.balance - costOfDeal(opening));
    this.#update({
      round: applyEvent(NOTHING_DEALT, { type: 'opened', ...opening }),
      balance,
      betting: false,
    });
  }

  /** The meters and controls hear of a change only once the table has shown it. */
  async #present(event: TableEvent, change: Partial<GameState>): Promise<void> {
    await this.#options.presenter.play(event, tableViewOf({ ...this.#state, ...change }));
    // A card changes no meter or control, and redrawing them is the dearest part of a frame.
    if (event.type !== 'card' && event.type !== 'dealer-card') this.#update(change);
  }

  #show(change: Partial<GameState>): void {
    this.#options.presenter.show(tableViewOf({ ...this.#state, ...change }));
    this.#update(change);
  }

  #whileBusy(work: () => Promise<void>, change: Partial<GameState> = { notice: null, advice: null }): void {
    this.#update({ ...change, busy: true });
    this.#guard.lockFor(DOUBLE_TAP_MS);
    work()
      .then(() => this.#guard.unlocked())
      .then(() => this.#update({ busy: false }))
      .catch(this.#fail);
  }

  /** Every change to the game's state passes here, so that a pause that has become due is never missed. */
  #update(change: Partial<GameState>): void {
    const now = Date.now();
    const state = withDuePauses({ ...this.#state, ...change }, now);
    const wait = msUntilNextDeadline(state, now);
    clearTimeout(this.#deadlineTimer);
    if (wait !== undefined) this.#deadlineTimer = setTimeout(() => this.#update({}), wait);
    if (state.betting && !state.playback && isPaused(state) !== isPaused(this.#state))
      this.#options.presenter.show(tableViewOf(state));
    this.#guard.observe(state);
    this.#options.store.update(state);
  }

  readonly #fail = (error: unknown): void => {
    this.#options.store.update({ fatalError: asFatalError(error, 'crash') });
  };
}

/** A version 4 UUID. `crypto.randomUUID` is missing on plain http, as when a phone tries a laptop's server. */
function commandId(): string {
  const digits = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-vxxx-xxxxxxxxxxxx'.replace(/[xv]/g, (mark, place: number) => {
    const digit = (digits[place] ?? 0) % 16;
    return (mark === 'x' ? digit : 8 + (digit % 4)).toString(16);
  });
}
