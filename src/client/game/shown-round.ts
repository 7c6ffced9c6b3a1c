import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import { isBlackjack, isBust } from '../../engine/hand.ts';
import type { Outcome } from '../../engine/payout.ts';
import type { RoundEvent } from '../../engine/round.ts';
import { stakesOf, totalReturned, totalStaked, type Stake } from '../../engine/stakes.ts';
import { withResult, type HandView, type RoundView } from '../../engine/view.ts';

/** A round as far as the table has shown it, which lags the dealer's reply while cards are moving. */
export interface ShownRound {
  readonly stage: 'deal' | 'offer' | 'play' | 'dealer' | 'settled';
  readonly dealer: readonly (Card | null)[];
  readonly hands: readonly HandView[];
  readonly active: number | null;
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

export function shownRoundOf({ phase, dealer, hands, active, staked }: RoundView): ShownRound {
  return {
    stage: phase === 'void' ? 'settled' : phase,
    dealer,
    hands,
    active,
    ...(phase === 'void' && { refund: staked }),
    insuranceLost: phase !== 'offer' && insuranceOn(hands).some(({ returned }) => !returned),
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
      };
    case 'card':
      return change(event.hand, (hand) => ({ ...hand, cards: [...hand.cards, event.card] }));
    case 'dealer-card':
      return { ...round, dealer: [...round.dealer, event.card] };
    case 'offer':
      return { ...round, stage: 'offer', active: event.hand };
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

export function insuranceOn(hands: readonly HandView[]): Stake[] {
  return stakesOf({ hands }).filter(({ kind }) => kind === 'insurance');
}

export function returnedIn(round: ShownRound): number {
  return round.refund ?? totalReturned(stakesOf(round));
}

export function faceUp(cards: readonly (Card | null)[]): Card[] {
  return cards.filter((card) => card !== null);
}

export type Side = 'whole' | 'first' | 'second';

/** Whether a hand has its box to itself, or is one of a split pair. */
export function sideOf({ hands }: ShownRound, index: number): Side {
  const { box } = at(hands, index);
  if (hands[index + 1]?.box === box) return 'first';
  return hands[index - 1]?.box === box ? 'second' : 'whole';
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
  const { outcome, evenMoney, cards } = at(round.hands, index);
  return outcome ?? (evenMoney ? 'even-money' : outcomeOfCards(cards, sideOf(round, index) !== 'whole'));
}
