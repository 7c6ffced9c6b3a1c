import { sql } from 'kysely';
import { rulesKey, type Rules } from '../../engine/rules.ts';
import { exactReturn } from '../../odds/return.ts';
import { check } from '../../validation/check.ts';
import { RulesSchema } from '../../config/rules.ts';
import { OperatorError } from '../operator-error.ts';
import type { Database } from '../store/schema.ts';
import { finishedRounds, type RoundFilter } from './rounds.ts';

/** One currency in one wallet. Void rounds are only counted. The last three are fractions, or null with no stakes. */
export interface Totals {
  readonly wallet: string;
  readonly currency: string;
  readonly rounds: number;
  readonly voids: number;
  readonly staked: bigint;
  readonly returned: bigint;
  readonly actualRtp: number | null;
  /** With best play, each set of rules weighted by what was staked under it. */
  readonly theoreticalRtp: number | null;
  /** Of `actualRtp`, from the spread of these rounds. */
  readonly standardError: number | null;
}

type Group = Awaited<ReturnType<typeof groupsOf>>[number];

export async function reportTotals(database: Database, filter: RoundFilter): Promise<Totals[]> {
  const byCurrency = new Map<string, [Group, ...Group[]]>();
  for (const group of await groupsOf(database, filter)) {
    const key = JSON.stringify([group.wallet, group.currency]);
    byCurrency.set(key, [group, ...(byCurrency.get(key) ?? [])]);
  }
  const known = new Map<string, number>();
  function rtpOf(rules: Rules): number {
    const rtp = known.get(rulesKey(rules)) ?? exactReturn(rules).rtp;
    known.set(rulesKey(rules), rtp);
    return rtp;
  }
  return [...byCurrency.values()].map((groups) => totalsOf(groups, rtpOf));
}

function totalsOf(groups: [Group, ...Group[]], rtpOf: (rules: Rules) => number): Totals {
  const settled = groups.filter(({ phase }) => phase === 'settled');
  const sum = (of: (group: Group) => number): number =>
    settled.reduce((total, group) => total + of(group), 0);
  const money = (field: 'staked' | 'returned'): bigint =>
    settled.reduce((total, group) => total + BigInt(group[field]), 0n);
  const [staked, returned, rounds] = [money('staked'), money('returned'), sum((group) => group.rounds)];
  const { wallet, currency } = groups[0];
  const voids = groups.find(({ phase }) => phase === 'void')?.rounds ?? 0;
  const counts = { wallet, currency, rounds, voids, staked, returned };
  if (staked === 0n) return { ...counts, actualRtp: null, theoreticalRtp: null, standardError: null };

  const rtp = Number(returned) / Number(staked);
  const spread = sum(
    (group) => group.returnedSquares - 2 * rtp * group.products + rtp ** 2 * group.stakedSquares,
  );
  return {
    ...counts,
    actualRtp: rtp,
    theoreticalRtp: sum((group) => Number(group.staked) * rtpOf(rulesIn(group))) / Number(staked),
    standardError:
      rounds > 1 ? Math.sqrt((Math.max(spread, 0) * rounds) / (rounds - 1)) / Number(staked) : null,
  };
}

function rulesIn({ rules, currency }: Group): Rules {
  const checked = check(RulesSchema, JSON.parse(rules ?? 'null'));
  if ('value' in checked) return checked.value;
  throw new OperatorError(
    `A settled round in ${currency} has rules that this version cannot read: ${String(rules)}`,
  );
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the query is the type
function groupsOf(database: Database, filter: RoundFilter) {
  return finishedRounds(database, filter)
    .select(({ fn }) => [
      'wallet',
      'currency',
      'phase',
      sql<string | null>`case when phase = 'settled' then record ->> 'rules' end`.as('rules'),
      fn.countAll<number>().as('rounds'),
      // As text: a year's stakes in a small unit can pass what a number holds exactly.
      sql<string>`sum(staked)::text`.as('staked'),
      sql<string>`sum(returned)::text`.as('returned'),
      sql<number>`sum(staked::float8 * staked)`.as('stakedSquares'),
      sql<number>`sum(returned::float8 * returned)`.as('returnedSquares'),
      sql<number>`sum(staked::float8 * returned)`.as('products'),
    ])
    .groupBy(['wallet', 'currency', 'phase', 'rules'])
    .orderBy('wallet')
    .orderBy('currency')
    .execute();
}
