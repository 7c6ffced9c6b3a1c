export const FAULT_KINDS = ['load', 'config', 'address', 'crash'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** Something that stops the game. The kind picks the player's message; the details are for the operator. */
export class Fault extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, details: readonly string[]) {
    super(details.join('\n'));
    this.kind = kind;
  }
}
