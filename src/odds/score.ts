import { ACE } from './unseen.ts';

/** All that the rules ask of a hand once it is past its first two cards. */
export interface Score {
  readonly total: number;
  readonly soft: boolean;
}

export function plus({ total, soft }: Score, value: number): Score {
  const hard = total - (soft ? 10 : 0) + value;
  const staysSoft = (soft || value === ACE) && hard <= 11;
  return { total: staysSoft ? hard + 10 : hard, soft: staysSoft };
}

export function scoreOf(cards: readonly number[]): Score {
  return cards.reduce(plus, { total: 0, soft: false });
}
