export interface Rules {
  readonly decks: number;
  readonly dealerHitsSoft17: boolean;
  readonly doubleAfterSplit: boolean;
}

export const DEFAULT_RULES: Rules = { decks: 6, dealerHitsSoft17: false, doubleAfterSplit: true };
export const MIN_DECKS = 2;
export const MAX_DECKS = 8;
export const BOXES = 3;

/** A round returns under 29 opening bets, so up to this every sum is an exact integer. */
export const MAX_BET = 100_000_000_000_000;

export interface Odds {
  readonly pays: number;
  readonly to: number;
}

export const BLACKJACK_ODDS: Odds = { pays: 3, to: 2 };
export const INSURANCE_ODDS: Odds = { pays: 2, to: 1 };
export const EVEN_ODDS: Odds = { pays: 1, to: 1 };
export const DEALER_STANDS_ON = 17;

/** A short name for a set of rules, such as "6 S17 DAS". */
export function rulesKey({ decks, dealerHitsSoft17, doubleAfterSplit }: Rules): string {
  return `${decks} ${dealerHitsSoft17 ? 'H17' : 'S17'} ${doubleAfterSplit ? 'DAS' : 'NDAS'}`;
}
