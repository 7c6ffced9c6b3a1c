import type { ErrorReply } from '../../protocol/errors.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import type { Adapter } from '../adapters/adapter.ts';
import { phaseOf, type GameState } from './state.ts';

const ASK_AGAIN_MS = 3000;

interface EnquiriesOptions {
  readonly adapter: Adapter;
  readonly state: () => GameState;
  readonly onAnswer: (session: Session | ErrorReply) => void;
  readonly onFailure: (error: unknown) => void;
}

/** Asks how things stand, behind the player's back. It holds no press up, and drops an answer that one overtook. */
export class Enquiries {
  readonly #options: EnquiriesOptions;
  #waiting: SessionRequest | undefined;

  constructor(options: EnquiriesOptions) {
    this.#options = options;
  }

  askIfFree(): void {
    if (this.#free()) this.#ask({}, () => undefined);
  }

  /** Waits for a busy table, and asks until it has an answer. */
  insist(request: SessionRequest): void {
    this.#waiting = { ...this.#waiting, ...request };
    this.goOn();
  }

  /** Call it whenever the table may have come to rest. */
  goOn(): void {
    const request = this.#waiting;
    if (!request || !this.#free()) return;
    this.#waiting = undefined;
    this.#ask(request, (again) => this.insist(again));
  }

  #free(): boolean {
    return phaseOf(this.#options.state()) !== 'busy';
  }

  #ask(request: SessionRequest, ifUnanswered: (again: SessionRequest) => void): void {
    const { adapter, state, onAnswer, onFailure } = this.#options;
    const { revision } = state();
    adapter
      .open(request)
      .then((session) => {
        const code = 'error' in session && session.error.code;
        if (code === 'unavailable' || code === 'rate-limited')
          setTimeout(() => ifUnanswered(request), ASK_AGAIN_MS);
        else if (this.#free() && state().revision === revision) onAnswer(session);
        else ifUnanswered({});
      })
      .catch(onFailure);
  }
}
