// What the page makes of the player's time and loss limits. Whoever deals enforces them.
import { smallestBet } from '../../config/currency.ts';
import type { Table } from '../../config/table.ts';
import {
  limitReached,
  lossLeft,
  type ChosenLimits,
  type SessionLimits,
} from '../../protocol/session-limits.ts';

export type LimitKind = 'time' | 'loss';

/** The limits in force, as far as the table has shown the rounds. Times are on this device's clock. */
export interface ShownLimits extends ChosenLimits {
  readonly lost: number;
  readonly beganAt: number;
  readonly endsAt: number;
  readonly lapsesAt: number;
}

/** A limit is near for its last fifth. */
const NEAR_SHARE = 0.2;
const LONGEST_WARNING_MS = 10 * 60_000;

export function shownLimits(limits: SessionLimits | undefined, now: number): ShownLimits | null {
  if (!limits) return null;
  const { minutes, loss, lost, playedMs, lapsesInMs } = limits;
  const beganAt = now - playedMs;
  return { minutes, loss, lost, beganAt, endsAt: beganAt + minutes * 60_000, lapsesAt: now + lapsesInMs };
}

/** `table` is missing while the one on show is not where the next bet is made. */
export function stopByLimits(
  limits: ShownLimits | null,
  table: Table | undefined,
  now: number,
): LimitKind | 'unset' | null {
  if (!limits) return table?.jurisdiction.sessionLimits ? 'unset' : null;
  // The chips may be unable to make the minimum bet exactly.
  const leastBet = table ? smallestBet(table.chips, table.limits.min) : 1;
  return limitReached({ ...limits, playedMs: now - limits.beganAt }, leastBet) ?? null;
}

/** The loss limit is also near when one more round like the last could reach it. */
export function nearLimits(limits: ShownLimits, lastStaked: number, now: number): LimitKind[] {
  const near = {
    time: now >= warningAt(limits),
    loss: limits.lost > 0 && lossLeft(limits) <= Math.max(limits.loss * NEAR_SHARE, lastStaked),
  };
  return (['time', 'loss'] as const).filter((kind) => near[kind]);
}

/** When time alone brings a warning, the stop, and the end of the limits. */
export function deadlinesOf(limits: ShownLimits | null): number[] {
  return limits ? [warningAt(limits), limits.endsAt, limits.lapsesAt] : [];
}

function warningAt({ beganAt, endsAt }: ShownLimits): number {
  return endsAt - Math.min((endsAt - beganAt) * NEAR_SHARE, LONGEST_WARNING_MS);
}
