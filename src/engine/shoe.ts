import { DECK, type Card } from './cards.ts';

/** The card at a place in drawing order. Asking twice gives the same card, which keeps a step pure. */
export type Shoe = (place: number) => Card | undefined;

/** A supply of uniform unsigned 32-bit numbers. */
export type Random = () => number;

export function listShoe(cards: readonly Card[]): Shoe {
  return (place) => cards[place];
}

export function layOut(decks: number): Card[] {
  return new Array<Card>().concat(...Array.from({ length: decks }, () => DECK));
}

/**
 * A Fisher–Yates shuffle that runs only as far as the cards asked for. The order is the one that
 * shuffling the whole shoe first would give. Swaps are noted and not made, because copying a shoe
 * costs far more than finding the few cards of a round.
 */
export function shuffledShoe(laidOut: readonly Card[], random: Random): Shoe {
  const swappedWith: number[] = [];
  return (place) => {
    if (place >= laidOut.length) return undefined;
    for (let next = swappedWith.length; next <= place; next++) {
      swappedWith.push(next + uniformBelow(laidOut.length - next, random));
    }
    return laidOut[placeBefore(swappedWith, place)];
  };
}

/** Where the card dealt at a place lay at first, found by undoing the swaps from the last. */
function placeBefore(swappedWith: readonly number[], place: number): number {
  let from = swappedWith[place] ?? place;
  for (let earlier = place - 1; earlier >= 0; earlier--) {
    if (swappedWith[earlier] === from) from = earlier;
  }
  return from;
}

/** Skips the numbers past the last whole multiple of `n`, which would favour the low remainders. */
export function uniformBelow(n: number, random: Random): number {
  const limit = Math.floor(2 ** 32 / n) * n;
  for (;;) {
    const value = random();
    // The shifts change nothing, but let the remainder be taken in integers.
    if (value < limit) return (value >>> 0) % (n >>> 0);
  }
}
