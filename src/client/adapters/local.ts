import { dealWaitMs } from '../../config/jurisdiction.ts';
import type { Table } from '../../config/table.ts';
import { act, deal } from '../../engine/dealing.ts';
import { refuse } from '../../engine/errors.ts';
import type { Round } from '../../engine/round.ts';
import type { Shoe } from '../../engine/shoe.ts';
import { viewOf, type RoundView } from '../../engine/view.ts';
import {
  checkCommand,
  answerRepeat,
  insufficientFunds,
  CommandSchema,
  roundInPlay,
  type Command,
  type DealGate,
} from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import {
  SessionRequestSchema,
  type Reply,
  type Session,
  type SessionRequest,
} from '../../protocol/replies.ts';
import { chooseLimits, limitsInForce, type KeptLimits } from '../../protocol/session-limits.ts';
import { check } from '../../validation/check.ts';
import type { Adapter } from './adapter.ts';

/** A repeat of an older command is refused as stale, so it still changes nothing. */
const ANSWERS_KEPT = 32;

/** Play money's session limits, with the time of their last deal. */
export interface FunLimits extends KeptLimits {
  readonly dealtAt: number;
}

/** Deals in the page, for play money. The round and its shoe stay in private fields. */
export class LocalAdapter implements Adapter {
  readonly #table: Table;
  readonly #startingBalance: number;
  readonly #nextShoe: () => Shoe;
  readonly #closed: boolean;
  #answers: { readonly command: Command; readonly reply: Reply }[] = [];
  #balance: number;
  #revision = 0;
  #dealtAt = -Infinity;
  #unfinished: { readonly round: Round; readonly shoe: Shoe } | null = null;
  #limits: FunLimits | undefined;
  /** Whether the last round was dealt under those limits. */
  #roundCounts = false;
  #saveLimits: ((limits: FunLimits) => void) | undefined;

  constructor(table: Table, balance: number, nextShoe: () => Shoe, closed = false) {
    this.#table = table;
    this.#startingBalance = balance;
    this.#balance = balance;
    this.#nextShoe = nextShoe;
    this.#closed = closed;
  }

  /** Goes on from where another page left off, between rounds. */
  resume({ balance, revision }: Pick<Session, 'balance' | 'revision'>): void {
    this.#balance = balance;
    this.#revision = revision;
  }

  /** Takes up the session limits that another page left, and saves each change for the next. */
  keepLimits(limits: FunLimits | undefined, save: (limits: FunLimits) => void): void {
    this.#limits = limits;
    this.#saveLimits = save;
  }

  /** The page keeps the sitting of play money, so only the request's limits matter here. */
  open(request: SessionRequest = {}): Promise<Session | ErrorReply> {
    return Promise.resolve(
      this.#chooseLimits(request) ?? {
        table: this.#table,
        balance: this.#balance,
        revision: this.#revision,
        round: this.#unfinished && viewOf(this.#unfinished.round),
        ...this.#dealGate(),
      },
    );
  }

  send(command: Command): Promise<Reply | ErrorReply> {
    return Promise.resolve(this.#execute(command));
  }

  refill(): Promise<Session | ErrorReply> {
    if (this.#unfinished) return Promise.resolve(roundInPlay());
    this.#balance = this.#startingBalance;
    return this.open();
  }

  #dealGate(): DealGate {
    const waitMs = dealWaitMs(Date.now() - this.#dealtAt, this.#table.jurisdiction);
    return { ...(this.#closed && { closed: true }), ...(waitMs > 0 && { waitMs }), ...this.#limitsInForce() };
  }

  #limitsInForce(): Pick<Session, 'sessionLimits'> {
    const sessionLimits = limitsInForce(this.#limits, this.#limits?.dealtAt ?? 0, Date.now());
    return sessionLimits ? { sessionLimits } : {};
  }

  #chooseLimits(request: SessionRequest): ErrorReply | undefined {
    const checked = check(SessionRequestSchema, request);
    if ('faults' in checked) return refuse('invalid-input', checked.faults.join(' '));
    const asked = checked.value.sessionLimits;
    if (!asked) return undefined;
    const inForce = this.#limitsInForce().sessionLimits && this.#limits;
    const chosen = chooseLimits(inForce, asked, this.#table, Date.now());
    if ('error' in chosen) return chosen;
    if (!inForce) this.#roundCounts = false;
    this.#setLimits({ dealtAt: 0, ...chosen });
    return undefined;
  }

  #countTowardsLimits({ staked, returned }: RoundView): void {
    if (!this.#limits || !this.#roundCounts) return;
    const lost = this.#limits.lost + (returned === undefined ? 0 : staked - returned);
    this.#setLimits({ ...this.#limits, lost, dealtAt: this.#dealtAt });
  }

  /** A reload gives up an unfinished round, so its stakes are saved as lost. */
  #setLimits(limits: FunLimits): void {
    this.#limits = limits;
    const atRisk = this.#unfinished && this.#roundCounts ? viewOf(this.#unfinished.round).staked : 0;
    this.#saveLimits?.({ ...limits, lost: limits.lost + atRisk });
  }

  #execute(input: Command): Reply | ErrorReply {
    const checked = check(CommandSchema, input);
    if ('faults' in checked) return refuse('invalid-input', checked.faults.join(' '));
    const command = checked.value;

    const earlier = this.#answers.find((answer) => answer.command.id === command.id);
    if (earlier) return answerRepeat(earlier, command);
    const open = this.#unfinished;
    const allowed = checkCommand(command, {
      revision: this.#revision,
      table: this.#table,
      round: open && viewOf(open.round),
      ...this.#dealGate(),
    });
    if ('error' in allowed) return allowed;
    if (allowed.stake > this.#balance) return insufficientFunds(allowed.stake, this.#balance);

    const shoe = open?.shoe ?? this.#nextShoe();
    const step =
      command.type === 'deal'
        ? deal(this.#table.rules, command.bets, shoe, command.sideBets)
        : open && act(open.round, command.action, shoe);
    if (!step || 'error' in step) throw new Error('The engine refused an allowed move');
    if (command.type === 'deal') {
      this.#dealtAt = Date.now();
      this.#roundCounts = true;
    }
    const round = viewOf(step.round);
    this.#balance += (round.returned ?? 0) - allowed.stake;
    this.#unfinished = round.phase === 'settled' ? null : { round: step.round, shoe };
    this.#countTowardsLimits(round);
    const reply = {
      balance: this.#balance,
      revision: ++this.#revision,
      round,
      events: [...step.events],
      ...this.#limitsInForce(),
    };
    this.#answers = [{ command, reply }, ...this.#answers].slice(0, ANSWERS_KEPT);
    return reply;
  }
}
