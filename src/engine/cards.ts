export const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K'] as const;
export const SUITS = ['S', 'H', 'D', 'C'] as const;

export type Rank = (typeof RANKS)[number];
export type Suit = (typeof SUITS)[number];
export type Card = `${Rank}${Suit}`;

/** One deck, in the order that the published shuffle starts from. */
export const DECK: readonly Card[] = SUITS.flatMap((suit) => RANKS.map((rank): Card => `${rank}${suit}`));

export function rankOf(card: Card): Rank {
  return card[0] as Rank;
}

export function suitOf(card: Card): Suit {
  return card[1] as Suit;
}

/** By a rank's character code. Cards come at random, so a processor cannot predict a test of the rank. */
const VALUE_BY_CODE = Uint8Array.from({ length: 128 }, (_, code) =>
  Math.min(RANKS.findIndex((rank) => rank.charCodeAt(0) === code) + 1, 10),
);

export const ACE = 1;
export const TEN = 10;

/** An ace is 1 here: whether it counts 11 depends on the rest of the hand. */
export function valueOf(card: Card): number {
  return VALUE_BY_CODE[card.charCodeAt(0)] ?? 0;
}
