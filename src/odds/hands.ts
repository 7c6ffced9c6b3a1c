import { ACE } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import type { Score } from '../engine/hand.ts';
import { OUTCOMES, returnOn, type Outcome } from '../engine/payout.ts';
import type { Play, Rules } from '../engine/rules.ts';
import type { Dealer } from './dealer.ts';
import { addCard, chanceOf, keyOf, VALUES, without, type Unseen } from './values.ts';

/** Averages, in units of the hand's stake. */
export interface Expectation {
  readonly gain: number;
  /** What doubles and splits add to the stake. */
  readonly raised: number;
}

/** The first of the best. */
export function bestOf<Option extends Expectation>(options: readonly Option[]): Option {
  return options.reduce((best, option) => (option.gain > best.gain ? option : best));
}

/** A play that leaves a hand as one hand. */
export type SinglePlay = Exclude<Play, 'split'>;

/** The net gain of each outcome on a stake of 1. */
export type Gains = Readonly<Record<Outcome, number>>;

export function gainsOf(rules: Rules): Gains {
  return Object.fromEntries(OUTCOMES.map((outcome) => [outcome, returnOn(rules, 1, outcome) - 1])) as Gains;
}

/** How much better than a bust a hand is after a draw: if it must stand, and if it may hit again. */
interface Prospects {
  readonly stand: number;
  readonly best: number;
  readonly hits: boolean;
}

/**
 * What single hands are worth against one up card.
 *
 * A play's worth counts the deals that a peek ends as zero, since nobody plays in them. That is all
 * that the peek needs: cards can be drawn as if the hidden one were still in the shoe, and dividing
 * by `chanceOfPlay` gives the worth to a player who has seen the peek fail.
 */
export class Hands {
  readonly dealer: Dealer;
  readonly #gains: Gains;
  readonly #plan: Hands | undefined;
  /** By score, then by the cards drawn. */
  readonly #known: Map<number, Prospects>[] = [];

  /** Results are kept by `Unseen.key`, so all that it is asked must stem from one `unseenCards`. */
  constructor(dealer: Dealer, gains: Gains, plan?: Hands) {
    this.dealer = dealer;
    this.#gains = gains;
    this.#plan = plan;
  }

  /** Hands that are dealt from a shoe with fewer cards, but hit and stand where these were found to. */
  playedAlike(): Hands {
    return new Hands(this.dealer, this.#gains, this);
  }

  evaluate(play: SinglePlay, score: Score, unseen: Unseen): Expectation {
    switch (play) {
      case 'hit':
        return { gain: this.#draw(score, unseen, true), raised: 0 };
      case 'stand':
        return { gain: this.#stand(score, unseen), raised: 0 };
      case 'double':
        return { gain: 2 * this.#draw(score, unseen, false), raised: this.dealer.chanceOfPlay(unseen) };
      case 'surrender':
        return { gain: this.#gains.surrender * this.dealer.chanceOfPlay(unseen), raised: 0 };
    }
  }

  /** A win in every deal, put right for each loss and each push. */
  #stand({ total }: Score, unseen: Unseen): number {
    const { win, lose, push } = this.#gains;
    const chances = this.dealer.chancesAgainst(total, unseen);
    return win * this.dealer.chanceOfPlay(unseen) + (lose - win) * chances.lose + (push - win) * chances.push;
  }

  #bust(unseen: Unseen): number {
    return this.#gains.bust * this.dealer.chanceOfPlay(unseen);
  }

  /** A bust in every deal, put right for each card that does not bust. */
  #draw(score: Score, unseen: Unseen, mayHitAgain: boolean): number {
    let gain = this.#bust(unseen);
    for (const value of VALUES) {
      const next = addCard(score, value);
      if (next.total > 21) break;
      const chance = chanceOf(unseen, value);
      if (chance <= 0) continue;
      const prospects = this.#prospects(next, unseen, value);
      gain += chance * (mayHitAgain ? prospects.best : prospects.stand);
    }
    return gain;
  }

  #prospects(score: Score, before: Unseen, drawn: number): Prospects {
    const known = (this.#known[indexOf(score)] ??= new Map<number, Prospects>());
    let prospects = known.get(before.key + keyOf(drawn));
    if (!prospects) {
      const unseen = without(before, drawn);
      const bust = this.#bust(unseen);
      const stand = this.#stand(score, unseen);
      const planned = this.#plan && at(this.#plan.#known, indexOf(score)).get(unseen.key)?.hits;
      const hit =
        (planned ?? this.#mayGainByHit(score, unseen, stand)) ? this.#draw(score, unseen, true) : stand;
      const hits = planned ?? hit > stand;
      prospects = { stand: stand - bust, best: (hits ? hit : stand) - bust, hits };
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
    return this.#bust(unseen) + safe * (this.#gains.win - this.#gains.bust) > stand;
  }
}

function indexOf({ total, soft }: Score): number {
  return 2 * total + (soft ? 1 : 0);
}
