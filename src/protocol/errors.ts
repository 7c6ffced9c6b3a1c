import * as v from 'valibot';
import { amount } from '../validation/check.ts';

/** In the order of checking. */
export const ERROR_CODES = [
  'rate-limited',
  'unauthorized',
  'session-expired',
  'invalid-input',
  'stale-revision',
  'illegal-action',
  'outside-limits',
  'too-soon',
  'insufficient-funds',
  'unavailable',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

export interface ErrorReply {
  readonly error: {
    readonly code: ErrorCode;
    readonly message: string;
    /** Narrows the code. A reader ignores one that it does not know. */
    readonly reason?: string;
    /** With `player-limit`, if the limit is the session's: `unset`, `time`, `loss` or `stake`. */
    readonly sessionLimit?: string;
    /** With `stake`: the most that a deal may stake. */
    readonly lossLeft?: number;
  };
}

/** With `outside-limits`: the limit is on the player's account at the casino, and not the table's. */
export const PLAYER_LIMIT = 'player-limit';

/** With `illegal-action`: the operator's staff have blocked the player. */
export const BLOCKED = 'blocked';

/** With `unavailable`: nothing was done, and sending it again will not help until the operator has acted. */
export const WALLET_REFUSES = 'wallet-refuses';

export const STATUS_OF: Readonly<Record<ErrorCode, number>> = {
  'rate-limited': 429,
  unauthorized: 401,
  'session-expired': 401,
  'invalid-input': 400,
  'stale-revision': 409,
  'illegal-action': 422,
  'outside-limits': 422,
  'too-soon': 422,
  'insufficient-funds': 422,
  unavailable: 503,
};

export const ErrorReplySchema: v.GenericSchema<ErrorReply> = v.object({
  error: v.object({
    code: v.picklist(ERROR_CODES),
    message: v.string(),
    reason: v.optional(v.string()),
    sessionLimit: v.optional(v.string()),
    lossLeft: v.optional(amount),
  }),
});
