// What the table would refuse, so that the page can say so before it sends anything.
import type { Table } from '../../config/table.ts';
import { faultInBets } from '../../engine/bets.ts';
import { listSideBets } from '../../engine/side-bets.ts';
import type { OpeningBets } from '../../engine/stakes.ts';
import type { Spot } from './betting.ts';

export function limitsOf({ limits, sideLimits = limits }: Table, kind: Spot['kind']): Table['limits'] {
  return kind === 'main' ? limits : sideLimits;
}

export function spotUnderMin(table: Table, opening: OpeningBets): Spot | undefined {
  return stakedSpots(opening).find(({ kind, stake }) => stake < limitsOf(table, kind).min);
}

export function takesBets(table: Table, opening: OpeningBets): boolean {
  return (
    !faultInBets(table.rules, opening.bets, opening.sideBets) &&
    !spotUnderMin(table, opening) &&
    stakedSpots(opening).every(({ kind, stake }) => stake <= limitsOf(table, kind).max)
  );
}

export function stakedSpots({ bets, sideBets }: OpeningBets): (Spot & { readonly stake: number })[] {
  const main = bets.map((stake, box) => ({ box, kind: 'main' as const, stake }));
  return [...main.filter(({ stake }) => stake > 0), ...listSideBets(sideBets)];
}
