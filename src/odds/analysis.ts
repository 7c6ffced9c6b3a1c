import { at } from '../engine/errors.ts';
import { allowedPlays, blackjackOdds, hasChoice, type Play, type Rules } from '../engine/rules.ts';
import { Dealer } from './dealer.ts';
import {
  addCard,
  chanceOf,
  keyOf,
  scoreOfValues,
  summaryOfValues,
  VALUES,
  without,
  type Unseen,
} from './values.ts';
import type { Score } from '../engine/hand.ts';
import { ACE } from '../engine/cards.ts';

/** Averages, in units of the hand's stake. */
interface Expectation {
  readonly gain: number;
  /** What doubles and splits add to the stake. */
  readonly raised: number;
}

export interface Choice extends Expectation {
  readonly play: Play;
}

/** How much better than a bust a hand is after a draw: if it must stand, and if it may hit again. */
interface DrawValues {
  readonly stand: number;
  readonly best: number;
}

/**
 * What hands are worth against one up card, with best play from there on.
 *
 * A play's worth counts the deals in which the dealer has blackjack as zero, since nobody plays in
 * them. That is all that the peek needs: cards can be drawn as if the hidden one were still in the
 * shoe, and dividing by `chanceOfPlay` gives the worth to a player who has seen the peek fail.
 */
export class Analysis {
  readonly rules: Rules;
  readonly #dealer: Dealer;
  /** By score, then by the cards drawn. */
  readonly #known = Array.from({ length: 2 * 22 }, () => new Map<number, DrawValues>());

  /** Results are kept by `Unseen.key`, so all that it is asked must stem from one `unseenCards`. */
  constructor(rules: Rules, upCard: number) {
    this.rules = rules;
    this.#dealer = new Dealer(rules, upCard);
  }

  chanceOfPlay(unseen: Unseen): number {
    return 1 - this.#dealer.chanceOfBlackjack(unseen);
  }

  /** A box's first two cards before the peek, with any offer declined. */
  opening(cards: readonly number[], unseen: Unseen): Expectation {
    const played = this.chanceOfPlay(unseen);
    if (scoreOfValues(cards).total === 21) {
      const { pays, to } = blackjackOdds(this.rules);
      return { gain: (played * pays) / to, raised: 0 };
    }
    const { gain, raised } = this.best(cards, false, unseen);
    return { gain: gain - (1 - played), raised };
  }

  best(cards: readonly number[], split: boolean, unseen: Unseen): Choice {
    const hand = summaryOfValues(cards, split);
    if (!hasChoice(this.rules, hand)) return this.evaluate('stand', cards, unseen);
    return allowedPlays(this.rules, hand)
      .map((play) => this.evaluate(play, cards, unseen))
      .reduce((best, choice) => (choice.gain > best.gain ? choice : best));
  }

  evaluate(play: Play, cards: readonly number[], unseen: Unseen): Choice {
    const score = scoreOfValues(cards);
    switch (play) {
      case 'hit':
        return { play, gain: this.#draw(score, unseen, 'best'), raised: 0 };
      case 'stand':
        return { play, gain: this.#stand(score, unseen), raised: 0 };
      case 'double':
        return { play, gain: 2 * this.#draw(score, unseen, 'stand'), raised: this.chanceOfPlay(unseen) };
      case 'surrender':
        return { play, gain: -this.chanceOfPlay(unseen) / 2, raised: 0 };
      case 'split':
        return this.#split(at(cards, 0), unseen);
    }
  }

  /** A win in every deal, less 2 for each loss and 1 for each push. */
  #stand({ total }: Score, unseen: Unseen): number {
    return this.chanceOfPlay(unseen) - 2 * this.#dealer.chanceAgainst(total, unseen);
  }

  /** A bust in every deal, put right for each card that does not bust. */
  #draw(score: Score, unseen: Unseen, then: keyof DrawValues): number {
    let gain = -this.chanceOfPlay(unseen);
    for (const value of VALUES) {
      const next = addCard(score, value);
      if (next.total > 21) break;
      const chance = chanceOf(unseen, value);
      if (chance > 0) gain += chance * this.#prospects(next, unseen, value)[then];
    }
    return gain;
  }

  #prospects(score: Score, before: Unseen, drawn: number): DrawValues {
    const known = at(this.#known, 2 * score.total + (score.soft ? 1 : 0));
    let prospects = known.get(before.key + keyOf(drawn));
    if (!prospects) {
      const unseen = without(before, drawn);
      const bust = -this.chanceOfPlay(unseen);
      const stand = this.#stand(score, unseen);
      const best = this.#mayGainByHit(score, unseen, stand)
        ? Math.max(stand, this.#draw(score, unseen, 'best'))
        : stand;
      prospects = { stand: stand - bust, best: best - bust };
      known.set(unseen.key, prospects);
    }
    return prospects;
  }

  /** False where a hit would be worse even if every card that does not bust were sure to win. */
  #mayGainByHit({ total, soft }: Score, unseen: Unseen, stand: number): boolean {
    if (total === 21) return false;
    if (soft || total <= 11) return true;
    let safe = 0;
    for (let value = ACE; total + value <= 21; value++) safe += chanceOf(unseen, value);
    return 2 * safe - this.chanceOfPlay(unseen) > stand;
  }

  /** Each hand is played without regard to what the other draws, so the two are worth the same. */
  #split(pairCard: number, unseen: Unseen): Choice {
    let gain = 0;
    let raised = this.chanceOfPlay(unseen);
    for (const value of VALUES) {
      const chance = chanceOf(unseen, value);
      if (chance === 0) continue;
      const hand = this.best([pairCard, value], true, without(unseen, value));
      gain += 2 * chance * hand.gain;
      raised += 2 * chance * hand.raised;
    }
    return { play: 'split', gain, raised };
  }
}
