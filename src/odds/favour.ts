import type { Rules } from '../engine/rules.ts';

/**
 * False where the main game is sure to return less than 100%, so that `faultInReturn` need not be loaded.
 * A test shows that two decks keep a house edge under the most generous rules.
 */
export function mayFavourPlayer(rules: Rules): boolean {
  return rules.decks === 1;
}

export function faultInMainReturn(rtp: number): string | undefined {
  if (rtp < 1) return undefined;
  return `make the main game return ${(rtp * 100).toFixed(2)}%, and a bet must return less than 100%. Add a deck, or give the player less, as dealerHitsSoft17 and doubleOn can`;
}
