import type { ErrorReply } from '../../protocol/errors.ts';

export const FAULT_KINDS = [
  'load',
  'config',
  'address',
  'crash',
  'server',
  'unauthorized',
  'expired',
  'origin',
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** Something that stops the game. The kind picks the player's message; the details are for the operator. */
export class Fault extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, details: readonly string[]) {
    super(details.join('\n'));
    this.kind = kind;
  }
}

/** For a refusal that leaves the player with no table. */
export function faultFor({ error: { code, message } }: ErrorReply): Fault {
  if (code === 'session-expired') return new Fault('expired', []);
  return code === 'unauthorized' ? new Fault('unauthorized', []) : new Fault('load', [message]);
}
