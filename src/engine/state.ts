import type { Card } from './cards.ts';
import type { Result, RoundEvent } from './events.ts';
import type { Hand } from './hand.ts';
import type { Rules } from './rules.ts';

/** The whole truth, hidden card included. A player gets `viewOf(round)` instead. */
export interface Round {
  readonly rules: Rules;
  readonly phase: 'offer' | 'play' | 'settled';
  readonly dealer: readonly Card[];
  readonly hands: readonly Hand[];
  readonly active: number | null;
  /** How many cards have left the shoe. */
  readonly drawn: number;
  /** One for each hand once settled, and none before. */
  readonly results: readonly Result[];
}

export interface Step {
  readonly round: Round;
  readonly events: readonly RoundEvent[];
}
