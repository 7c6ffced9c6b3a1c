/** Each has a sentence under `history.cause`. All but the last two are the faults that `verify` names. */
export const CAUSES = [
  'no-proof',
  'commitment',
  'client-seed',
  'secret',
  'cards',
  'payout',
  'sent',
  'refund',
  'history',
] as const;

/** Why a round failed its check. */
export interface Failure {
  /** A round that an earlier release checked has none. */
  readonly cause?: (typeof CAUSES)[number] | undefined;
  /** The particulars, in English, for support. */
  readonly message: string;
}
