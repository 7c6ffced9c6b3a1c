// Only a card's value matters to the odds, so in this folder a card is its value.
import { ACE, DECK, TEN, valueOf } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import { hardTotal, scoreFrom, type Score } from '../engine/hand.ts';
import { allowedPlays, hasChoice, type Play, type Rules } from '../engine/rules.ts';

export const VALUES: readonly number[] = [ACE, 2, 3, 4, 5, 6, 7, 8, 9, TEN];

/** Cards in no order. */
export interface Cards {
  /** Indexed by value. */
  readonly counts: readonly number[];
  readonly size: number;
}

/** A full shoe, less some cards. */
export function shoeWithout(decks: number, cards: readonly number[]): Cards {
  const counts = [0, ...VALUES.map(() => 0)];
  for (const value of DECK.map(valueOf)) counts[value] = at(counts, value) + decks;
  return cards.reduce<Cards>((shoe, value) => changed(shoe, value, -1), {
    counts,
    size: decks * DECK.length,
  });
}

/** With more cards of one value, or fewer. */
export function changed({ counts, size }: Cards, value: number, by: number): Cards {
  const next = counts.slice();
  next[value] = at(counts, value) + by;
  return { counts: next, size: size + by };
}

/** The chance of a value, once a hand has been dealt from the shoe. */
export function chanceOf(shoe: Cards, hand: Cards, value: number): number {
  const left = (shoe.counts[value] ?? 0) - (hand.counts[value] ?? 0);
  return left > 0 ? left / (shoe.size - hand.size) : 0;
}

export function addCard(score: Score, value: number): Score {
  return scoreFrom(hardTotal(score) + value, score.soft || value === ACE);
}

/** A key has one digit for each value, with room for as many cards as a hand can hold. */
const PLACES = VALUES.reduce(
  (places, value) => [...places, at(places, value) * (Math.floor(21 / value) + 1)],
  [0, 1],
);

/** A hand has the sum of its cards' keys. */
export function keyOf(value: number): number {
  return PLACES[value] ?? 0;
}

/** How many holdings there are, from no cards to 21 aces. */
export const HOLDINGS = 3083;

const holdingsByKey = new Map<number, Holding>();

/** The cards of a hand that is not bust. There is one object for each, so results can be kept by `index`. */
class Holding implements Cards, Score {
  readonly index = holdingsByKey.size;
  readonly key: number;
  readonly counts: readonly number[];
  readonly size: number;
  readonly total: number;
  readonly soft: boolean;
  /** No higher card can be drawn without a bust. */
  readonly highestDraw: number;
  readonly #next: (Holding | undefined)[] = new Array<undefined>(TEN + 1);

  constructor(key: number, { counts, size }: Cards, score: Score) {
    this.key = key;
    this.counts = counts;
    this.size = size;
    this.total = score.total;
    this.soft = score.soft;
    this.highestDraw = Math.min(TEN, 21 - hardTotal(score));
    holdingsByKey.set(key, this);
  }

  with(value: number): Holding {
    return this.#next[value] ?? this.#link(value);
  }

  #link(value: number): Holding {
    if (value > this.highestDraw) throw new RangeError(`${value} would bust a total of ${this.total}`);
    const key = this.key + keyOf(value);
    const next = holdingsByKey.get(key) ?? new Holding(key, changed(this, value, 1), addCard(this, value));
    this.#next[value] = next;
    return next;
  }
}

export type { Holding };

export const NO_CARDS = new Holding(0, shoeWithout(0, []), scoreFrom(0, false));

export function holdingOf(cards: readonly number[]): Holding {
  return cards.reduce((holding, value) => holding.with(value), NO_CARDS);
}

/** What the rules let a hand do. One that has no choice can only stand. */
export function playsOf(rules: Rules, cards: readonly number[], handsInBox: number): Play[] {
  const { total } = holdingOf(cards);
  const hand = {
    total,
    cardCount: cards.length,
    firstValue: at(cards, 0),
    secondValue: at(cards, 1),
    handsInBox,
  };
  return hasChoice(rules, hand) ? allowedPlays(rules, hand) : ['stand'];
}
