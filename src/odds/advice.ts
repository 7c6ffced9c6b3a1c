import { valueOf } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import { INSURANCE_ODDS, type Action, type Rules } from '../engine/rules.ts';
import { offerFor, priceOfOffer } from '../engine/stakes.ts';
import type { HandView, RoundView } from '../engine/view.ts';
import { Analysis } from './analysis.ts';
import { Dealer } from './dealer.ts';
import type { Box } from './split.ts';
import { holdingOf, shoeWithout } from './values.ts';

export interface Advice {
  /** For an offer, `accept` or `decline`: the next box may call for the other answer. */
  readonly best: Action;
  /** One for each allowed action: the mean net gain of the active hand, or of all with an open offer, in minor units. */
  readonly worth: readonly Worth[];
}

export interface Worth {
  readonly action: Action;
  readonly value: number;
}

/** It is a part of a view, so it cannot hold a hidden card. There must be an action to take. */
export type Position = Pick<RoundView, 'phase' | 'dealer' | 'hands' | 'active' | 'actions'>;

/** What each action gains on one hand. */
type Gains = (action: Action) => number;

export function advise(rules: Rules, position: Position): Advice {
  const exact = exactWorths(rules, position);
  // Adding 0 turns the -0 of a tiny loss into 0, which a formatter would print with a sign.
  const worth = exact.map(({ action, value }) => ({ action, value: Math.round(value) + 0 }));
  return { best: bestAction(exact).action, worth };
}

/** A split ties when the box has room for this pair or a later one. It is listed after the other plays, and wins. */
export function bestAction(worths: readonly Worth[]): Worth {
  return worths
    .filter(({ action }) => !answersAll(action))
    .reduce((best, other) => (other.value >= best.value ? other : best));
}

/** The worths of `Advice`, before they are rounded. */
export function exactWorths(
  rules: Rules,
  { phase, dealer: [upCard], hands, active, actions }: Position,
): Worth[] {
  if (active === null || !upCard) throw new RangeError('There is no action to advise on');
  const dealer = new Dealer(rules, valueOf(upCard));
  const gainsOf = (hand: HandView): Gains => {
    const others = hands.filter((other) => other !== hand).flatMap(({ cards }) => cards);
    const shoe = shoeWithout(rules.decks, [upCard, ...others].map(valueOf));
    const analysis = new Analysis(rules, dealer, shoe);
    const box = boxOf(hand, hands);
    return (action) => gainOn(hand, box, action, analysis);
  };
  const gain = gainsOf(at(hands, active));
  // Every answer to an offer is valued over all the open boxes, so that the four figures can be compared.
  const later = phase === 'offer' ? hands.slice(active + 1).map(gainsOf) : [];
  const laterGain = (gain: Gains, action: Action): number =>
    answersAll(action) ? gain(action) : Math.max(gain('accept'), gain('decline'));
  return actions.map((action) => ({
    action,
    value: later.reduce((sum, gains) => sum + laterGain(gains, action), gain(action)),
  }));
}

function answersAll(action: Action): boolean {
  return action === 'accept-all' || action === 'decline-all';
}

function boxOf(hand: HandView, hands: readonly HandView[]): Box {
  const inBox = hands.filter(({ box }) => box === hand.box);
  const later = inBox.slice(inBox.indexOf(hand) + 1);
  const pairs = later.filter(({ cards }) => valueOf(at(cards, 0)) === valueOf(at(cards, 1)));
  return { hands: inBox.length, waitingPairs: pairs.length };
}

function gainOn(hand: HandView, box: Box, action: Action, analysis: Analysis): number {
  const cards = hand.cards.map(valueOf);
  const { dealer, hands } = analysis;
  switch (action) {
    case 'accept':
    case 'accept-all': {
      if (offerFor(hand) === 'even-money') return hand.stake * dealer.gains['even-money'];
      const blackjack = dealer.chanceOfBlackjack(hands.shoe, holdingOf(cards));
      const insurance = (blackjack * INSURANCE_ODDS.pays) / INSURANCE_ODDS.to - (1 - blackjack);
      return priceOfOffer(hand) * insurance + gainOn(hand, box, 'decline', analysis);
    }
    case 'decline':
    case 'decline-all':
      return hand.stake * analysis.opening(cards).gain;
    default:
      return (hand.stake * analysis.evaluate(action, cards, box).gain) / hands.chanceOfPlay(holdingOf(cards));
  }
}
