import type { Card } from './cards.ts';
import { at } from './errors.ts';
import type { Hand } from './hand.ts';
import type { Outcome, Result } from './payout.ts';
import { allowedActions, type Round } from './round.ts';
import { hasHoleCard, type Action } from './rules.ts';
import type { SideBetResult } from './side-bets.ts';
import { stakesOf, totalReturned, totalStaked } from './stakes.ts';

export const PHASES = ['offer', 'play', 'settled', 'void'] as const;

/** The optional fields are absent where they do not apply. */
export interface HandView {
  readonly box: number;
  readonly cards: readonly Card[];
  readonly stake: number;
  readonly doubled?: true;
  readonly insurance?: number;
  readonly evenMoney?: true;
  /** A blackjack that is offered insurance instead. */
  readonly noEvenMoney?: true;
  readonly surrendered?: true;
  readonly outcome?: Outcome;
  readonly returned?: number;
  readonly insuranceReturned?: number;
}

/** A round as the player may see it. */
export interface RoundView {
  readonly phase: (typeof PHASES)[number];
  readonly dealer: readonly (Card | null)[];
  readonly hands: readonly HandView[];
  readonly active: number | null;
  readonly actions: readonly Action[];
  readonly staked: number;
  readonly sideBets?: readonly SideBetResult[];
  readonly returned?: number;
}

/** Built field by field, so that nothing added to a round later can reach a player by accident. */
export function viewOf(round: Round): RoundView {
  const settled = round.phase === 'settled';
  const hands = round.hands.map(viewOfHand);
  const stakes = stakesOf(round);
  return {
    phase: round.phase,
    dealer: settled ? [...round.dealer] : [at(round.dealer, 0), ...(hasHoleCard(round.rules) ? [null] : [])],
    hands: settled ? hands.map((hand, index) => withResult(hand, at(round.results, index))) : hands,
    active: round.active,
    actions: allowedActions(round),
    staked: totalStaked(stakes),
    ...(round.sideBets && { sideBets: round.sideBets }),
    ...(settled && { returned: totalReturned(stakes) }),
  };
}

function viewOfHand(hand: Hand): HandView {
  const { box, cards, stake, doubled, insurance, evenMoney, noEvenMoney, surrendered } = hand;
  return {
    box,
    cards: [...cards],
    stake,
    ...(doubled && { doubled }),
    ...(insurance > 0 && { insurance }),
    ...(evenMoney && { evenMoney }),
    ...(noEvenMoney && { noEvenMoney }),
    ...(surrendered && { surrendered }),
  };
}

export function withResult(hand: HandView, { outcome, returned, insuranceReturned }: Result): HandView {
  return { ...hand, outcome, returned, ...(hand.insurance !== undefined && { insuranceReturned }) };
}
