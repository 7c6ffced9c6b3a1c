// The side bets' exact chances. They are counted and not enumerated, because every page checks its tables with them.
import type { Paytable, SideBetKind, SideBetLine } from '../engine/side-bets.ts';

const RANK_COUNT = 13;
const SUIT_COUNT = 4;
/** From A-2-3 to Q-K-A. */
const STRAIGHTS = 12;

/** How many of the equally likely deals make each line as their best, and how many deals there are. */
export function waysOf(
  kind: SideBetKind,
  decks: number,
): { deals: number; ways: Partial<Record<SideBetLine, number>> } {
  const cards = RANK_COUNT * SUIT_COUNT * decks;
  // Whatever the first card is, the second decides.
  if (kind === 'pairs')
    return { deals: cards - 1, ways: { suited: decks - 1, coloured: decks, mixed: 2 * decks } };
  const suitedTrips = RANK_COUNT * SUIT_COUNT * threeOf(decks);
  const straightFlush = STRAIGHTS * SUIT_COUNT * decks ** 3;
  return {
    deals: threeOf(cards),
    ways: {
      suitedTrips,
      straightFlush,
      trips: RANK_COUNT * threeOf(SUIT_COUNT * decks) - suitedTrips,
      straight: STRAIGHTS * (SUIT_COUNT * decks) ** 3 - straightFlush,
      flush: SUIT_COUNT * threeOf(RANK_COUNT * decks) - straightFlush - suitedTrips,
    },
  };
}

function threeOf(cards: number): number {
  return (cards * (cards - 1) * (cards - 2)) / 6;
}

/** It is 0 for a line that needs more copies of a card than the shoe has. */
export function chanceOfLine(kind: SideBetKind, line: SideBetLine, decks: number): number {
  const { deals, ways } = waysOf(kind, decks);
  return (ways[line] ?? 0) / deals;
}

/** All that is returned over all that is staked. One division, so a bet that breaks even gives exactly 1. */
export function sideBetReturn({ kind, lines }: Paytable, decks: number): number {
  const { deals, ways } = waysOf(kind, decks);
  return lines.reduce((sum, { line, odds }) => sum + (ways[line] ?? 0) * (odds + 1), 0) / deals;
}
