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
}

export function newSitting(now: number): Sitting {
  return { beganAt: now, checkedAt: now, dealAt: 0, net: 0 };
}

/** A server's account of the sitting outranks the page's. */
export function afterSession(known: Sitting, { sitting, waitMs }: Session, now: number): Sitting {
  return {
    ...known,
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

export function afterMove(sitting: Sitting, { staked, returned }: Reply['round']): Sitting {
  return returned === undefined ? sitting : { ...sitting, net: sitting.net + returned - staked };
}
