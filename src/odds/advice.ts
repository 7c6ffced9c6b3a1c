import { valueOf } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import { returnOn } from '../engine/payout.ts';
import { INSURANCE_ODDS, type Action, type Rules } from '../engine/rules.ts';
import { offerFor, priceOfOffer } from '../engine/stakes.ts';
import type { HandView, RoundView } from '../engine/view.ts';
import { Analysis } from './analysis.ts';
import type { Box } from './split.ts';
import { unseenCards, type Unseen } from './values.ts';

export interface Advice {
  /** For an offer, `accept` or `decline`: the next box may call for the other answer. */
  readonly best: Action;
  /** One for each allowed action: the mean net gain of the active hand, or of all with an open offer, in minor units. */
  readonly worth: readonly { readonly action: Action; readonly value: number }[];
}

/** It takes a view, so it cannot use a hidden card. There must be an action to take. */
export function advise(rules: Rules, { phase, dealer: [upCard], hands, active, actions }: RoundView): Advice {
  if (active === null || !upCard) throw new RangeError('There is no action to advise on');
  const faceUp = [upCard, ...hands.flatMap(({ cards }) => cards)];
  const unseen = unseenCards(faceUp.map(valueOf), rules.decks);
  const analysis = new Analysis(rules, valueOf(upCard));
  // Every answer to an offer is valued over all the open boxes, so that the four figures can be compared.
  const later = phase === 'offer' ? hands.slice(active + 1) : [];
  const gain = (hand: HandView, action: Action): number =>
    gainOn(hand, action, analysis, unseen, boxOf(hand, hands));
  const laterGain = (hand: HandView, action: Action): number =>
    answersAll(action) ? gain(hand, action) : Math.max(gain(hand, 'accept'), gain(hand, 'decline'));
  const exact = actions.map((action) => ({
    action,
    value: later.reduce((sum, hand) => sum + laterGain(hand, action), gain(at(hands, active), action)),
  }));
  // A split ties when the box has room for this pair or a later one. It is listed after the other plays, and wins.
  const best = exact
    .filter(({ action }) => !answersAll(action))
    .reduce((best, other) => (other.value >= best.value ? other : best));
  // Adding 0 turns the -0 of a tiny loss into 0, which a formatter would print with a sign.
  const worth = exact.map(({ action, value }) => ({ action, value: Math.round(value) + 0 }));
  return { best: best.action, worth };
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

function gainOn(hand: HandView, action: Action, analysis: Analysis, unseen: Unseen, box: Box): number {
  const cards = hand.cards.map(valueOf);
  const { rules, dealer } = analysis;
  switch (action) {
    case 'accept':
    case 'accept-all': {
      if (offerFor(hand) === 'even-money') return returnOn(rules, hand.stake, 'even-money') - hand.stake;
      const blackjack = dealer.chanceOfBlackjack(unseen);
      const insurance = (blackjack * INSURANCE_ODDS.pays) / INSURANCE_ODDS.to - (1 - blackjack);
      return priceOfOffer(hand) * insurance + gainOn(hand, 'decline', analysis, unseen, box);
    }
    case 'decline':
    case 'decline-all':
      return hand.stake * analysis.opening(cards, unseen).gain;
    default:
      return (hand.stake * analysis.evaluate(action, cards, unseen, box).gain) / dealer.chanceOfPlay(unseen);
  }
}
