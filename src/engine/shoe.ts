import { DECK, type Card } from './cards.ts';
import { at } from './list.ts';

/** The card at a place in drawing order. Asking twice gives the same card, which keeps a step pure. */
export type Shoe = (place: number) => Card | undefined;

/** A supply of uniform unsigned 32-bit numbers. */
export type Random = () => number;

export function listShoe(cards: readonly Card[]): Shoe {
  return (place) => cards[place];
}

export function layOut(decks: number): Card[] {
  return Array.from({ length: decks }, () => DECK).flat();
}

/**
 * A Fisher–Yates shuffle that runs only as far as the cards asked for. The order is the one that
 * shuffling the whole shoe first would give.
 */
export function shuffledShoe(laidOut: readonly Card[], random: Random): Shoe {
  const cards = laidOut.slice();
  let fixed = 0;
  return (place) => {
    for (; fixed <= place && fixed < cards.length; fixed++) {
      const other = fixed + uniformBelow(cards.length - fixed, random);
      const card = at(cards, other);
      cards[other] = at(cards, fixed);
      cards[fixed] = card;
    }
    return cards[place];
  };
}

/** Skips the numbers past the last whole multiple of `n`, which would favour the low remainders. */
function uniformBelow(n: number, random: Random): number {
  const limit = Math.floor(2 ** 32 / n) * n;
  for (;;) {
    const value = random();
    if (value < limit) return value % n;
  }
}
