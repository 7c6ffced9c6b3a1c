import { OUTCOMES, type Outcome } from '../engine/payout.ts';
import type { Round } from '../engine/round.ts';
import { stakesOf, totalReturned, totalStaked } from '../engine/stakes.ts';

const SUMS = [
  'rounds',
  'staked',
  'returned',
  'stakedSquared',
  'returnedSquared',
  'stakedByReturned',
] as const;

/** Sums over rounds. All are whole numbers, so tallies add up exactly, in any order. */
export interface Tally extends Record<(typeof SUMS)[number], number> {
  /** How many hands ended each way, in the order of `OUTCOMES`. */
  outcomes: number[];
}

export interface Estimate {
  readonly rtp: number;
  /** Null after a single round, as is the next. */
  readonly standardError: number | null;
  /** Of one round's net result, in opening bets of one box. */
  readonly standardDeviation: number | null;
  readonly outcomes: Readonly<Record<Outcome, number>>;
}

export function emptyTally(): Tally {
  return {
    rounds: 0,
    staked: 0,
    returned: 0,
    stakedSquared: 0,
    returnedSquared: 0,
    stakedByReturned: 0,
    outcomes: OUTCOMES.map(() => 0),
  };
}

export function addRound(tally: Tally, round: Round): void {
  const stakes = stakesOf(round);
  const staked = totalStaked(stakes);
  const returned = totalReturned(stakes);
  tally.rounds++;
  tally.staked += staked;
  tally.returned += returned;
  tally.stakedSquared += staked * staked;
  tally.returnedSquared += returned * returned;
  tally.stakedByReturned += staked * returned;
  for (const { outcome } of round.results) {
    const kind = OUTCOMES.indexOf(outcome);
    tally.outcomes[kind] = (tally.outcomes[kind] ?? 0) + 1;
  }
}

export function mergeTallies(a: Tally, b: Tally): Tally {
  const merged = { ...a, outcomes: a.outcomes.map((hands, kind) => hands + (b.outcomes[kind] ?? 0)) };
  for (const sum of SUMS) merged[sum] += b[sum];
  return merged;
}

/**
 * The return is a ratio of two sums that move together, so its error is that of the mean of
 * `returned - rtp * staked`, over the mean stake (the delta method). The sample is of rounds and not of
 * hands, because the hands of a round share a dealer.
 */
export function estimate(tally: Tally, bet: number): Estimate {
  const { rounds, staked, returned } = tally;
  const rtp = returned / staked;
  const outcomes = Object.fromEntries(
    OUTCOMES.map((outcome, kind) => [outcome, tally.outcomes[kind]]),
  ) as Estimate['outcomes'];
  if (rounds < 2) return { rtp, standardError: null, standardDeviation: null, outcomes };
  return {
    rtp,
    standardError: deviation(tally, rtp) / Math.sqrt(rounds) / (staked / rounds),
    standardDeviation: deviation(tally, 1) / bet,
    outcomes,
  };
}

/** The sample standard deviation of `returned - weight * staked`. */
function deviation(tally: Tally, weight: number): number {
  const sum = tally.returned - weight * tally.staked;
  const squares =
    tally.returnedSquared - 2 * weight * tally.stakedByReturned + weight ** 2 * tally.stakedSquared;
  return Math.sqrt(Math.max(0, squares - sum ** 2 / tally.rounds) / (tally.rounds - 1));
}
