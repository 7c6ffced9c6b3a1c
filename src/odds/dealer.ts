// What standing is worth. Nearly all of an analysis is spent here, on about 90,000 different shoes.
import { ACE, TEN } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import type { Score } from '../engine/hand.ts';
import { OUTCOMES, returnOn, type Outcome } from '../engine/payout.ts';
import { dealerDraws, dealerPeeks, DEALER_STANDS_ON, type Rules } from '../engine/rules.ts';
import { addCard, chanceOf, NO_CARDS, VALUES, type Cards, type Holding } from './values.ts';

/** All totals up to this one fare alike. */
const LOW_TOTAL = DEALER_STANDS_ON - 1;
/** From `LOW_TOTAL` to 21. */
const TOTALS = 21 - LOW_TOTAL + 1;
/** Room for the most that any up card needs. */
const MAX_SETS = 512;
const MAX_THREATS = 512;
const SCORES = 2 * 22;

/**
 * A set is cards that the dealer may hold and must draw to. It is a smaller set and one more card.
 * A threat is a card that takes the dealer from one score to a total that beats or ties the player's.
 */
interface Tables {
  /** By set, the smaller ones first: the set before it, its last card, and the copies of that card drawn earlier. */
  readonly before: Uint16Array;
  readonly last: Uint8Array;
  readonly copies: Float64Array;
  readonly scores: Uint8Array;
  /** In how many orders the rules let the dealer draw it. */
  readonly orders: Float64Array;
  /** By the player's total and then by set: the threats that the set has itself taken from the shoe. */
  readonly threatsHeld: Float64Array;
  /** By threat, in order of the player's total. A loss is how much less than a win the player gets. */
  readonly threatScores: Uint8Array;
  readonly threatCards: Uint8Array;
  readonly threatLosses: Float64Array;
}

function emptyTables(): Tables {
  return {
    before: new Uint16Array(MAX_SETS),
    last: new Uint8Array(MAX_SETS),
    copies: new Float64Array(MAX_SETS),
    scores: new Uint8Array(MAX_SETS),
    orders: new Float64Array(MAX_SETS),
    threatsHeld: new Float64Array(TOTALS * MAX_SETS),
    threatScores: new Uint8Array(MAX_THREATS),
    threatCards: new Uint8Array(MAX_THREATS),
    threatLosses: new Float64Array(MAX_THREATS),
  };
}

// The dealer in use is copied into these, because V8 reads a module's constant arrays much faster than an object's.
const IN_USE = emptyTables();
const { before, last, copies, scores, orders, threatsHeld, threatScores, threatCards, threatLosses } = IN_USE;
const left = new Float64Array(TEN + 1);
const threatsLeft = new Float64Array(SCORES);
/** By set, the ways to take one order of it from the shoe last asked about. */
const ways = new Float64Array(MAX_SETS).fill(1);
let loaded: Tables | undefined;

/**
 * The dealer's chances from one up card. Every order of a set of cards is equally likely, so the sets
 * and their orders are counted once, and a shoe then costs one product for each set.
 */
export class Dealer {
  /** The net gain of each outcome on a stake of 1. */
  readonly gains: Readonly<Record<Outcome, number>>;
  /** The second card that would make a blackjack, or 0, of which a shoe holds none. */
  readonly #blackjackCard: number;
  readonly #peeks: boolean;
  readonly #tables = emptyTables();
  /** Where the sets of each size end. */
  readonly #setEnds: number[] = [];
  /** Where the threats to each total start. */
  readonly #threatStarts = [0];

  constructor(rules: Rules, upCard: number) {
    const gains = OUTCOMES.map((outcome) => [outcome, returnOn(rules, 1, outcome) - 1]);
    this.gains = Object.fromEntries(gains) as Dealer['gains'];
    this.#blackjackCard = upCard === ACE || upCard === TEN ? ACE + TEN - upCard : 0;
    this.#peeks = dealerPeeks(rules, upCard);
    const sets = this.#listSets(rules, upCard);
    const byScore = [...new Map(sets.map((set) => [scoreIndex(set), set])).values()];
    for (let total = LOW_TOTAL; total <= 21; total++) this.#listThreats(rules, total, byScore);
  }

