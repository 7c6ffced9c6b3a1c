import { at } from '../../engine/errors.ts';
import type { Rules } from '../../engine/rules.ts';
import { openingBets, stakesOf, totalStaked } from '../../engine/stakes.ts';
import type { RoundView } from '../../engine/view.ts';
import type { Advice } from '../../odds/advice.ts';
import type { Command } from '../../protocol/commands.ts';
import { PLAYER_LIMIT, WALLET_REFUSES, type ErrorReply } from '../../protocol/errors.ts';
import type { Reply, Session } from '../../protocol/replies.ts';
import type { Adapter } from '../adapters/adapter.ts';
import type { PastRound } from '../adapters/past-round.ts';
import { betsOn, sum } from './bet-slip.ts';
import { pick, pickedChip, scroll, withinMeans, type ChipRail } from './chip-rail.ts';
import { commandId } from './command-id.ts';
import type { Cue, Presenter } from './cues.ts';
import { Enquiries } from './enquiries.ts';
import { untilHoldsChange, withHolds } from './holds.ts';
import { playBack } from './playback.ts';
import { caughtUp, seatedAt } from './seating.ts';
import { advance, NOTHING_DEALT, returnedIn, shownInFull } from './shown-round.ts';
import { afterDeal, afterMove, newSitting, type Sitting } from './sitting.ts';
import {
  canPress,
  isHeld,
  mustWait,
  offered,
  phaseOf,
  priceOf,
  tableViewOf,
  type Control,
  type GameState,
  type Notice,
} from './state.ts';

/** The controls stay off this long after a press at any speed, so a double tap counts once. */
export const DOUBLE_TAP_MS = 400;

/** For a server that says `too-soon`, and not for how long. */
const UNTOLD_WAIT_MS = 1000;

export type Adviser = (rules: Rules, round: RoundView) => Promise<Advice>;

export interface GameOptions {
  readonly adapter: Adapter;
  readonly session: Session;
  /** As an earlier page left it. */
  readonly sitting?: Sitting;
  readonly presenter: Presenter;
  readonly adviser: Adviser;
  readonly onChange: (state: GameState) => void;
  /** The session is over, and only the operator can start another. */
  readonly onShutOut: (refusal: ErrorReply) => void;
  readonly onFailure: (error: unknown) => void;
}

