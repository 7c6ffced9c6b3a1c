import type { Command } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { HistorySchema } from '../../protocol/history.ts';
import {
  ServerReplySchema,
  ServerSessionSchema,
  type Reply,
  type ReplyRound,
  type Session,
  type SessionRequest,
} from '../../protocol/replies.ts';
import type { Adapter } from './adapter.ts';
import { Line, type LineOptions } from './line.ts';
import type { PastPage } from './past-round.ts';
import { PendingWatch, type PendingOptions } from './pending-watch.ts';
import { Witness, type WitnessOptions } from './witness.ts';

/** A question can be asked again later. A command's result must be learnt, however long that takes. */
const TRIES_FOR_A_QUESTION = 4;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface RemoteOptions extends LineOptions, WitnessOptions, PendingOptions {
  /** Told when the table's idle period has passed with no request. Asking the server would restart it. */
  readonly onIdle: () => void;
}

/** Plays on an operator's server. It holds no rule of the game. */
export class RemoteAdapter implements Adapter {
  readonly #line: Line;
  readonly #witness: Witness;
  readonly #onIdle: () => void;
  #idleMinutes: number | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: RemoteOptions) {
    const watch = new PendingWatch(options);
    this.#line = new Line({ ...options, onPending: (amount) => watch.heard(amount) });
    this.#witness = new Witness(options);
    this.#onIdle = options.onIdle;
  }

  async open(request: SessionRequest = {}): Promise<Session | ErrorReply> {
    const session = await this.#asking(
      this.#line.ask({
        path: '/v1/session',
        body: request,
        schema: ServerSessionSchema,
        tries: TRIES_FOR_A_QUESTION,
      }),
    );
    if ('error' in session) return session;
    this.#idleMinutes = session.table.periods?.idleMinutes;
    this.#restartIdlePeriod();
    const wasInPlay = this.#witness.watching;
    return this.#witness.sawSession(session)
      ? { ...session, round: await this.#endedUnseen(wasInPlay) }
      : session;
  }

  async send(command: Command): Promise<Reply | ErrorReply> {
    const body =
      command.type === 'deal' ? { ...command, clientSeed: this.#witness.seedFor(command.id) } : command;
    const reply = await this.#asking(
      this.#line.ask({ path: '/v1/commands', body, schema: ServerReplySchema, tries: Infinity }),
    );
    if (!('error' in reply)) this.#witness.sawReply(body, reply);
    return reply;
  }

  shown(): void {
    this.#witness.sawShown();
  }

  async history(cursor?: string): Promise<PastPage | ErrorReply> {
    const path = `/v1/history${cursor === undefined ? '' : `?cursor=${encodeURIComponent(cursor)}`}`;
    const page = await this.#asking(
      this.#line.ask({ path, schema: HistorySchema, tries: TRIES_FOR_A_QUESTION }),
    );
    return 'error' in page ? page : { rounds: await this.#witness.examine(page.rounds), next: page.next };
  }

  /** A round that was played out, voided or finished elsewhere is still shown to its player, and checked. */
  async #endedUnseen(wasInPlay: boolean): Promise<ReplyRound | null> {
    // The session is good without it, so a history that fails is left for the player to open.
    const page = await this.history().catch(() => undefined);
    const newest = page && 'rounds' in page ? page.rounds[0] : undefined;
    if (!newest || !this.#witness.sawEnded(newest, wasInPlay)) return null;
    const { phase, staked, returned } = newest.record;
    return newest.view ?? { phase, dealer: [], hands: [], active: null, actions: [], staked, returned };
  }

  #asking<Answer>(answer: Promise<Answer>): Promise<Answer> {
    clearTimeout(this.#idleTimer);
    return answer.finally(() => this.#restartIdlePeriod());
  }

  #restartIdlePeriod(): void {
    clearTimeout(this.#idleTimer);
    if (this.#idleMinutes === undefined) return;
    this.#idleTimer = setTimeout(this.#onIdle, Math.min(this.#idleMinutes * 60_000, LONGEST_TIMER_MS));
  }
}
