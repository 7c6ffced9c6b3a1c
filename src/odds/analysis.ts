import { at } from '../engine/errors.ts';
import type { Play, Rules } from '../engine/rules.ts';
import type { Dealer } from './dealer.ts';
import { bestOf, Hands, type Choice, type Expectation } from './hands.ts';
import { Split, UNSPLIT, type Box } from './split.ts';
import { holdingOf, playsOf, type Cards } from './values.ts';

/**
 * What a box is worth against one up card, with best play from there on. As in `Hands`, the shoe
 * includes the hand's own cards, and a play's worth counts the deals that a peek ends as zero.
 */
export class Analysis {
  readonly hands: Hands;
  readonly dealer: Dealer;
  readonly #rules: Rules;
  /** By the pair's value. */
  readonly #splits: Split[] = [];

  constructor(rules: Rules, dealer: Dealer, shoe: Cards) {
    this.hands = new Hands(dealer, shoe);
    this.#rules = rules;
    this.dealer = dealer;
  }

  /** A box's first two cards before any peek, with any offer declined. */
  opening(cards: readonly number[]): Expectation {
    const { blackjack, push, lose } = this.dealer.gains;
    const hand = holdingOf(cards);
    if (hand.total === 21) {
      const tied = this.dealer.chanceOfBlackjack(this.hands.shoe, hand);
      return { gain: tied * push + (1 - tied) * blackjack, raised: 0 };
    }
    const { gain, raised } = this.best(cards);
    return { gain: gain + (1 - this.hands.chanceOfPlay(hand)) * lose, raised };
  }

  /** For a box's first two cards. */
  best(cards: readonly number[]): Choice {
    return bestOf(playsOf(this.#rules, cards, UNSPLIT.hands).map((play) => this.evaluate(play, cards)));
  }

  evaluate(play: Play, cards: readonly number[], box: Box = UNSPLIT): Choice {
    if (play !== 'split') return this.hands.evaluate(play, holdingOf(cards));
    const { gain, raised } = this.split(at(cards, 0)).worth(box);
    return { play, gain, raised };
  }

  split(pairCard: number): Split {
    return (this.#splits[pairCard] ??= new Split(this.#rules, this.hands, pairCard));
  }
}
