import type { ErrorReply } from '../../protocol/errors.ts';

export const FATAL_ERROR_KINDS = [
  'load',
  'config',
  'address',
  'crash',
  'server',
  'unauthorized',
  'expired',
  'origin',
  'canvas',
  'browser',
] as const;
export type FatalErrorKind = (typeof FATAL_ERROR_KINDS)[number];

/** Something that stops the game. The kind picks the player's message; the details are for the operator. */
export class FatalError extends Error {
  readonly kind: FatalErrorKind;

  constructor(kind: FatalErrorKind, details: readonly string[]) {
    super(details.join('\n'));
    this.kind = kind;
  }
}

/** For a refusal that leaves the player with no table. */
export function fatalErrorFor({ error: { code, message } }: ErrorReply): FatalError {
  if (code === 'session-expired') return new FatalError('expired', []);
  return code === 'unauthorized' ? new FatalError('unauthorized', []) : new FatalError('load', [message]);
}

/** Any other error is a bug or a failed import, so its stack goes to the console. */
export function asFatalError(error: unknown, kind: FatalErrorKind): FatalError {
  if (error instanceof FatalError) return error;
  console.error(error);
  return new FatalError(kind, [messageOf(error)]);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : '';
}
