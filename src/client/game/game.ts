import type { Action } from '../../engine/actions.ts';
import { at } from '../../engine/list.ts';
import type { Rules } from '../../engine/rules.ts';
import { totalStaked, type RoundView } from '../../engine/view.ts';
import type { Advice } from '../../odds/advice.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Reply, Session } from '../../protocol/replies.ts';
import type { Adapter } from '../adapters/adapter.ts';
import { betsOn, sum } from './bet-slip.ts';
import { pick, pickedChip, railFrom, scroll, type ChipRail } from './chip-rail.ts';
import { commandId } from './command-id.ts';
import type { Cue, Presenter } from './cues.ts';
import { advance, NOTHING_DEALT, returnedIn, shownInFull } from './shown-round.ts';
import { canPress, offered, phaseOf, priceOf, tableViewOf, type Control, type GameState } from './state.ts';

/** The controls stay off this long after a press at any speed, so a double tap counts once. */
export const DOUBLE_TAP_MS = 400;

export type Adviser = (rules: Rules, round: RoundView) => Promise<Advice>;

export interface GameOptions {
  readonly adapter: Adapter;
  readonly session: Session;
  readonly presenter: Presenter;
  readonly adviser: Adviser;
  readonly onChange: (state: GameState) => void;
  readonly onFailure: (error: unknown) => void;
}

/** What happens next. It takes presses, asks the adapter, and lets the answer out at the table's pace. */
export class Game {
  readonly #options: GameOptions;
  #state: GameState;
  #revision: number;
  /** Kept through a round, so that the rail comes back as the player left it. */
  #rail: ChipRail;

  constructor(options: GameOptions) {
    const { table, balance, revision, round } = options.session;
    this.#options = options;
    this.#revision = revision;
    this.#rail = railFrom(table.chips, table.limits.min);
    this.#state = {
      table,
      busy: false,
      balance,
      round: round && shownInFull(round),
      actions: round?.actions ?? [],
      slip: [],
      rail: round ? null : this.#rail,
      lastBets: null,
      refillable: options.adapter.refill !== undefined,
      notice: null,
      advice: null,
    };
    options.presenter.show(tableViewOf(this.#state));
  }

  get state(): GameState {
    return this.#state;
  }

  pickChip(index: number): void {
    this.#moveRail(pick(this.#rail, index));
  }

  scrollChips(by: number): void {
    this.#moveRail(scroll(this.#rail, by));
  }

  placeChip(box: number): void {
    const { slip, table, balance } = this.#state;
    if (phaseOf(this.#state) !== 'betting') return;
    const chip = { box, value: pickedChip(this.#rail) };
    const bets = betsOn([...slip, chip]);
    if (at(bets, box) > table.limits.max) this.#update({ notice: { reason: 'over-max' } });
    else if (sum(bets) > balance) this.#update({ notice: { reason: 'over-balance' } });
    else this.#bet({ type: 'chip-placed', chip }, { slip: [...slip, chip] });
  }

  press(control: Control): void {
    const { slip, balance } = this.#state;
    if (!offered(this.#state).includes(control)) {
      if (control === 'deal' && phaseOf(this.#state) === 'betting')
        this.#update({ notice: { reason: 'no-bet' } });
      return;
    }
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
        this.#dealSlip();
        break;
      case 'new-bet':
        this.#whileBusy(() => this.#present({ type: 'table-cleared' }, { round: null, rail: this.#rail }));
        break;
      case 'rebet':
        this.#whileBusy(() => this.#deal(this.#state.lastBets ?? []));
        break;
      case 'refill':
        this.#whileBusy(() => this.#refill());
        break;
      default:
        this.#whileBusy(() => this.#act(control));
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
      if (this.#state.round === round && !this.#state.busy) this.#update(change);
    };
    this.#options
      .adviser(table.rules, { phase, dealer, hands, active, actions: affordable, staked: totalStaked(hands) })
      .then(
        (advice) => ifStillWanted({ advice, notice: { reason: 'hint', best: advice.best } }),
        () => ifStillWanted({ notice: { reason: 'no-hint' } }),
      );
  }

  #moveRail(rail: ChipRail): void {
    if (phaseOf(this.#state) !== 'betting') return;
    if (rail.first === this.#rail.first && rail.picked === this.#rail.picked) return;
    this.#rail = rail;
    this.#bet({ type: 'rail-moved' }, { rail });
  }

  /** Betting never waits for its chips to land: a player may tap as fast as they like. */
  #bet(cue: Cue, change: Partial<GameState>): void {
    this.#update({ ...change, notice: null });
    this.#options.presenter.play(cue, tableViewOf(this.#state)).catch(this.#options.onFailure);
  }

  #dealSlip(): void {
    const bets = betsOn(this.#state.slip);
    const box = bets.findIndex((bet) => bet > 0 && bet < this.#state.table.limits.min);
    if (box >= 0) this.#update({ notice: { reason: 'under-min', box } });
    else this.#whileBusy(() => this.#deal(bets));
  }

  async #deal(bets: readonly number[]): Promise<void> {
    const reply = await this.#options.adapter.send({ ...this.#envelope(), type: 'deal', bets: [...bets] });
    if (this.#isRefusal(reply)) return;
    this.#update({ lastBets: bets });
    if (this.#state.round) await this.#present({ type: 'table-cleared' }, { round: null });
    await this.#playOut(reply);
  }

  async #act(action: Action): Promise<void> {
    const reply = await this.#options.adapter.send({ ...this.#envelope(), type: 'act', action });
    if (!this.#isRefusal(reply)) await this.#playOut(reply);
  }

  async #refill(): Promise<void> {
    const session = await this.#options.adapter.refill?.();
    if (session && !this.#isRefusal(session)) this.#update({ balance: session.balance });
  }

  async #playOut({ events, round: final, balance, revision }: Reply): Promise<void> {
    this.#revision = revision;
    const beforeRound = balance + final.staked - (final.returned ?? 0);
    for (const event of events) {
      const round = advance(this.#state.round ?? NOTHING_DEALT, event);
      const shownBalance = beforeRound - totalStaked(round.hands) + returnedIn(round);
      await this.#present(event, { round, balance: shownBalance, slip: [], rail: null });
    }
    this.#update({ round: shownInFull(final), actions: final.actions, balance });
    this.#options.presenter.show(tableViewOf(this.#state));
  }

  /** The meters and controls hear of a change only once the table has shown it. */
  async #present(cue: Cue, change: Partial<GameState>): Promise<void> {
    await this.#options.presenter.play(cue, tableViewOf({ ...this.#state, ...change }));
    // A card changes no meter or control, and redrawing them is the dearest part of a frame.
    if (cue.type === 'card' || cue.type === 'dealer-card') this.#state = { ...this.#state, ...change };
    else this.#update(change);
  }

  #whileBusy(work: () => Promise<void>): void {
    this.#update({ busy: true, notice: null, advice: null });
    const doubleTap = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    Promise.all([work(), doubleTap])
      .then(() => this.#update({ busy: false }))
      .catch(this.#options.onFailure);
  }

  #envelope(): { id: string; revision: number } {
    return { id: commandId(), revision: this.#revision };
  }

  #isRefusal(answer: Reply | Session | ErrorReply): answer is ErrorReply {
    if ('error' in answer) this.#update({ notice: { reason: 'refused', code: answer.error.code } });
    return 'error' in answer;
  }

  #update(change: Partial<GameState>): void {
    this.#state = { ...this.#state, ...change };
    this.#options.onChange(this.#state);
  }
}
