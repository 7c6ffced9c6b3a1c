import { DEFAULT_RULES, rulesKey, type Rules } from '../engine/rules.ts';
import type { Paytables } from '../engine/side-bets.ts';

const sideBets: Paytables = {
  pairs: { suited: 25, coloured: 12, mixed: 6 },
  poker: { suitedTrips: 100, straightFlush: 40, trips: 30, straight: 10, flush: 5 },
};

/** The named games, by how each differs from the classic one. */
export const TITLES = {
  classic: {},
  'side-bets': { sideBets },
  multihand: { boxes: 5, sideBets },
  european: { holeCard: false, doubleOn: '9-11' },
  'single-deck': { decks: 1, boxes: 1, dealerHitsSoft17: true, doubleOn: '10-11', doubleAfterSplit: false },
  'atlantic-city': { decks: 8, splitHands: 4, surrender: true },
  'vegas-strip': { decks: 4, splitHands: 4 },
  'vegas-downtown': { decks: 2, dealerHitsSoft17: true, splitHands: 4 },
} as const satisfies Record<string, Partial<Rules>>;

export type Title = keyof typeof TITLES;
export const TITLE_NAMES = Object.keys(TITLES) as Title[];

/** A title's rules, with any single ones overridden. */
export function rulesOfTitle(title: Title, overrides: Partial<Rules> = {}): Rules {
  return { ...DEFAULT_RULES, ...TITLES[title], ...overrides };
}

/** A record holds no title, so a round's is the one that has exactly its rules. */
export function titleWith(rules: Rules): Title | undefined {
  return TITLE_NAMES.find((title) => rulesKey(rulesOfTitle(title)) === rulesKey(rules));
}
