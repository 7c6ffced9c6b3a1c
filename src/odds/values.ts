// Only a card's value matters to the odds, so in this folder a card is its value.
import { ACE, DECK, TEN, valueOf } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import { hardTotal, scoreFrom, type Score } from '../engine/hand.ts';
import { allowedPlays, hasChoice, type Play, type Rules } from '../engine/rules.ts';

export const VALUES: readonly number[] = [ACE, 2, 3, 4, 5, 6, 7, 8, 9, TEN];

export function addCard(score: Score, value: number): Score {
  return scoreFrom(hardTotal(score) + value, score.soft || value === ACE);
}

export function scoreOfValues(cards: readonly number[]): Score {
  return cards.reduce(addCard, { total: 0, soft: false });
}

/** What the rules let a hand do. One that has no choice can only stand. */
export function playsOf(rules: Rules, cards: readonly number[], handsInBox: number): Play[] {
  const { total } = scoreOfValues(cards);
  const hand = {
    total,
    cardCount: cards.length,
    firstValue: at(cards, 0),
    secondValue: at(cards, 1),
    handsInBox,
  };
  return hasChoice(rules, hand) ? allowedPlays(rules, hand) : ['stand'];
}

/** The cards that the player has not seen: the shoe and the dealer's hidden card. */
export interface Unseen {
  /** Indexed by value. */
  readonly counts: readonly number[];
  readonly size: number;
  /** Names the cards drawn since `unseenCards`, whatever their order. */
  readonly key: number;
}

/**
 * A key has one digit for each value, which counts the cards of that value. A digit has room for a
 * hand of 21 and the other card of its pair, and no more, so that a key stays a small integer.
 */
const PLACES = VALUES.reduce(
  (places, value) => [...places, (places[value] ?? 0) * (Math.floor(21 / value) + 2)],
  [0, 1],
);

/** A set of cards has the sum of its cards' keys. */
export function keyOf(value: number): number {
  return PLACES[value] ?? 0;
}

export function copiesIn(key: number, value: number): number {
  return Math.floor((key % keyOf(value + 1)) / keyOf(value));
}

export function unseenCards(faceUp: readonly number[], decks: number): Unseen {
  const deck = DECK.map(valueOf);
  const counts = [0, ...VALUES.map((value) => decks * copiesOf(value, deck) - copiesOf(value, faceUp))];
  return { counts, size: decks * deck.length - faceUp.length, key: 0 };
}

function copiesOf(value: number, cards: readonly number[]): number {
  return cards.filter((card) => card === value).length;
}

export function without({ counts, size, key }: Unseen, value: number): Unseen {
  const fewer = counts.slice();
  fewer[value] = (counts[value] ?? 0) - 1;
  return { counts: fewer, size: size - 1, key: key + keyOf(value) };
}

export function chanceOf({ counts, size }: Unseen, value: number): number {
  return (counts[value] ?? 0) / size;
}
