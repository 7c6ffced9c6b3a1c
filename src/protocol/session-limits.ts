// The time and loss limits that a player sets before playing. Fun mode and the server both decide here.
import * as v from 'valibot';
import type { Table } from '../config/table.ts';
import { refuse } from '../engine/errors.ts';
import { amount, lenientObject, wholeNumber } from '../validation/check.ts';
import { PLAYER_LIMIT, type ErrorReply } from './errors.ts';

export const MAX_LIMIT_MINUTES = 1440;
export const DEFAULT_BREAK_MINUTES = 60;
const MINUTE_MS = 60_000;

const chosen = { minutes: wholeNumber(1, MAX_LIMIT_MINUTES), loss: wholeNumber(1, Number.MAX_SAFE_INTEGER) };

export const ChosenLimitsSchema = lenientObject(chosen);

/** The limits in force, and how much of each is used. */
export const SessionLimitsSchema = v.object({
  ...chosen,
  /** Since they were set. */
  playedMs: amount,
  /** Staked less returned, over the finished rounds that were dealt since. It is negative while the player is ahead. */
  lost: wholeNumber(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  /** Until they lapse and new ones can be set, unless a deal comes first. */
  lapsesInMs: amount,
});

export type ChosenLimits = v.InferOutput<typeof ChosenLimitsSchema>;
export type SessionLimits = v.InferOutput<typeof SessionLimitsSchema>;

/** What a dealer keeps of them. Times are on its own clock. */
export interface KeptLimits extends ChosenLimits {
  readonly lost: number;
  readonly beganAt: number;
  /** That of the table where they were set, so that another table cannot shorten it. */
  readonly breakMs: number;
}

/** Limits lapse only after a whole break with no deal, whether or not one of them was reached. */
export function limitsInForce(
  kept: KeptLimits | undefined,
  dealtAt: number,
  now: number,
): SessionLimits | undefined {
  if (!kept) return undefined;
  const { minutes, loss, lost, beganAt, breakMs } = kept;
  const lapsesInMs = Math.max(beganAt, dealtAt) + breakMs - now;
  return lapsesInMs > 0
    ? { minutes, loss, playedMs: Math.max(0, now - beganAt), lost, lapsesInMs }
    : undefined;
}

/** Lowers the limits in force, or begins new ones. A figure that would raise a limit leaves it as it is. */
export function chooseLimits(
  inForce: KeptLimits | undefined,
  { minutes, loss }: ChosenLimits,
  { jurisdiction, limits }: Pick<Table, 'jurisdiction' | 'limits'>,
  now: number,
): KeptLimits | ErrorReply {
  if (inForce)
    return { ...inForce, minutes: Math.min(minutes, inForce.minutes), loss: Math.min(loss, inForce.loss) };
  if (!jurisdiction.sessionLimits) return refuse('invalid-input', 'This table has no session limits.');
  if (loss < limits.min)
    return refuse('invalid-input', `sessionLimits.loss must be at least the minimum bet, ${limits.min}.`);
  const breakMs = Math.ceil((jurisdiction.sessionBreakMinutes ?? DEFAULT_BREAK_MINUTES) * MINUTE_MS);
  return { minutes, loss, lost: 0, beganAt: now, breakMs };
}

/** The most that the next deal may stake. */
export function lossLeft({ loss, lost }: Pick<SessionLimits, 'loss' | 'lost'>): number {
  return Math.max(0, loss - lost);
}

/** The limit that stops play, if any. What is left of the loss limit must cover `leastBet`. */
export function limitReached(
  limits: Omit<SessionLimits, 'lapsesInMs'>,
  leastBet: number,
): 'time' | 'loss' | undefined {
  if (limits.playedMs >= limits.minutes * MINUTE_MS) return 'time';
  return lossLeft(limits) < leastBet ? 'loss' : undefined;
}

/** Only a deal is ever refused, so a round in play keeps every move. Limits in force hold at any table. */
export function refusalByLimits(
  limits: SessionLimits | undefined,
  table: Pick<Table, 'jurisdiction' | 'limits'>,
  stake: number,
): ErrorReply | undefined {
  const refusal = (message: string, detail: Partial<ErrorReply['error']>): ErrorReply => ({
    error: { code: 'outside-limits', reason: PLAYER_LIMIT, message, ...detail },
  });
  if (!limits) {
    return table.jurisdiction.sessionLimits
      ? refusal('The player must first set a time and a loss limit.', { sessionLimit: 'unset' })
      : undefined;
  }
  const reached = limitReached(limits, table.limits.min);
  if (reached) return refusal(`The session has reached its ${reached} limit.`, { sessionLimit: reached });
  const left = lossLeft(limits);
  return stake > left
    ? refusal(`This takes ${stake}, and the loss limit leaves ${left}.`, {
        sessionLimit: 'stake',
        lossLeft: left,
      })
    : undefined;
}
