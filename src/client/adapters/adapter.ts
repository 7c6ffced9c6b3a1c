import type { Rules } from '../../engine/rules.ts';
import type { Command } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Reply, Session, SessionRequest } from '../../protocol/replies.ts';

/** What the table showed when the player made a move. */
export interface ShownTerms {
  readonly rules: Rules;
  /** Whether the move takes a stake. */
  readonly stakes: boolean;
}

/** `unavailable`, for a request that was given up with its result unknown. */
export interface Unanswered extends ErrorReply {
  /** For how much longer a copy that got no answer at all is likely to be on its way. */
  readonly inTransitMs: number;
}

export type OpenedSession = Session & {
  /** Given with a round that ended unseen, perhaps at another table, and was found in the history. */
  readonly roundRules?: Rules;
};

/** All that the game knows of whoever deals the cards and holds the money. */
export interface Adapter {
  open(request?: SessionRequest): Promise<OpenedSession | ErrorReply>;
  send(command: Command, terms?: ShownTerms): Promise<Reply | ErrorReply | Unanswered>;
  /** Told once the table has shown the last reply, so that a result cut off by a reload can be given again. */
  shown?(): void;
  /** Puts the starting balance back. Only play money has it. */
  refill?(): Promise<Session | ErrorReply>;
}

/** All that an adapter reports beside its replies. */
export interface AdapterStatus {
  /** `waiting` while a request is on its way, and `reconnecting` while one is being sent again. */
  readonly connection: 'idle' | 'waiting' | 'reconnecting';
  /** What rounds have returned and the wallet has not yet been given. */
  readonly pendingReturn: number;
}

export const IDLE_STATUS: AdapterStatus = { connection: 'idle', pendingReturn: 0 };
