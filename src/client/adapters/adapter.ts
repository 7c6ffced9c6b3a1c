import type { Command } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Reply, Session, SessionRequest } from '../../protocol/replies.ts';

/** All that the game knows of whoever deals the cards and holds the money. */
export interface Adapter {
  open(request?: SessionRequest): Promise<Session | ErrorReply>;
  send(command: Command): Promise<Reply | ErrorReply>;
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
