import { cost, type Action } from '../../engine/actions.ts';
import { refuse } from '../../engine/refusal.ts';
import { act, deal, type Round, type Step } from '../../engine/round.ts';
import { viewOf } from '../../engine/secrecy.ts';
import type { Shoe } from '../../engine/shoe.ts';
import { check } from '../../protocol/check.ts';
import { CommandSchema, type Command } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Reply, Session, Table } from '../../protocol/replies.ts';
import type { Adapter } from './adapter.ts';

/** A repeat of an older command is refused as stale, so it still changes nothing. */
const ANSWERS_KEPT = 32;

interface Move extends Step {
  readonly shoe: Shoe;
  readonly stake: number;
}

/** Deals in the page, for play money. The round and its shoe stay in private fields. */
export class LocalAdapter implements Adapter {
  readonly #table: Table;
  readonly #startingBalance: number;
  readonly #nextShoe: () => Shoe;
  #answers: { readonly command: Command; readonly reply: Reply }[] = [];
  #balance: number;
  #revision = 0;
  #unfinished: { readonly round: Round; readonly shoe: Shoe } | null = null;

  constructor(table: Table, balance: number, nextShoe: () => Shoe) {
    this.#table = table;
    this.#startingBalance = balance;
    this.#balance = balance;
    this.#nextShoe = nextShoe;
  }

  open(): Promise<Session> {
    return Promise.resolve({
      table: this.#table,
      balance: this.#balance,
      revision: this.#revision,
      round: this.#unfinished && viewOf(this.#unfinished.round),
    });
  }

  send(command: Command): Promise<Reply | ErrorReply> {
    return Promise.resolve(this.#answer(command));
  }

  refill(): Promise<Session | ErrorReply> {
    if (this.#unfinished) return Promise.resolve(refuse('illegal-action', 'Finish the round first.'));
    this.#balance = this.#startingBalance;
    return this.open();
  }

  #answer(input: Command): Reply | ErrorReply {
    const checked = check(CommandSchema, input);
    if ('faults' in checked) return refuse('invalid-input', checked.faults.join(' '));
    const command = checked.value;

    const earlier = this.#answers.find((answer) => answer.command.id === command.id);
    if (earlier) {
      const same = JSON.stringify(earlier.command) === JSON.stringify(command);
      return same ? earlier.reply : refuse('invalid-input', 'This id was used for another command.');
    }
    if (command.revision !== this.#revision) {
      return refuse('stale-revision', `The revision is ${this.#revision}, not ${command.revision}.`);
    }

    const move = command.type === 'deal' ? this.#deal(command.bets) : this.#act(command.action);
    if ('error' in move) return move;
    const round = viewOf(move.round);
    this.#balance += (round.returned ?? 0) - move.stake;
    this.#unfinished = round.phase === 'settled' ? null : move;
    const reply = { balance: this.#balance, revision: ++this.#revision, round, events: [...move.events] };
    this.#answers = [{ command, reply }, ...this.#answers].slice(0, ANSWERS_KEPT);
    return reply;
  }

  #deal(bets: readonly number[]): Move | ErrorReply {
    if (this.#unfinished) return refuse('illegal-action', 'A round is still in play.');
    const { min, max } = this.#table.limits;
    if (bets.some((bet) => bet > 0 && (bet < min || bet > max))) {
      return refuse('outside-limits', `Each bet must be from ${min} to ${max}.`);
    }
    const stake = bets.reduce((sum, bet) => sum + bet);
    if (stake > this.#balance) return this.#cannotAfford(stake);
    const shoe = this.#nextShoe();
    const step = deal(this.#table.rules, bets, shoe);
    return 'error' in step ? step : { ...step, shoe, stake };
  }

  #act(action: Action): Move | ErrorReply {
    if (!this.#unfinished) return refuse('illegal-action', 'No round is in play.');
    const { round, shoe } = this.#unfinished;
    const step = act(round, action, shoe);
    if ('error' in step) return step;
    const stake = cost(round, action);
    return stake > this.#balance ? this.#cannotAfford(stake) : { ...step, shoe, stake };
  }

  #cannotAfford(stake: number): ErrorReply {
    return refuse('insufficient-funds', `This takes ${stake}, and the balance is ${this.#balance}.`);
  }
}
