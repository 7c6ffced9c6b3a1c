import { ACE } from '../engine/cards.ts';
import type { Play } from '../engine/rules.ts';
import type { Dealer } from './dealer.ts';
import { chanceOf, changed, HOLDINGS, type Cards, type Holding } from './values.ts';

/** Averages, in units of the hand's stake. */
export interface Expectation {
  readonly gain: number;
  /** What doubles and splits add to the stake. */
  readonly raised: number;
}

export interface Choice<Chosen extends Play = Play> extends Expectation {
  readonly play: Chosen;
}

/** A play that leaves a hand as one hand. */
export type SinglePlay = Exclude<Play, 'split'>;

/** The first of the best. */
export function bestOf<Option extends Expectation>(options: readonly Option[]): Option {
  return options.reduce((best, option) => (option.gain > best.gain ? option : best));
}

/**
 * What each hand is worth that can be dealt from one shoe, against one up card.
 *
 * A play's worth counts the deals that a peek ends as zero, since nobody plays in them. That is all
 * that the peek needs: cards can be drawn as if the hidden one were still in the shoe, and dividing
 * by `chanceOfPlay` gives the worth to a player who has seen the peek fail.
 */
export class Hands {
  /** The hand's own cards, and all that the player has not seen. */
  readonly shoe: Cards;
  readonly #dealer: Dealer;
  readonly #plan: Hands | undefined;
  readonly #winOverBust: number;
  /** By holding, how much better than a bust it is: if it stands, and if it may hit. 0 until it is known. */
  readonly #standing = new Float64Array(HOLDINGS);
  readonly #playing = new Float64Array(HOLDINGS);

  /** With a plan, a hand hits wherever it would in the plan's shoe, and not where that is best in this one. */
  constructor(dealer: Dealer, shoe: Cards, plan?: Hands) {
    this.shoe = shoe;
    this.#dealer = dealer;
    this.#plan = plan;
    this.#winOverBust = dealer.gains.win - dealer.gains.bust;
  }

  /** The hands of a player who has seen one more card go. */
  seeing(value: number): Hands {
    return new Hands(this.#dealer, changed(this.shoe, value, -1));
  }

  /** The hands of a player who takes no notice that one more card has gone. */
  ignoring(value: number): Hands {
    return new Hands(this.#dealer, changed(this.shoe, value, -1), this.#plan ?? this);
  }

  chanceOfPlay(hand: Holding): number {
    return this.#dealer.chanceOfPlay(this.shoe, hand);
  }

  evaluate(play: SinglePlay, hand: Holding): Choice<SinglePlay> {
    const played = this.chanceOfPlay(hand);
    const bust = played * this.#dealer.gains.bust;
    switch (play) {
      case 'hit':
        return { play, gain: bust + this.#draw(hand, true), raised: 0 };
      case 'stand':
        return { play, gain: bust + this.#stand(hand), raised: 0 };
      case 'double':
        return { play, gain: 2 * (bust + this.#draw(hand, false)), raised: played };
      case 'surrender':
        return { play, gain: played * this.#dealer.gains.surrender, raised: 0 };
    }
  }

  /** Whether a hand that can only hit or stand should hit. */
  hits(hand: Holding): boolean {
    return this.#play(hand) > this.#stand(hand);
  }

  #stand(hand: Holding): number {
    return (this.#standing[hand.index] ||=
      this.#winOverBust * this.chanceOfPlay(hand) - this.#dealer.lossOnStanding(this.shoe, hand));
  }

  #play(hand: Holding): number {
    return (this.#playing[hand.index] ||= this.#hitOrStand(hand));
  }

  #hitOrStand(hand: Holding): number {
    if (this.#plan) return this.#plan.hits(hand) ? this.#draw(hand, true) : this.#stand(hand);
    const stand = this.#stand(hand);
    return this.#mayGainByHit(hand, stand) ? Math.max(stand, this.#draw(hand, true)) : stand;
  }

  #draw(hand: Holding, mayHitAgain: boolean): number {
    let worth = 0;
    for (let value = ACE; value <= hand.highestDraw; value++) {
      const chance = chanceOf(this.shoe, hand, value);
      if (chance === 0) continue;
      const next = hand.with(value);
      worth += chance * (mayHitAgain ? this.#play(next) : this.#stand(next));
    }
    return worth;
  }

  /** False where a hit would be worse even if every card that does not bust were sure to win. */
  #mayGainByHit(hand: Holding, stand: number): boolean {
    if (hand.total === 21) return false;
    let safe = 0;
    for (let value = ACE; value <= hand.highestDraw; value++) safe += chanceOf(this.shoe, hand, value);
    return safe * this.#winOverBust > stand;
  }
}
