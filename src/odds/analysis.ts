import { at } from '../engine/errors.ts';
import type { Play, Rules } from '../engine/rules.ts';
import { Dealer } from './dealer.ts';
import { bestOf, gainsOf, Hands, type Expectation, type Gains } from './hands.ts';
import { Split, UNSPLIT, type Box } from './split.ts';
import { playsOf, scoreOfValues, type Unseen } from './values.ts';

export interface Choice extends Expectation {
  readonly play: Play;
}

/**
 * What a box is worth against one up card, with best play from there on. As in `Hands`, a play's worth
 * counts the deals that a peek ends as zero, and all that is asked must stem from one `unseenCards`.
 */
export class Analysis {
  readonly rules: Rules;
  readonly dealer: Dealer;
  readonly #gains: Gains;
  readonly #hands: Hands;
  readonly #splits = new Map<string, Split>();

  constructor(rules: Rules, upCard: number) {
    this.rules = rules;
    this.dealer = new Dealer(rules, upCard);
    this.#gains = gainsOf(rules);
    this.#hands = new Hands(this.dealer, this.#gains);
  }

  /** A box's first two cards before any peek, with any offer declined. */
  opening(cards: readonly number[], unseen: Unseen): Expectation {
    const { blackjack, push, lose } = this.#gains;
    if (scoreOfValues(cards).total === 21) {
      const tied = this.dealer.chanceOfBlackjack(unseen);
      return { gain: tied * push + (1 - tied) * blackjack, raised: 0 };
    }
    const { gain, raised } = this.best(cards, unseen);
    return { gain: gain + (1 - this.dealer.chanceOfPlay(unseen)) * lose, raised };
  }

  best(cards: readonly number[], unseen: Unseen, box = UNSPLIT): Choice {
    return bestOf(
      playsOf(this.rules, cards, box.hands).map((play) => this.evaluate(play, cards, unseen, box)),
    );
  }

  evaluate(play: Play, cards: readonly number[], unseen: Unseen, box: Box = UNSPLIT): Choice {
    const { gain, raised } =
      play === 'split'
        ? this.split(at(cards, 0), unseen).worth(box)
        : this.#hands.evaluate(play, scoreOfValues(cards), unseen);
    return { play, gain, raised };
  }

  split(pairCard: number, unseen: Unseen): Split {
    const key = `${pairCard} ${unseen.key}`;
    const split = this.#splits.get(key) ?? new Split(this.rules, this.#hands, pairCard, unseen);
    this.#splits.set(key, split);
    return split;
  }
}
