import type { Rules } from '../engine/rules.ts';
import { Analysis } from './analysis.ts';
import { Dealer } from './dealer.ts';
import { faultInMainReturn, mayFavourPlayer } from './favour.ts';
import { chanceOf, holdingOf, NO_CARDS, shoeWithout, VALUES } from './values.ts';

/** One way that a round on one box can start. */
export interface Opening {
  readonly upCard: number;
  /** The lower card first. */
  readonly cards: readonly [number, number];
  readonly chance: number;
  /** Shared by all the openings with this up card, and keeps what it has worked out. */
  readonly analysis: Analysis;
}

/** One up card at a time, so that a reader who keeps none lets each analysis be freed early. */
export function* openingsOf(rules: Rules): Generator<Opening> {
  for (const upCard of VALUES) {
    const ofUpCard = chanceOf(shoeWithout(rules.decks, []), NO_CARDS, upCard);
    const shoe = shoeWithout(rules.decks, [upCard]);
    const analysis = new Analysis(rules, new Dealer(rules, upCard), shoe);
    for (const low of VALUES) {
      const ofLow = chanceOf(shoe, NO_CARDS, low);
      for (const high of VALUES.filter((value) => value >= low)) {
        const orders = low === high ? 1 : 2;
        const chance = ofUpCard * orders * ofLow * chanceOf(shoe, holdingOf([low]), high);
        yield { upCard, cards: [low, high], chance, analysis };
      }
    }
  }
}

/** For one box with best play and offers declined. All three are fractions. */
export interface ExactReturn {
  /** All that is returned over all that is staked, doubles and splits included. */
  readonly rtp: number;
  /** The mean loss over the opening bet. */
  readonly houseEdge: number;
  /** In opening bets. */
  readonly averageStake: number;
}

export function exactReturn(rules: Rules): ExactReturn {
  return returnOver(openingsOf(rules));
}

export function returnOver(openings: Iterable<Opening>): ExactReturn {
  let houseEdge = 0;
  let averageStake = 1;
  for (const { analysis, cards, chance } of openings) {
    const { gain, raised } = analysis.opening(cards);
    houseEdge -= chance * gain;
    averageStake += chance * raised;
  }
  return { rtp: 1 - houseEdge / averageStake, houseEdge, averageStake };
}

/** Why no table may have these rules' main game. It takes a moment only where `mayFavourPlayer`. */
export function faultInReturn(rules: Rules): string | undefined {
  return mayFavourPlayer(rules) ? faultInMainReturn(exactReturn(rules).rtp) : undefined;
}
