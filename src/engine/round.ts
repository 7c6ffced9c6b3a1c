import { offerFor, priceOfOffer, type Action } from './actions.ts';
import { valueOf, type Card } from './cards.ts';
import type { Result, RoundEvent } from './events.ts';
import { isBlackjack, isBust, isPair, isSoft, total, type Hand } from './hand.ts';
import { at } from './list.ts';
import { settle } from './payout.ts';
import { refuse, type Refusal } from './refusal.ts';
import { BOXES, dealerDraws, MAX_BET, type Rules } from './rules.ts';
import type { Shoe } from './shoe.ts';

/** The whole truth, hidden card included. A player gets `viewOf(round)` instead. */
export interface Round {
  readonly rules: Rules;
  readonly phase: 'offer' | 'play' | 'settled';
  readonly dealer: readonly Card[];
  readonly hands: readonly Hand[];
  readonly active: number | null;
  /** How many cards have left the shoe. */
  readonly drawn: number;
  /** One for each hand once settled, and none before. */
  readonly results: readonly Result[];
}

export interface Step {
  readonly round: Round;
  readonly events: readonly RoundEvent[];
}

export function deal(rules: Rules, bets: readonly number[], shoe: Shoe): Step | Refusal {
  const fault = faultInBets(bets);
  if (fault !== undefined) return refuse('invalid-input', fault);
  const empty: Round = { rules, phase: 'play', dealer: [], hands: [], active: null, drawn: 0, results: [] };
  return step(empty, shoe, (draft) => open(draft, bets));
}

export function act(round: Round, action: Action, shoe: Shoe): Step | Refusal {
  const { active } = round;
  if (active === null) return refuse('illegal-action', `"${action}" is not allowed: the round is over.`);
  const allowed = allowedActions(round);
  if (!allowed.includes(action)) {
    return refuse('illegal-action', `"${action}" is not allowed now. Allowed: ${allowed.join(', ')}.`);
  }
  return step(round, shoe, (draft) => carryOut(draft, action, active));
}

export function allowedActions({ phase, hands, active, rules }: Round): Action[] {
  if (active === null) return [];
  if (phase === 'offer') {
    const severalOpen = active < hands.length - 1;
    return severalOpen ? ['accept', 'decline', 'accept-all', 'decline-all'] : ['accept', 'decline'];
  }
  const { cards, split } = at(hands, active);
  const actions: Action[] = ['hit', 'stand'];
  if (cards.length === 2 && (!split || rules.doubleAfterSplit)) actions.push('double');
  if (!split && isPair(cards)) actions.push('split');
  return actions;
}

function faultInBets(bets: readonly number[]): string | undefined {
  if (bets.length !== BOXES) return `bets must hold ${BOXES} amounts, with 0 for an empty box.`;
  const box = bets.findIndex((bet) => !(bet >= 0 && bet <= MAX_BET && bet % 2 === 0));
  if (box >= 0) {
    return `The bet on box ${box} is ${at(bets, box)}. It must be an even whole number from 0 to ${MAX_BET}.`;
  }
  return bets.some((bet) => bet > 0) ? undefined : 'There is no bet: at least one box must hold more than 0.';
}

/** The next round while one step builds it. Nothing that it shares with the last round is changed. */
interface Draft {
  readonly round: { -readonly [Field in keyof Round]: Round[Field] } & { hands: Hand[] };
  readonly events: RoundEvent[];
  readonly shoe: Shoe;
}

class ShoeIsEmpty extends Error {}

function step(last: Round, shoe: Shoe, play: (draft: Draft) => void): Step | Refusal {
  const draft: Draft = { round: { ...last, hands: last.hands.slice() }, events: [], shoe };
  try {
    play(draft);
  } catch (error) {
    if (!(error instanceof ShoeIsEmpty)) throw error;
    return refuse('invalid-input', `Too few cards: the round needs more than ${draft.round.drawn}.`);
  }
  return { round: draft.round, events: draft.events };
}

function open(draft: Draft, bets: readonly number[]): void {
  const { round, events } = draft;
  bets.forEach((stake, box) => {
    if (stake === 0) return;
    round.hands.push({ box, cards: [], stake, insurance: 0, split: false, doubled: false, evenMoney: false });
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

function carryOut(draft: Draft, action: Action, hand: number): void {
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
    hands[hand] = { ...offered, evenMoney: true };
    events.push({ type: 'even-money', hand });
  } else {
    const stake = priceOfOffer(offered);
    hands[hand] = { ...offered, insurance: stake };
    events.push({ type: 'insured', hand, stake });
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
  const { hands } = draft.round;
  const single = at(hands, hand);
  hands[hand] = { ...single, stake: single.stake * 2, doubled: true };
  draft.events.push({ type: 'doubled', hand });
  dealToHand(draft, hand);
}

function split(draft: Draft, hand: number): void {
  const { hands } = draft.round;
  const pair = at(hands, hand);
  hands.splice(
    hand,
    1,
    { ...pair, cards: [at(pair.cards, 0)], split: true },
    { ...pair, cards: [at(pair.cards, 1)], split: true, insurance: 0 },
  );
  draft.events.push({ type: 'split', hand });
  dealToHand(draft, hand);
  dealToHand(draft, hand + 1);
}

function finish(draft: Draft): void {
  const { round, events } = draft;
  events.push({ type: 'revealed', card: at(round.dealer, 1) });
  const contested = round.hands.some(({ cards, split }) => !isBust(cards) && !isBlackjack(cards, split));
  while (contested && dealerDraws(round.rules, { total: total(round.dealer), soft: isSoft(round.dealer) }))
    dealToDealer(draft, true);
  round.phase = 'settled';
  round.active = null;
  round.results = round.hands.map((hand) => settle(hand, round.dealer));
  events.push({ type: 'settled', results: round.results });
}

function dealToHand(draft: Draft, hand: number): void {
  const { hands } = draft.round;
  const card = draw(draft);
  const held = at(hands, hand);
  hands[hand] = { ...held, cards: [...held.cards, card] };
  draft.events.push({ type: 'card', hand, card });
}

function dealToDealer(draft: Draft, faceUp: boolean): void {
  const card = draw(draft);
  draft.round.dealer = [...draft.round.dealer, card];
  draft.events.push({ type: 'dealer-card', card: faceUp ? card : null });
}

function draw({ round, shoe }: Draft): Card {
  const card = shoe(round.drawn);
  if (card === undefined) throw new ShoeIsEmpty();
  round.drawn++;
  return card;
}
