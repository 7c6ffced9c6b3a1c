// A small write that every server repeats. It shows that the database can commit, and tells the database's time.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Database } from './schema.ts';

const HEALTH_TIMEOUT_MS = 2500;

export class Heartbeat {
  readonly #database: Database;
  /** From this process's monotonic timer to the database's clock. */
  #offsetMs = -Infinity;
  #beating: Promise<void> | undefined;

  constructor(database: Database) {
    this.#database = database;
  }

  /** The database's time, once there has been a beat. All servers agree on it, whatever their own clocks say. */
  readonly now = (): Date => new Date(performance.now() + this.#offsetMs);

  /** Callers share a beat that is on its way, so they cannot pile up on a database that is slow. */
  beat(): Promise<void> {
    this.#beating ??= this.#write().finally(() => (this.#beating = undefined));
    return this.#beating;
  }

  canCommit(): Promise<boolean> {
    const late = sleep(HEALTH_TIMEOUT_MS, false, { ref: false });
    return Promise.race([this.beat().then(() => true), late]).catch(() => false);
  }

  async #write(): Promise<void> {
    const beatAt = sql<Date>`clock_timestamp()`;
    const sent = performance.now();
    const stored = await this.#database
      .insertInto('heartbeat')
      .values({ beatAt })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ beatAt }))
      .returning('beatAt')
      .executeTakeFirstOrThrow();
    // The clock was read at some moment of the round trip, so a slow answer does not spoil a quick one's estimate.
    const time = stored.beatAt.getTime();
    this.#offsetMs = Math.min(Math.max(this.#offsetMs, time - performance.now()), time + 1 - sent);
  }
}

/** For a command, which has no heartbeat. */
export async function databaseTime(database: Database): Promise<Date> {
  const { now } = await database
    .selectNoFrom(sql<Date>`clock_timestamp()`.as('now'))
    .executeTakeFirstOrThrow();
  return now;
}
