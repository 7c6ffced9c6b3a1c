import type { ServerSession } from '../protocol/replies.ts';
import type { Move } from './account.ts';
import type { Exchange } from './wire.ts';

/** A move, and every answer from its sending to the sending of the next. */
export interface Turn extends Move {
  readonly heard: readonly Exchange[];
}

/** A round that the check has followed from its deal to its end. */
export interface PlayedRound {
  readonly before: ServerSession;
  /** The answers up to the deal, of which the last is a session. */
  readonly heardBefore: readonly Exchange[];
  readonly bets: readonly number[];
  readonly clientSeed: string;
  readonly turns: readonly Turn[];
  readonly last: Move;
}
