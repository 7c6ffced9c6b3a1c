import type { Rules } from '../engine/rules.ts';
import { openingsOf, type Opening } from './openings.ts';

/** For one box with best play and offers declined. All three are fractions. */
export interface Return {
  /** All that is returned over all that is staked, doubles and splits included. */
  readonly rtp: number;
  /** The mean loss over the opening bet. */
  readonly houseEdge: number;
  /** In opening bets. */
  readonly averageStake: number;
}

export function exactReturn(rules: Rules): Return {
  return returnOver(openingsOf(rules));
}

export function returnOver(openings: Iterable<Opening>): Return {
  let houseEdge = 0;
  let averageStake = 1;
  for (const { analysis, cards, chance, unseen } of openings) {
    const { gain, raised } = analysis.opening(cards, unseen);
    houseEdge -= chance * gain;
    averageStake += chance * raised;
  }
  return { rtp: 1 - houseEdge / averageStake, houseEdge, averageStake };
}
