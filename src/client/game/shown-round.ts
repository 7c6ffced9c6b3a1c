import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import { isBlackjack, isBust } from '../../engine/hand.ts';
import type { Outcome } from '../../engine/payout.ts';
import type { RoundEvent } from '../../engine/round.ts';
import { listSideBets, type SideBet, type SideBetKind, type SideBetResult } from '../../engine/side-bets.ts';
import { stakesOf, totalReturned, totalStaked, type Stake } from '../../engine/stakes.ts';
import { withResult, type HandView, type RoundView } from '../../engine/view.ts';

/** A round as far as the table has shown it, which lags the dealer's reply while cards are moving. */
export interface ShownRound {
  readonly stage: 'deal' | 'offer' | 'play' | 'dealer' | 'settled';
  readonly dealer: readonly (Card | null)[];
  readonly hands: readonly HandView[];
  readonly active: number | null;
  /** They have no results until the deal is over. */
  readonly sideBets?: readonly (SideBet & Partial<SideBetResult>)[];
  readonly insuranceLost: boolean;
  /** What a void round gave back. It has no results. */
  readonly refund?: number;
}

export const NOTHING_DEALT: ShownRound = {
  stage: 'deal',
  dealer: [],
  hands: [],
  active: null,
  insuranceLost: false,
};

export function shownRoundOf({ phase, dealer, hands, active, staked, sideBets }: RoundView): ShownRound {
  // With no hole card, insurance is open until the dealer's second card.
  const decided = phase !== 'offer' && dealer.length > 1;
  return {
    stage: phase === 'void' ? 'settled' : phase,
    dealer,
    hands,
    active,
    // A void round's side bets neither win nor lose.
    ...(sideBets && {
      sideBets: phase === 'void' ? sideBets.map(({ box, kind, stake }) => ({ box, kind, stake })) : sideBets,
    }),
    ...(phase === 'void' && { refund: staked }),
    insuranceLost: decided && insuranceOn(hands).some(({ returned }) => !returned),
  };
}

export function applyEvent(round: ShownRound, event: RoundEvent): ShownRound {
  const change = (index: number, into: (hand: HandView) => HandView | HandView[]): ShownRound => ({
    ...round,
    hands: round.hands.flatMap((hand, place) => (place === index ? into(hand) : hand)),
  });
  switch (event.type) {
    case 'opened':
      return {
        ...NOTHING_DEALT,
        hands: event.bets.flatMap((stake, box) => (stake > 0 ? { box, cards: [], stake } : [])),
        ...(event.sideBets && { sideBets: listSideBets(event.sideBets) }),
      };
    case 'card':
      return change(event.hand, (hand) => ({ ...hand, cards: [...hand.cards, event.card] }));
    case 'dealer-card':
      return withDealerCard(round, event.card);
    case 'side-bets':
      return { ...round, sideBets: event.results };
    case 'offer': {
      const hands = round.hands.map((hand): HandView =>
        event.noEvenMoney && isBlackjack(hand.cards) ? { ...hand, noEvenMoney: true } : hand,
      );
      return { ...round, hands, stage: 'offer', active: event.hand };
    }
    case 'insured':
      return change(event.hand, (hand) => ({ ...hand, insurance: event.stake }));
    case 'even-money':
      return change(event.hand, (hand) => ({ ...hand, evenMoney: true }));
    case 'peek': {
      const insuranceLost = !event.blackjack && insuranceOn(round.hands).length > 0;
      return { ...round, stage: 'dealer', active: null, insuranceLost };
    }
    case 'turn':
      return { ...round, stage: 'play', active: event.hand };
    case 'doubled':
      return change(event.hand, (hand) => ({ ...hand, stake: hand.stake * 2, doubled: true }));
    case 'split':
      return change(event.hand, (hand) => [
        { ...hand, cards: hand.cards.slice(0, 1) },
        { box: hand.box, cards: hand.cards.slice(1), stake: hand.stake },
      ]);
    case 'surrendered':
      return change(event.hand, (hand) => ({ ...hand, surrendered: true }));
    case 'revealed':
      return {
        ...round,
        stage: 'dealer',
        active: null,
        dealer: round.dealer.map((card) => card ?? event.card),
      };
    case 'settled':
      return {
        ...round,
        stage: 'settled',
        hands: round.hands.map((hand, index) => withResult(hand, at(event.results, index))),
      };
  }
}

