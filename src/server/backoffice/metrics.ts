import { Counter, Histogram, Registry } from 'prom-client';
import type { Account, StoredRound } from '../store/schema.ts';

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** What this process has done. No label holds a player, a token or anything else that a caller can choose. */
export class Metrics {
  readonly registry = new Registry();

  readonly requests = this.#timer('request_seconds', 'Time to answer a request.', ['route', 'status']);
  readonly walletCalls = this.#timer(
    'wallet_call_seconds',
    'Time that a call to the wallet took, by how it ended.',
    ['call', 'result'],
  );

  readonly #rounds = this.#counter('rounds_total', 'Rounds that ended.', ['currency', 'ended_by']);
  readonly #staked = this.#counter('staked_total', 'Stakes of settled rounds, in minor units.', ['currency']);
  readonly #returned = this.#counter('returned_total', 'Returns of settled rounds, in minor units.', [
    'currency',
  ]);

  /** A series that first appears at 1 shows no increase, so an alert would miss the first void. */
  constructor(currencies: readonly string[]) {
    for (const currency of currencies)
      this.#rounds.inc({ currency: currency.toUpperCase(), ended_by: 'void' }, 0);
  }

  countRound({ currency }: Account, { phase, endedBy, staked, returned }: StoredRound): void {
    this.#rounds.inc({ currency, ended_by: String(endedBy) });
    if (phase !== 'settled') return;
    this.#staked.inc({ currency }, staked);
    this.#returned.inc({ currency }, returned);
  }

  #timer(name: string, help: string, labelNames: string[]): Histogram {
    return new Histogram({
      name: `blackjack_${name}`,
      help,
      labelNames,
      buckets: SECONDS,
      registers: [this.registry],
    });
  }

  #counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `blackjack_${name}`, help, labelNames, registers: [this.registry] });
  }
}
