import { OUTCOMES, type Outcome } from '../engine/payout.ts';
import type { Round } from '../engine/round.ts';
import { SIDE_BET_KINDS, type SideBetKind } from '../engine/side-bets.ts';
import { stakesOf, totalReturned, totalStaked, type Stake } from '../engine/stakes.ts';

const SUMS = ['staked', 'returned', 'stakedSquared', 'returnedSquared', 'stakedByReturned'] as const;

/** Sums over rounds, for the main game or one side bet. */
type Sums = Record<(typeof SUMS)[number], number>;

/** All are whole numbers, so tallies add up exactly, in any order. */
export interface Tally {
  rounds: number;
  readonly main: Sums;
  readonly sideBets: Readonly<Record<SideBetKind, Sums>>;
  /** How many hands ended each way, in the order of `OUTCOMES`. */
  readonly outcomes: number[];
}

export interface Estimate {
  readonly rtp: number;
  /** Null after a single round, as is the next. */
  readonly standardError: number | null;
  /** Of one round's net result, in opening bets of one box. */
  readonly standardDeviation: number | null;
}

function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key, index: number) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key, index) => [key, valueOf(key, index)])) as Record<Key, Value>;
}

function emptySums(): Sums {
  return { staked: 0, returned: 0, stakedSquared: 0, returnedSquared: 0, stakedByReturned: 0 };
}

export function emptyTally(): Tally {
  return {
    rounds: 0,
    main: emptySums(),
    sideBets: recordOf(SIDE_BET_KINDS, emptySums),
    outcomes: OUTCOMES.map(() => 0),
  };
}

export function addRound(tally: Tally, round: Round): void {
  let stakes = stakesOf(round);
  if (round.sideBets) {
    for (const sideBet of SIDE_BET_KINDS) {
      addStakes(
        tally.sideBets[sideBet],
        stakes.filter(({ kind }) => kind === sideBet),
      );
      stakes = stakes.filter(({ kind }) => kind !== sideBet);
    }
  }
  addStakes(tally.main, stakes);
  tally.rounds++;
  for (const { outcome } of round.results) {
    const kind = OUTCOMES.indexOf(outcome);
    tally.outcomes[kind] = (tally.outcomes[kind] ?? 0) + 1;
  }
}

function addStakes(sums: Sums, stakes: readonly Stake[]): void {
  const staked = totalStaked(stakes);
  const returned = totalReturned(stakes);
  sums.staked += staked;
  sums.returned += returned;
  sums.stakedSquared += staked * staked;
  sums.returnedSquared += returned * returned;
  sums.stakedByReturned += staked * returned;
}

export function mergeTallies(a: Tally, b: Tally): Tally {
  const merge = (one: Sums, other: Sums): Sums => recordOf(SUMS, (sum) => one[sum] + other[sum]);
  return {
    rounds: a.rounds + b.rounds,
    main: merge(a.main, b.main),
    sideBets: recordOf(SIDE_BET_KINDS, (kind) => merge(a.sideBets[kind], b.sideBets[kind])),
    outcomes: a.outcomes.map((hands, kind) => hands + (b.outcomes[kind] ?? 0)),
  };
}

export function outcomesIn({ outcomes }: Tally): Record<Outcome, number> {
  return recordOf(OUTCOMES, (_, kind) => outcomes[kind] ?? 0);
}

/**
 * The return is a ratio of two sums that move together, so its error is that of the mean of
 * `returned - rtp * staked`, over the mean stake (the delta method). The sample is of rounds and not of
 * hands, because the hands of a round share a dealer.
 */
export function estimate(sums: Sums, rounds: number, bet: number): Estimate {
  const rtp = sums.returned / sums.staked;
  if (rounds < 2) return { rtp, standardError: null, standardDeviation: null };
  return {
    rtp,
    standardError: deviation(sums, rounds, rtp) / Math.sqrt(rounds) / (sums.staked / rounds),
    standardDeviation: deviation(sums, rounds, 1) / bet,
  };
}

/** The sample standard deviation of `returned - weight * staked`. */
function deviation(sums: Sums, rounds: number, weight: number): number {
  const sum = sums.returned - weight * sums.staked;
  const squares =
    sums.returnedSquared - 2 * weight * sums.stakedByReturned + weight ** 2 * sums.stakedSquared;
  return Math.sqrt(Math.max(0, squares - sum ** 2 / rounds) / (rounds - 1));
}
