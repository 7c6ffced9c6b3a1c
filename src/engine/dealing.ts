// The course of a round: `deal` starts one and `act` moves it on. Both are pure.
import { faultInBets } from './bets.ts';
import { valueOf, type Card } from './cards.ts';
import { at, refuse, type Refusal } from './errors.ts';
import { isBlackjack, scoreOf, total, type Hand } from './hand.ts';
import { settle } from './payout.ts';
import { allowedActions, notAllowed, summaryOf, type Round, type RoundEvent, type Step } from './round.ts';
import {
  contradictionIn,
  dealerDraws,
  dealerPeeks,
  hasChoice,
  hasHoleCard,
  offersEvenMoney,
  offersInsurance,
  type Action,
  type Rules,
} from './rules.ts';
import type { Shoe } from './shoe.ts';
import { listSideBets, settleSideBet, sideBetsField, type SideBet, type SideBets } from './side-bets.ts';
import { offerFor, priceOfOffer } from './stakes.ts';

type Writable<Fields, Changed> = {
  -readonly [Field in Exclude<keyof Fields, keyof Changed>]: Fields[Field];
} & Changed;
type DraftHand = Writable<Hand, { cards: Card[] }>;

/** The next round while one step builds it. It is a copy, so the step may change it freely. */
interface Draft {
  readonly round: Writable<Round, { dealer: Card[]; hands: DraftHand[] }>;
  readonly events: RoundEvent[];
  readonly shoe: Shoe;
}

class ShoeIsEmpty extends Error {}

export function deal(rules: Rules, bets: readonly number[], shoe: Shoe, sideBets?: SideBets): Step | Refusal {
  const contradiction = contradictionIn(rules);
  if (contradiction) return refuse('invalid-input', `The rules contradict each other: ${contradiction}.`);
  const fault = faultInBets(rules, bets, sideBets);
  if (fault !== undefined) return refuse('invalid-input', fault);
  return step(
    { rules, phase: 'play', dealer: [], hands: [], active: null, drawn: 0, results: [], sideBets: undefined },
    shoe,
    (draft) => dealOpeningCards(draft, bets, sideBets ? listSideBets(sideBets) : []),
  );
}

export function act(round: Round, action: Action, shoe: Shoe): Step | Refusal {
  const { active } = round;
  if (active === null) return refuse('illegal-action', `"${action}" is not allowed: the round is over.`);
  const allowed = allowedActions(round);
  if (!allowed.includes(action)) return notAllowed(action, allowed);
  return step(copyRound(round), shoe, (draft) => applyAction(draft, action, active));
}

function step(round: Draft['round'], shoe: Shoe, change: (draft: Draft) => void): Step | Refusal {
  const events: RoundEvent[] = [];
  try {
    change({ round, events, shoe });
  } catch (error) {
    if (!(error instanceof ShoeIsEmpty)) throw error;
    return refuse('invalid-input', `Too few cards: the round needs more than ${round.drawn}.`);
  }
  return { round, events };
}

/** The copies name each field because a spread is several times slower. */
function copyRound(round: Round): Draft['round'] {
  const { rules, phase, dealer, hands, active, drawn, results, sideBets } = round;
  return {
    rules,
    phase,
    dealer: dealer.slice(),
    hands: hands.map(copyHand),
    active,
    drawn,
    results,
    sideBets,
  };
}

function copyHand(hand: Hand): DraftHand {
  const { box, cards, stake, insurance, split, doubled, evenMoney, noEvenMoney, surrendered } = hand;
  return { box, cards: cards.slice(), stake, insurance, split, doubled, evenMoney, noEvenMoney, surrendered };
}

/** It has the fields of a copy, since code that meets one shape of object runs faster. */
function newHand(box: number, stake: number): DraftHand {
  return {
    box,
    cards: [],
    stake,
    insurance: 0,
    split: false,
    doubled: false,
    evenMoney: false,
    noEvenMoney: undefined,
    surrendered: undefined,
  };
}