/** With no hole card, the dealer's second card ends the play and decides the insurance. */
function withDealerCard(round: ShownRound, card: Card | null): ShownRound {
  const dealer = [...round.dealer, card];
  if (dealer.length !== 2 || card === null) return { ...round, dealer };
  const insuranceLost = !isBlackjack(faceUp(dealer)) && insuranceOn(round.hands).length > 0;
  return { ...round, dealer, stage: 'dealer', active: null, insuranceLost };
}

export function insuranceOn(hands: readonly HandView[]): Stake[] {
  return stakesOf({ hands }).filter(({ kind }) => kind === 'insurance');
}

/** Insurance or a side bet. Its `returned` is known as soon as the table has shown what decides it. */
export interface ExtraBet extends Stake {
  readonly kind: SideBetKind | 'insurance';
  readonly outcome?: SideBetResult['outcome'];
}

export function extraBetsOf({ sideBets = [], hands, insuranceLost, refund }: ShownRound): ExtraBet[] {
  const side = sideBets.map(({ stake, returned, ...bet }) => ({ ...bet, amount: stake, returned }));
  const insurance = insuranceOn(hands).map(({ box, amount, returned }): ExtraBet => {
    const decided = insuranceLost ? 0 : returned;
    return { kind: 'insurance', box, amount, returned: refund === undefined ? decided : undefined };
  });
  return [...side, ...insurance];
}

/** What a hand's stake returns, once that is known. A bust and a surrender do not wait for the dealer. */
export function shownReturn({ refund }: ShownRound, hand: HandView): number | undefined {
  if (refund !== undefined) return undefined;
  return hand.returned ?? (hand.surrendered ? hand.stake / 2 : isBust(hand.cards) ? 0 : undefined);
}

export function returnedIn(round: ShownRound): number {
  return round.refund ?? totalReturned(stakesOf(round));
}

export function faceUp(cards: readonly (Card | null)[]): Card[] {
  return cards.filter((card) => card !== null);
}

/** A hand's place among those of its box, in the order of play, and how many they are. */
export function placeInBox({ hands }: ShownRound, index: number): { place: number; of: number } {
  const { box } = at(hands, index);
  return {
    place: index - hands.findIndex((hand) => hand.box === box),
    of: hands.filter((hand) => hand.box === box).length,
  };
}

export type RoundResult = 'won' | 'even' | 'part' | 'lost' | 'void';

/** Only a round that returns more than was staked is a win, however well one box did. */
export function roundResultOf(round: ShownRound): RoundResult {
  if (round.refund !== undefined) return 'void';
  const returned = returnedIn(round);
  const staked = totalStaked(stakesOf(round));
  if (returned > staked) return 'won';
  if (returned === staked) return 'even';
  return returned > 0 ? 'part' : 'lost';
}

/** What anyone can see in the cards themselves. */
export function outcomeOfCards(cards: readonly Card[], split = false): 'blackjack' | 'bust' | undefined {
  if (isBust(cards)) return 'bust';
  return isBlackjack(cards, split) ? 'blackjack' : undefined;
}

/** The dealer's word on a hand, or until then what its cards show. */
export function shownOutcome(round: ShownRound, index: number): Outcome | undefined {
  const { outcome, evenMoney, surrendered, cards } = at(round.hands, index);
  if (outcome) return outcome;
  if (surrendered) return 'surrender';
  return evenMoney ? 'even-money' : outcomeOfCards(cards, placeInBox(round, index).of > 1);
}
