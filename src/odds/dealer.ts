import { ACE, TEN } from '../engine/cards.ts';
import type { Score } from '../engine/hand.ts';
import { dealerDraws, dealerPeeks, type Rules } from '../engine/rules.ts';
import { addCard, chanceOf, copiesIn, keyOf, scoreOfValues, VALUES, type Unseen } from './values.ts';

/** A set of cards that the dealer may draw to the up card. */
interface Drawn extends Score {
  readonly index: number;
  /** The index of this set less its `last` card. */
  readonly before: number;
  readonly last: number;
  /** How many cards came before the last, and how many of those have its value. */
  readonly earlier: number;
  readonly copies: number;
  /** In how many orders the rules let the dealer draw these cards. */
  orders: number;
}

/**
 * The dealer's chances from one up card. Every order of a set of cards is equally likely, so the sets
 * and their orders are counted once, and a shoe then costs one product for each set.
 */
export class Dealer {
  /** The second card that would make a blackjack, or 0, of which a shoe holds none. */
  readonly #blackjackCard: number;
  readonly #peeks: boolean;
  /** The smaller sets first. */
  readonly #drawing: readonly Drawn[];
  /** The higher totals first. */
  readonly #standing: readonly Drawn[];
  /** By index, the chance of any one order of a set, from the shoe last asked about. */
  readonly #chances: Float64Array;

  constructor(rules: Rules, upCard: number) {
    const sets = setsDrawn(rules, upCard);
    this.#blackjackCard = upCard === ACE || upCard === TEN ? ACE + TEN - upCard : 0;
    this.#peeks = dealerPeeks(rules, upCard);
    this.#drawing = sets.filter((set) => dealerDraws(rules, set));
    this.#standing = sets.filter((set) => !dealerDraws(rules, set)).sort((a, b) => b.total - a.total);
    this.#chances = new Float64Array(sets.length + 1).fill(1);
  }

  chanceOfBlackjack(unseen: Unseen): number {
    return chanceOf(unseen, this.#blackjackCard);
  }

  /** The chance that no peek ends the round. */
  chanceOfPlay(unseen: Unseen): number {
    return this.#peeks ? 1 - this.chanceOfBlackjack(unseen) : 1;
  }

  /** The chances that a hand is played and then beaten, or tied. A blackjack that no peek found beats any total. */
  chancesAgainst(total: number, unseen: Unseen): { lose: number; push: number } {
    for (const set of this.#drawing) this.#chances[set.index] = this.#chanceOfOneOrder(set, unseen);
    let lose = this.#peeks ? 0 : this.chanceOfBlackjack(unseen);
    let push = 0;
    for (const set of this.#standing) {
      if (set.total < total) break;
      const chance = set.orders * this.#chanceOfOneOrder(set, unseen);
      if (set.total === total) push += chance;
      else lose += chance;
    }
    return { lose, push };
  }

  #chanceOfOneOrder({ before, last, earlier, copies }: Drawn, { counts, size }: Unseen): number {
    return (this.#chances[before] ?? 0) * (((counts[last] ?? 0) - copies) / Math.max(1, size - earlier));
  }
}

/** Every set short of a bust or a blackjack, the smaller ones first. Index 0 stands for no cards. */
function setsDrawn(rules: Rules, upCard: number): Drawn[] {
  const { total, soft } = scoreOfValues([upCard]);
  const none: Drawn = { total, soft, index: 0, before: 0, last: 0, earlier: -1, copies: 0, orders: 1 };
  const sets = new Map([[0, none]]);
  // A map's iterator also visits what is added on the way, which makes this a breadth-first search.
  for (const [key, from] of sets) {
    if (!dealerDraws(rules, from)) continue;
    for (const last of VALUES) {
      const { total, soft } = addCard(from, last);
      if (total > 21 || (total === 21 && from === none)) continue;
      const known = sets.get(key + keyOf(last));
      if (known) {
        known.orders += from.orders;
        continue;
      }
      sets.set(key + keyOf(last), {
        total,
        soft,
        index: sets.size,
        before: from.index,
        last,
        earlier: from.earlier + 1,
        copies: copiesIn(key, last),
        orders: from.orders,
      });
    }
  }
  return [...sets.values()].slice(1);
}
