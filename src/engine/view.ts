import type { Card } from './cards.ts';
import { at } from './errors.ts';
import type { Hand } from './hand.ts';
import type { Outcome, Result } from './payout.ts';
import { allowedActions, type Round } from './round.ts';
import type { Action } from './rules.ts';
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
  readonly returned?: number;
}

/** Built field by field, so that nothing added to a round later can reach a player by accident. */
export function viewOf(round: Round): RoundView {
  const settled = round.phase === 'settled';
  const hands = round.hands.map(viewOfHand);
  const stakes = stakesOf(round);
  return {
    phase: round.phase,
    dealer: settled ? [...round.dealer] : [at(round.dealer, 0), null],
    hands: settled ? hands.map((hand, index) => withResult(hand, at(round.results, index))) : hands,
    active: round.active,
    actions: allowedActions(round),
    staked: totalStaked(stakes),
    ...(settled && { returned: totalReturned(stakes) }),
  };
}

function viewOfHand({ box, cards, stake, doubled, insurance, evenMoney }: Hand): HandView {
  return {
    box,
    cards: [...cards],
    stake,
    ...(doubled && { doubled }),
    ...(insurance > 0 && { insurance }),
    ...(evenMoney && { evenMoney }),
  };
}

export function withResult(hand: HandView, { outcome, returned, insuranceReturned }: Result): HandView {
  return { ...hand, outcome, returned, ...(hand.insurance !== undefined && { insuranceReturned }) };
}