/** What happens next. It takes presses, asks the adapter, and lets the answer out at the table's pace. */
export class Game {
  readonly #options: GameOptions;
  readonly #enquiries: Enquiries;
  #state: GameState;
  #holdTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: GameOptions) {
    this.#options = options;
    const { session, adapter, onFailure, sitting = newSitting(Date.now()) } = options;
    this.#enquiries = new Enquiries({
      adapter,
      onFailure,
      state: () => this.#state,
      onAnswer: (answer) => this.#follow(answer),
    });
    this.#state = this.#held(seatedAt(session, adapter.refill !== undefined, sitting));
    options.presenter.show(tableViewOf(this.#state));
  }

  get state(): GameState {
    return this.#state;
  }

  pickChip(index: number): void {
    this.#moveRail(pick(this.#state.rail, index));
  }

  scrollChips(by: number): void {
    this.#moveRail(scroll(this.#state.rail, by));
  }

  placeChip(box: number): void {
    const { slip, rail, table, balance } = this.#state;
    if (phaseOf(this.#state) !== 'betting') return;
    const chip = { box, value: pickedChip(rail) };
    const bets = betsOn([...slip, chip]);
    if (at(bets, box) > table.limits.max) this.#update({ notice: { reason: 'over-max' } });
    else if (sum(bets) > balance) this.#update({ notice: { reason: 'over-balance' } });
    else this.#bet({ type: 'chip-placed', chip }, { slip: [...slip, chip] });
  }

  press(control: Control): void {
    const { slip, round, balance, revision } = this.#state;
    if (!offered(this.#state).includes(control)) {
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
    switch (control) {
      case 'undo':
        this.#bet({ type: 'chip-taken', chip: at(slip, slip.length - 1) }, { slip: slip.slice(0, -1) });
        break;
      case 'clear':
        this.#bet({ type: 'bets-cleared' }, { slip: [] });
        break;
      case 'deal':
        this.#deal(betsOn(slip));
        break;
      case 'rebet':
        this.#deal(openingBets(round?.hands ?? []));
        break;
      case 'new-bet':
        this.#whileBusy(() => this.#clearTable());
        break;
      case 'refill':
        this.#whileBusy(() => this.#refill());
        break;
      default:
        this.#whileBusy(() => this.#send({ id: commandId(), revision, type: 'act', action: control }));
    }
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
    this.#enquiries.askIfFree();
  }

  refreshBalance(): void {
    this.#enquiries.insist({});
  }

  pause(): void {
    if (this.#state.pause === 'none') this.#update({ pause: 'asked' });
  }

  resume(): void {
    this.#update({ pause: 'none' });
  }

  passRealityCheck(): void {
    if (!this.#state.realityCheck) return;
    this.#update({ realityCheck: false, sitting: { ...this.#state.sitting, checkedAt: Date.now() } });
    this.#enquiries.insist({ realityChecked: true });
  }

  playBack(past: PastRound): void {
    if (this.#state.busy) return;
    // A copy, so that playing the same round again is told apart from this time.
    const showing = { ...past };
    this.#update({ playback: { past: showing, round: NOTHING_DEALT }, notice: null });
    playBack(
      this.#options.presenter,
      showing,
      (round) => this.#update({ playback: { past: showing, round } }),
      () => this.#state.playback?.past === showing,
    ).catch(this.#options.onFailure);
  }

  endPlayback(): void {
    if (!this.#state.playback) return;
    this.#whileBusy(() => Promise.resolve());
    this.#show({ playback: null });
  }

  #moveRail(rail: ChipRail): void {
    const { first, picked } = this.#state.rail;
    if (phaseOf(this.#state) !== 'betting' || (rail.first === first && rail.picked === picked)) return;
    this.#bet({ type: 'rail-moved' }, { rail });
  }

  /** Betting never waits for its chips to land: a player may tap as fast as they like. */
  #bet(cue: Cue, change: Partial<GameState>): void {
    this.#update({ ...change, notice: null });
    this.#options.presenter.play(cue, tableViewOf(this.#state)).catch(this.#options.onFailure);
  }

  #deal(bets: number[]): void {
    const { table, revision } = this.#state;
    const box = bets.findIndex((bet) => bet > 0 && bet < table.limits.min);
    if (box >= 0) this.#update({ notice: { reason: 'under-min', box } });
    else this.#whileBusy(() => this.#send({ id: commandId(), revision, type: 'deal', bets }));
  }

  async #send(command: Command): Promise<void> {
    const reply = await this.#options.adapter.send(command);
    if ('error' in reply) return this.#takeRefusal(reply);
    if (command.type === 'deal')
      this.#update({ sitting: afterDeal(this.#state.sitting, this.#state.table, Date.now()) });
    if (command.type === 'deal' && this.#state.round)
      await this.#present({ type: 'table-cleared' }, { round: null });
    await this.#playOut(reply);
    this.#options.adapter.shown?.();
  }

  async #takeRefusal(refusal: ErrorReply): Promise<void> {
    const { code, reason } = refusal.error;
    if (code === 'too-soon')
      this.#update({ sitting: { ...this.#state.sitting, dealAt: Date.now() + UNTOLD_WAIT_MS } });
    // Most refusals mean that the page was out of date, so it asks how things stand.
    if (!this.#isShutOut(refusal)) this.#follow(await this.#options.adapter.open());
    const speaksForItself = code === 'too-soon' || (code === 'illegal-action' && this.#state.closed);
    const notice: Notice =
      reason === PLAYER_LIMIT || reason === WALLET_REFUSES ? { reason } : { reason: 'refused', code };
    if (!speaksForItself) this.#update({ notice: this.#state.notice ?? notice });
  }

  async #refill(): Promise<void> {
    const session = await this.#options.adapter.refill?.();
    if (session) this.#follow(session);
    // Or Rebet would take this button's place, under a finger that may tap again.
    if (this.#state.round) await this.#clearTable();
  }

  #clearTable(): Promise<void> {
    const rail = withinMeans(this.#state.rail, this.#state.balance);
    return this.#present({ type: 'table-cleared' }, { round: null, slip: [], rail, betting: true });
  }

  async #playOut({ events, round: final, balance, revision }: Reply): Promise<void> {
    const beforeRound = this.#state.balance + totalStaked(stakesOf(this.#state.round ?? { hands: [] }));
    for (const event of events) {
      const round = advance(this.#state.round ?? NOTHING_DEALT, event);
      // Never below nothing: the wallet may have been topped up since the page last heard of it.
      const shownBalance = Math.max(0, beforeRound - totalStaked(stakesOf(round)) + returnedIn(round));
      await this.#present(event, { round, balance: shownBalance, betting: false });
    }
    const notice = final.phase === 'void' ? ({ reason: 'void' } as const) : null;
    this.#show({
      round: shownInFull(final),
      actions: final.actions,
      balance,
      revision,
      notice,
      betting: false,
      sitting: afterMove(this.#state.sitting, final),
    });
  }

  #follow(session: Session | ErrorReply): void {
    if ('error' in session) this.#isShutOut(session);
    else this.#show(caughtUp(this.#state, session));
  }

  #isShutOut(refusal: ErrorReply): boolean {
    const shutOut = refusal.error.code === 'unauthorized' || refusal.error.code === 'session-expired';
    if (shutOut) this.#options.onShutOut(refusal);
    return shutOut;
  }

  /** The meters and controls hear of a change only once the table has shown it. */
  async #present(cue: Cue, change: Partial<GameState>): Promise<void> {
    await this.#options.presenter.play(cue, tableViewOf({ ...this.#state, ...change }));
    // A card changes no meter or control, and redrawing them is the dearest part of a frame.
    if (cue.type === 'card' || cue.type === 'dealer-card') this.#state = { ...this.#state, ...change };
    else this.#update(change);
  }

  #show(change: Partial<GameState>): void {
    this.#options.presenter.show(tableViewOf({ ...this.#state, ...change }));
    this.#update(change);
  }

  #whileBusy(work: () => Promise<void>): void {
    this.#update({ busy: true, notice: null, advice: null });
    const doubleTap = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    Promise.all([work(), doubleTap])
      .then(() => this.#update({ busy: false }))
      .catch(this.#options.onFailure);
  }

  #update(change: Partial<GameState>): void {
    const wasHeld = isHeld(this.#state);
    this.#state = this.#held({ ...this.#state, ...change });
    const { betting, playback } = this.#state;
    if (betting && !playback && isHeld(this.#state) !== wasHeld)
      this.#options.presenter.show(tableViewOf(this.#state));
    this.#options.onChange(this.#state);
    this.#enquiries.goOn();
  }

  #held(state: GameState): GameState {
    const now = Date.now();
    const wait = untilHoldsChange(state, now);
    clearTimeout(this.#holdTimer);
    if (wait !== undefined) this.#holdTimer = setTimeout(() => this.#update({}), wait);
    return withHolds(state, now);
  }
}
