import { at } from '../engine/errors.ts';
import type { Rules } from '../engine/rules.ts';
import { bestOf, type Expectation, type Hands, type SinglePlay } from './hands.ts';
import { chanceOf, playsOf, scoreOfValues, VALUES, without, type Unseen } from './values.ts';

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
  readonly unseen: Unseen;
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
  readonly #hands: Hands;
  readonly #pairCard: number;
  /** By the second card. */
  readonly #plays: SinglePlay[] = [];
  /** The pair on the table, if it is not split. */
  readonly #kept: Expectation;
  /** By the number of pair cards gone. */
  readonly #newHands: NewHands[];

  constructor(rules: Rules, hands: Hands, pairCard: number, unseen: Unseen) {
    this.#rules = rules;
    this.#hands = hands;
    this.#pairCard = pairCard;
    this.#kept = this.#bestWith(pairCard, unseen);
    for (const second of VALUES) {
      if (chanceOf(unseen, second) > 0)
        this.#plays[second] = this.#bestWith(second, without(unseen, second)).play;
    }
    this.#newHands = [this.#deal(hands, unseen)];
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

  #bestWith(second: number, unseen: Unseen): Expectation & { readonly play: SinglePlay } {
    const cards = [this.#pairCard, second];
    return bestOf(
      playsOf(this.#rules, cards, 2)
        .filter((play) => play !== 'split')
        .map((play) => ({ play, ...this.#hands.evaluate(play, scoreOfValues(cards), unseen) })),
    );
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
    const chance = chanceOf(this.#after(gone).unseen, this.#pairCard);
    if (chance <= 0) return NOTHING;
    const splitAgain = plus(this.#added(gone + 1), this.#resplits(draws + 1, room - 1, gone + 1));
    const passedOver = this.#resplits(draws - 1, room, gone + 1);
    return plus(this.#resplits(draws - 1, room, gone), plus(splitAgain, passedOver, -1), chance);
  }

  /** What one split adds, when the pair's second card is the last of those `gone`. */
  #added(gone: number): Expectation {
    return plus(this.#after(gone).both, gone === 0 ? this.#kept : this.#after(gone - 1).pair, -1);
  }

  #after(gone: number): NewHands {
    if (gone === this.#newHands.length) {
      const { unseen } = at(this.#newHands, gone - 1);
      // The key leaves the card out, because the player's choices do.
      const fewer = { ...without(unseen, this.#pairCard), key: unseen.key };
      this.#newHands.push(this.#deal(this.#hands.playedAlike(), fewer));
    }
    return at(this.#newHands, gone);
  }

  #deal(hands: Hands, unseen: Unseen): NewHands {
    let both: Expectation = { gain: 0, raised: hands.dealer.chanceOfPlay(unseen) };
    let pair = NOTHING;
    for (const second of VALUES) {
      const chance = chanceOf(unseen, second);
      if (chance <= 0) continue;
      const score = scoreOfValues([this.#pairCard, second]);
      const hand = hands.evaluate(this.playWith(second), score, without(unseen, second));
      both = plus(both, hand, 2 * chance);
      if (second === this.#pairCard) pair = hand;
    }
    return { unseen, both, pair };
  }
}
