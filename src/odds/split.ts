import { at } from '../engine/errors.ts';
import type { Rules } from '../engine/rules.ts';
import { bestOf, type Choice, type Expectation, type Hands, type SinglePlay } from './hands.ts';
import { chanceOf, holdingOf, playsOf, VALUES, type Holding } from './values.ts';

/** The box of a pair that may be split. */
export interface Box {
  readonly hands: number;
  /** Its later hands that are pairs too, and so compete for the room that is left. */
  readonly waitingPairs: number;
}

export const UNSPLIT: Box = { hands: 1, waitingPairs: 0 };

/** What comes of splitting every pair in a box until it holds `mostHands`. */
export interface Splitting extends Expectation {
  readonly mostHands: number;
}

/** What is dealt from the shoe once some more cards of the pair's value have gone. */
interface NewHands {
  readonly hands: Hands;
  /** The two hands of one split, with its stake. */
  readonly both: Expectation;
  /** One of them that draws a pair card, and is not split. */
  readonly pair: Expectation;
}

const NOTHING: Expectation = { gain: 0, raised: 0 };

function plus(a: Expectation, b: Expectation, weight = 1): Expectation {
  return { gain: a.gain + weight * b.gain, raised: a.raised + weight * b.raised };
}

/**
 * What splitting a pair is worth.
 *
 * Each new hand is played as is best for the cards that were seen before the split, whatever the others
 * draw. Their draws then change nothing on average, so all new hands are worth the same, and a split
 * adds two of them and takes one pair away. Only the cards that decide a resplit have to be followed.
 */
export class Split {
  readonly #rules: Rules;
  readonly #pairCard: number;
  /** A new hand before its second card. */
  readonly #single: Holding;
  /** By the second card. */
  readonly #plays: SinglePlay[] = [];
  /** The pair on the table, if it is not split. */
  readonly #kept: Expectation;
  /** By the number of pair cards gone. */
  readonly #newHands: NewHands[];

  constructor(rules: Rules, unsplit: Hands, pairCard: number) {
    this.#rules = rules;
    this.#pairCard = pairCard;
    this.#single = holdingOf([pairCard]);
    this.#kept = this.#bestWith(unsplit, pairCard);
    this.#newHands = [this.#deal(unsplit.seeing(pairCard))];
  }

  /** How a new hand is played once it has hit. */
  get hands(): Hands {
    return this.#after(0).hands;
  }

  /** The pair's own hands, less what the room that they take was worth to the waiting pairs. */
  worth({ hands, waitingPairs }: Box): Splitting {
    const withThis = this.#bestSplitting(hands, waitingPairs + 1, hands + 1);
    const withoutThis = this.#bestSplitting(hands, waitingPairs, hands);
    const { gain, raised } = plus(this.#kept, plus(withThis, withoutThis, -1));
    return { gain, raised, mostHands: withThis.mostHands };
  }

  /** How a new hand is played, unless it is split again. */
  playWith(second: number): SinglePlay {
    return at(this.#plays, second);
  }

  #bestWith(hands: Hands, second: number): Choice<SinglePlay> {
    const plays = playsOf(this.#rules, [this.#pairCard, second], 2).filter((play) => play !== 'split');
    return bestOf(plays.map((play) => hands.evaluate(play, this.#single.with(second))));
  }

  #bestSplitting(hands: number, pairs: number, fewestHands: number): Splitting {
    let best = this.#splitting(hands, pairs, fewestHands);
    for (let held = fewestHands; this.#maySplitAt(held); held++) {
      const further = this.#splitting(hands, pairs, held + 1);
      if (further.gain > best.gain) best = further;
    }
    return best;
  }

  #maySplitAt(handsInBox: number): boolean {
    return playsOf(this.#rules, [this.#pairCard, this.#pairCard], handsInBox).includes('split');
  }

  /** What it adds to split the pairs on the table, and then those that they make. */
  #splitting(hands: number, pairs: number, mostHands: number): Splitting {
    const room = mostHands - hands;
    const splits = Math.min(pairs, room);
    const { gain, raised } = plus(this.#resplits(2 * splits, room - splits, 0), this.#added(0), splits);
    return { gain, raised, mostHands };
  }

  /**
   * What resplits add, while `draws` hands lack their second card and `room` more splits may be made.
   * A card that is not a pair card is counted as any card less a pair card, so that the shoes to be
   * valued differ only in the number of pair cards `gone`.
   */
  #resplits(draws: number, room: number, gone: number): Expectation {
    if (draws === 0 || room === 0) return NOTHING;
    const chance = chanceOf(this.#after(gone).hands.shoe, this.#single, this.#pairCard);
    if (chance === 0) return NOTHING;
    const splitAgain = plus(this.#added(gone + 1), this.#resplits(draws + 1, room - 1, gone + 1));
    const passedOver = this.#resplits(draws - 1, room, gone + 1);
    return plus(this.#resplits(draws - 1, room, gone), plus(splitAgain, passedOver, -1), chance);
  }

  /** What one split adds, when the pair's second card is the last of those `gone`. */
  #added(gone: number): Expectation {
    return plus(this.#after(gone).both, gone === 0 ? this.#kept : this.#after(gone - 1).pair, -1);
  }

  #after(gone: number): NewHands {
    return (this.#newHands[gone] ??= this.#deal(this.#after(gone - 1).hands.ignoring(this.#pairCard)));
  }

  /** The first shoe that is dealt from decides the plays. */
  #deal(hands: Hands): NewHands {
    let both: Expectation = { gain: 0, raised: hands.chanceOfPlay(this.#single) };
    let pair = NOTHING;
    for (const second of VALUES) {
      const chance = chanceOf(hands.shoe, this.#single, second);
      if (chance === 0) continue;
      const play = this.#plays[second];
      const hand = play ? hands.evaluate(play, this.#single.with(second)) : this.#bestWith(hands, second);
      this.#plays[second] = hand.play;
      both = plus(both, hand, 2 * chance);
      if (second === this.#pairCard) pair = hand;
    }
    return { hands, both, pair };
  }
}
