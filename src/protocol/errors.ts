import * as v from 'valibot';
import type { Refusal } from '../engine/refusal.ts';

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
export type ErrorReply = Refusal<ErrorCode>;

export const ErrorReplySchema: v.GenericSchema<ErrorReply> = v.object({
  error: v.object({ code: v.picklist(ERROR_CODES), message: v.string() }),
});
