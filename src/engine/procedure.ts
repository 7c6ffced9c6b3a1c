import { offerFor, priceOfOffer, type Action } from './actions.ts';
import { valueOf } from './cards.ts';
import { dealToDealer, dealToHand, newHand, type Draft } from './draft.ts';
import { isBlackjack, isBust, isSoft, total, type Hand } from './hand.ts';
import { at } from './list.ts';
import { settle } from './payout.ts';
import { DEALER_STANDS_ON } from './rules.ts';
import type { Round } from './state.ts';

export function open(draft: Draft, bets: readonly number[]): void {
  const { round, events } = draft;
  bets.forEach((stake, box) => {
    if (stake > 0) round.hands.push(newHand(box, stake));
  });
  events.push({ type: 'opened', bets: bets.slice() });
  for (const faceUp of [true, false]) {
    for (let hand = 0; hand < round.hands.length; hand++) dealToHand(draft, hand);
    dealToDealer(draft, faceUp);
  }
  const upCard = valueOf(at(round.dealer, 0));
  if (upCard === 1) offerFrom(draft, 0);
  else if (upCard === 10) peek(draft);
  else playFrom(draft, 0);
}

export function carryOut(draft: Draft, action: Action, hand: number): void {
  const { hands } = draft.round;
  switch (action) {
    case 'hit':
      dealToHand(draft, hand);
      playFrom(draft, hand);
      break;
    case 'stand':
      playFrom(draft, hand + 1);
      break;
    case 'double':
      double(draft, hand);
      playFrom(draft, hand + 1);
      break;
    case 'split':
      split(draft, hand);
      playFrom(draft, hand);
      break;
    case 'accept':
      accept(draft, hand);
      offerFrom(draft, hand + 1);
      break;
    case 'decline':
      offerFrom(draft, hand + 1);
      break;
    case 'accept-all':
      for (let open = hand; open < hands.length; open++) accept(draft, open);
      peek(draft);
      break;
    case 'decline-all':
      peek(draft);
      break;
  }
}

function offerFrom(draft: Draft, hand: number): void {
  const { round, events } = draft;
  if (hand === round.hands.length) {
    peek(draft);
    return;
  }
  round.phase = 'offer';
  round.active = hand;
  events.push({ type: 'offer', hand });
}

function accept({ round: { hands }, events }: Draft, hand: number): void {
  const offered = at(hands, hand);
  if (offerFor(offered) === 'even-money') {
    offered.evenMoney = true;
    events.push({ type: 'even-money', hand });
  } else {
    offered.insurance = priceOfOffer(offered);
    events.push({ type: 'insured', hand, stake: offered.insurance });
  }
}

function peek(draft: Draft): void {
  const blackjack = isBlackjack(draft.round.dealer);
  draft.events.push({ type: 'peek', blackjack });
  if (blackjack) finish(draft);
  else playFrom(draft, 0);
}

function playFrom(draft: Draft, first: number): void {
  const { round, events } = draft;
  const hand = round.hands.findIndex((candidate, index) => index >= first && hasChoice(candidate));
  if (hand < 0) {
    finish(draft);
    return;
  }
  round.phase = 'play';
  round.active = hand;
  events.push({ type: 'turn', hand });
}

function hasChoice({ cards, split }: Hand): boolean {
  const splitAce = split && valueOf(at(cards, 0)) === 1;
  return !splitAce && total(cards) < 21;
}

function double(draft: Draft, hand: number): void {
  const held = at(draft.round.hands, hand);
  held.stake *= 2;
  held.doubled = true;
  draft.events.push({ type: 'doubled', hand });
  dealToHand(draft, hand);
}

function split(draft: Draft, hand: number): void {
  const { hands } = draft.round;
  const first = at(hands, hand);
  const second = newHand(first.box, first.stake);
  second.cards = first.cards.splice(1);
  first.split = second.split = true;
  hands.splice(hand + 1, 0, second);
  draft.events.push({ type: 'split', hand });
  dealToHand(draft, hand);
  dealToHand(draft, hand + 1);
}

function finish(draft: Draft): void {
  const { round, events } = draft;
  events.push({ type: 'revealed', card: at(round.dealer, 1) });
  const contested = round.hands.some(({ cards, split }) => !isBust(cards) && !isBlackjack(cards, split));
  while (contested && dealerDraws(round)) dealToDealer(draft, true);
  round.phase = 'settled';
  round.active = null;
  round.results = round.hands.map((hand) => settle(hand, round.dealer));
  events.push({ type: 'settled', results: round.results });
}

function dealerDraws({ dealer, rules }: Round): boolean {
  const count = total(dealer);
  return count < DEALER_STANDS_ON || (count === DEALER_STANDS_ON && rules.dealerHitsSoft17 && isSoft(dealer));
}