function dealOpeningCards(draft: Draft, bets: readonly number[], sideBets: readonly SideBet[]): void {
  const { round, events } = draft;
  const { rules, hands } = round;
  bets.forEach((stake, box) => {
    if (stake > 0) hands.push(newHand(box, stake));
  });
  const opened = { type: 'opened', bets: bets.slice() } as const;
  events.push(sideBets.length > 0 ? { ...opened, ...sideBetsField(sideBets, bets.length) } : opened);
  for (let hand = 0; hand < hands.length; hand++) dealToHand(draft, hand);
  dealToDealer(draft, true);
  for (let hand = 0; hand < hands.length; hand++) dealToHand(draft, hand);
  if (hasHoleCard(rules)) dealToDealer(draft, false);
  if (sideBets.length > 0) decideSideBets(draft, sideBets);
  if (offersInsurance(valueOf(at(round.dealer, 0)))) startOffers(draft);
  else startPlay(draft);
}

function decideSideBets({ round, events }: Draft, sideBets: readonly SideBet[]): void {
  round.sideBets = sideBets.map((bet) => {
    const cards = round.hands.find(({ box }) => box === bet.box)?.cards ?? [];
    return settleSideBet(round.rules.sideBets ?? {}, bet, [at(cards, 0), at(cards, 1), at(round.dealer, 0)]);
  });
  events.push({ type: 'side-bets', results: round.sideBets });
}

function applyAction(draft: Draft, action: Action, hand: number): void {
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
    case 'surrender':
      at(hands, hand).surrendered = true;
      draft.events.push({ type: 'surrendered', hand });
      playFrom(draft, hand + 1);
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
      startPlay(draft);
      break;
    case 'decline-all':
      startPlay(draft);
      break;
  }
}

function startOffers(draft: Draft): void {
  const { rules, hands } = draft.round;
  if (!offersEvenMoney(rules)) for (const hand of hands) hand.noEvenMoney = isBlackjack(hand.cards);
  offerFrom(draft, 0);
}

function offerFrom(draft: Draft, hand: number): void {
  const { round, events } = draft;
  if (hand === round.hands.length) {
    startPlay(draft);
    return;
  }
  round.phase = 'offer';
  round.active = hand;
  events.push(
    offersEvenMoney(round.rules) ? { type: 'offer', hand } : { type: 'offer', hand, noEvenMoney: true },
  );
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

function startPlay(draft: Draft): void {
  const { rules, dealer } = draft.round;
  if (dealerPeeks(rules, valueOf(at(dealer, 0)))) {
    const blackjack = isBlackjack(dealer);
    draft.events.push({ type: 'peek', blackjack });
    if (blackjack) {
      finish(draft);
      return;
    }
  }
  playFrom(draft, 0);
}

function playFrom(draft: Draft, first: number): void {
  const { round, events } = draft;
  let hand = first;
  while (hand < round.hands.length && !hasChoice(round.rules, summaryOf(round.hands, hand))) hand++;
  if (hand === round.hands.length) {
    finish(draft);
    return;
  }
  round.phase = 'play';
  round.active = hand;
  events.push({ type: 'turn', hand });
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
  if (hasHoleCard(round.rules)) events.push({ type: 'revealed', card: at(round.dealer, 1) });
  else dealToDealer(draft, true);
  const contested = round.hands.some(isContested);
  while (contested && dealerDraws(round.rules, scoreOf(round.dealer))) dealToDealer(draft, true);
  round.phase = 'settled';
  round.active = null;
  round.results = round.hands.map((hand) => settle(round.rules, hand, round.dealer));
  events.push({ type: 'settled', results: round.results });
}

/** Whether the dealer's further cards can change the hand's result. */
function isContested({ cards, split, surrendered }: Hand): boolean {
  const held = total(cards);
  return !surrendered && (held < 21 || (held === 21 && !isBlackjack(cards, split)));
}

function dealToHand(draft: Draft, hand: number): void {
  const card = draw(draft);
  at(draft.round.hands, hand).cards.push(card);
  draft.events.push({ type: 'card', hand, card });
}

function dealToDealer(draft: Draft, faceUp: boolean): void {
  const card = draw(draft);
  draft.round.dealer.push(card);
  draft.events.push({ type: 'dealer-card', card: faceUp ? card : null });
}

function draw({ round, shoe }: Draft): Card {
  const card = shoe(round.drawn);
  if (card === undefined) throw new ShoeIsEmpty();
  round.drawn++;
  return card;
}
