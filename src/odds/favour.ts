import type { Rules } from '../engine/rules.ts';

/**
 * False where the main game is sure to return less than 100%, so that `faultInReturn` need not be loaded.
 * A test shows that two decks keep a house edge under the most generous rules.
 */
export function mayFavourPlayer(rules: Rules): boolean {
  return rules.decks === 1;
}
