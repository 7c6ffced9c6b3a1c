import type { Table } from '../../config/table.ts';
import type { Reply, Session } from '../../protocol/replies.ts';

/** An unbroken spell of play. Its times are on this device's clock. */
export interface Sitting {
  readonly beganAt: number;
  /** When the player last went on from a reality check. */
  readonly checkedAt: number;
  /** The earliest time for the next deal. */
  readonly dealAt: number;
  /** Returned less staked, over the rounds whose end the table has shown. */
  readonly net: number;
  /** Over the same rounds. The first session brings them. */
  readonly totals?: Totals;
  /** The player's own choice of the time between reality checks. */
  readonly checkMinutes?: number;
}

type Totals = NonNullable<NonNullable<Session['sitting']>['totals']>;

export function newSitting(now: number): Sitting {
  return { beganAt: now, checkedAt: now, dealAt: 0, net: 0 };
}

/** A server's account of the sitting outranks the page's. */
export function afterSession(known: Sitting, session: Session, now: number): Sitting {
  const { sitting, waitMs, balance, round } = session;
  const openingBalance = balance + (round ? round.staked - (round.returned ?? 0) : 0);
  return {
    ...known,
    totals: sitting?.totals ?? known.totals ?? { openingBalance, staked: 0, won: 0, lost: 0 },
    checkMinutes: sitting?.checkMinutes ?? known.checkMinutes,
    ...(sitting && {
      beganAt: now - sitting.playedMs,
      checkedAt: now - sitting.sinceCheckMs,
      net: sitting.net,
    }),
    ...(waitMs && { dealAt: now + waitMs }),
  };
}

/** Counted from the reply, which is never before the moment that the dealer counts from. */
export function afterDeal(sitting: Sitting, { jurisdiction }: Table, now: number): Sitting {
  return jurisdiction.minRoundSeconds > 0
    ? { ...sitting, dealAt: now + Math.ceil(jurisdiction.minRoundSeconds * 1000) }
    : sitting;
}

export function afterMove(sitting: Sitting, { phase, staked, returned = 0 }: Reply['round']): Sitting {
  if (phase !== 'settled') return sitting;
  const { net, totals } = sitting;
  const gain = returned - staked;
  return {
    ...sitting,
    net: net + gain,
    totals: totals && {
      ...totals,
      staked: totals.staked + staked,
      won: totals.won + Math.max(0, gain),
      lost: totals.lost + Math.max(0, -gain),
    },
  };
}
