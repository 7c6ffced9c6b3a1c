import type { Action } from '../../engine/rules.ts';
import type { RoundEvent } from '../../engine/round.ts';
import type { RoundView } from '../../engine/view.ts';
import type { FinishedRound } from '../../protocol/history.ts';

/** What this device knew before a round was dealt. */
export interface Seen {
  readonly commitment: string;
  readonly clientSeed: string;
}

/** A round of the history, with what the page has worked out from it. */
export interface PastRound {
  readonly record: FinishedRound;
  readonly seen: Seen | undefined;
  /** Why the round failed its check, in English. */
  readonly fault: string | undefined;
  readonly view: RoundView | undefined;
  readonly events: readonly RoundEvent[];
  readonly choices: readonly { readonly box: number; readonly action: Action }[];
}

export interface PastPage {
  readonly rounds: readonly PastRound[];
  readonly next: string | null;
}
