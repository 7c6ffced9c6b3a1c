import type { Action } from './actions.ts';
import type { Card } from './cards.ts';
import type { Outcome, Result } from './events.ts';
import type { Hand } from './hand.ts';
import { BOXES } from './rules.ts';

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

export function viewOfHand({ box, cards, stake, doubled, insurance, evenMoney }: Hand): HandView {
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

export function openingBets(hands: readonly HandView[]): number[] {
  return Array.from({ length: BOXES }, (_, box) => {
    const hand = hands.find((candidate) => candidate.box === box);
    return hand ? hand.stake / (hand.doubled ? 2 : 1) : 0;
  });
}

export function totalStaked(hands: readonly Pick<HandView, 'stake' | 'insurance'>[]): number {
  return hands.reduce((sum, { stake, insurance = 0 }) => sum + stake + insurance, 0);
}

export function totalReturned(results: readonly Result[]): number {
  return results.reduce((sum, { returned, insuranceReturned }) => sum + returned + insuranceReturned, 0);
}