  chanceOfBlackjack(shoe: Cards, hand: Cards): number {
    return chanceOf(shoe, hand, this.#blackjackCard);
  }

  /** The chance that no peek ends the round. */
  chanceOfPlay(shoe: Cards, hand: Cards): number {
    return this.#peeks ? 1 - this.chanceOfBlackjack(shoe, hand) : 1;
  }

  /** How much less a hand gains by standing than if it won every deal that is played. */
  lossOnStanding(shoe: Cards, hand: Holding): number {
    if (loaded !== this.#tables) load(this.#tables);
    const row = Math.max(0, hand.total - LOW_TOTAL);
    for (let value = ACE; value <= TEN; value++)
      left[value] = (shoe.counts[value] ?? 0) - (hand.counts[value] ?? 0);
    countThreats(this.#threatStarts[row] ?? 0, this.#threatStarts[row + 1] ?? 0);
    return lossOverSets(this.#setEnds, row * MAX_SETS, shoe.size - hand.size);
  }

  #listSets(rules: Rules, upCard: number): Holding[] {
    const tables = this.#tables;
    const sets = [NO_CARDS.with(upCard)];
    const places = new Map<Holding, number>();
    tables.orders[0] = 1;
    // An array's iterator also visits what is added on the way, which makes this a breadth-first search.
    for (const [from, set] of sets.entries()) {
      this.#setEnds[set.size - 1] = from + 1;
      tables.scores[from] = scoreIndex(set);
      for (let value = ACE; value <= set.highestDraw; value++) {
        const next = set.with(value);
        if (!dealerDraws(rules, next)) continue;
        let place = places.get(next);
        if (place === undefined) {
          place = sets.push(next) - 1;
          places.set(next, place);
          tables.before[place] = from;
          tables.last[place] = value;
          tables.copies[place] = at(set.counts, value) - (value === upCard ? 1 : 0);
        }
        tables.orders[place] = at(tables.orders, place) + at(tables.orders, from);
      }
    }
    return sets;
  }

  #listThreats(rules: Rules, total: number, byScore: readonly Holding[]): void {
    const tables = this.#tables;
    const row = total - LOW_TOTAL;
    const losses = new Float64Array(SCORES * (TEN + 1));
    let threat = at(this.#threatStarts, row);
    for (const set of byScore) {
      for (const value of VALUES) {
        const loss = this.#lossTo(rules, total, set, value);
        if (loss === 0) continue;
        losses[scoreIndex(set) * (TEN + 1) + value] = loss;
        tables.threatScores[threat] = scoreIndex(set);
        tables.threatCards[threat] = value;
        tables.threatLosses[threat++] = loss;
      }
    }
    if (threat > MAX_THREATS) throw new RangeError(`The tables have no room for ${threat} threats`);
    this.#threatStarts.push(threat);
    const sets = at(this.#setEnds, this.#setEnds.length - 1);
    for (let set = 0; set < sets; set++) {
      const start = (tables.scores[set] ?? 0) * (TEN + 1);
      let held = 0;
      for (let card = set; card > 0; card = tables.before[card] ?? 0)
        held += losses[start + (tables.last[card] ?? 0)] ?? 0;
      tables.threatsHeld[row * MAX_SETS + set] = held;
    }
  }

  /** A blackjack beats any total, unless a peek has ended the round. */
  #lossTo(rules: Rules, total: number, set: Holding, value: number): number {
    const { win, push, lose } = this.gains;
    if (set.size === 1 && value === this.#blackjackCard) return this.#peeks ? 0 : win - lose;
    const next = addCard(set, value);
    if (next.total > 21 || next.total < total || dealerDraws(rules, next)) return 0;
    return win - (next.total === total ? push : lose);
  }
}

/** No other set has the score of the up card alone. */
function scoreIndex({ total, soft }: Score): number {
  return 2 * total + (soft ? 1 : 0);
}

function load(tables: Tables): void {
  for (const name of Object.keys(tables) as (keyof Tables)[]) IN_USE[name].set(tables[name]);
  loaded = tables;
}

/** For each score, the threats that are left in the shoe, each weighed by its loss. */
function countThreats(start: number, end: number): void {
  for (let score = 0; score < SCORES; score++) threatsLeft[score] = 0;
  for (let threat = start; threat < end; threat++) {
    const score = threatScores[threat] ?? 0;
    threatsLeft[score] =
      (threatsLeft[score] ?? 0) + (threatLosses[threat] ?? 0) * (left[threatCards[threat] ?? 0] ?? 0);
  }
}

/** The sum over the sets of the chance of drawing the set, and then a threat, times its loss. */
function lossOverSets(setEnds: readonly number[], heldStart: number, cards: number): number {
  let deals = cards;
  let loss = (threatsLeft[scores[0] ?? 0] ?? 0) / deals;
  for (let size = 1; size < setEnds.length && size < cards; size++) {
    deals *= cards - size;
    loss += waysToLose(setEnds[size - 1] ?? 0, setEnds[size] ?? 0, heldStart) / deals;
  }
  return loss;
}

/** For the sets of one size. It is a function of its own because V8 then compiles it far better. */
function waysToLose(start: number, end: number, heldStart: number): number {
  let sum = 0;
  for (let set = start; set < end; set++) {
    const count = (ways[before[set] ?? 0] ?? 0) * ((left[last[set] ?? 0] ?? 0) - (copies[set] ?? 0));
    const threats = (threatsLeft[scores[set] ?? 0] ?? 0) - (threatsHeld[heldStart + set] ?? 0);
    ways[set] = count;
    sum += count * (orders[set] ?? 0) * threats;
  }
  return sum;
}
