import type { Command } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Reply, Session, SessionRequest } from '../../protocol/replies.ts';
import type { PastPage } from './past-round.ts';

/** All that the game knows of whoever deals the cards and holds the money. */
export interface Adapter {
  open(request?: SessionRequest): Promise<Session | ErrorReply>;
  send(command: Command): Promise<Reply | ErrorReply>;
  /** Told once the table has shown the last reply, so that a result cut off by a reload can be given again. */
  shown?(): void;
  /** Finished rounds, newest first. Only a server keeps them. */
  history?(cursor?: string): Promise<PastPage | ErrorReply>;
  /** Puts the starting balance back. Only play money has it. */
  refill?(): Promise<Session | ErrorReply>;
}
