// All of the coach that is in the first load: it notes each move, and has the analyser's worker grade them later.
import type { Adapter } from '../adapters/adapter.ts';
import type { Analyser } from '../game/analyser.ts';
import { viewForHint, type GameState } from '../game/state.ts';
import type { Store } from '../game/store.ts';
import type { Move, Review, Tally } from './grading.ts';

/** Moves are graded in batches of this size even if nobody asks, so that they do not pile up. */
export const BATCH = 60;
/** Further moves go unnoted while the analyser cannot be fetched, and the review leaves their rounds out. */
export const MOST_UNGRADED = 20 * BATCH;

/** All that the coach knows, as plain data. A page that reloads for an upgrade hands it on, so fields are only added. */
export interface CoachRecord {
  readonly tally: Tally | undefined;
  readonly ungraded: readonly Move[];
}

export class Coach {
  readonly #store: Store<GameState>;
  readonly #analyser: Analyser;
  readonly #ungraded: Move[];
  #tally: Tally | undefined;
  #movesSinceBatch = 0;
  #queue: Promise<unknown> = Promise.resolve();

  /** The analyser must not be the hint's, which would then wait for a batch. */
  constructor(store: Store<GameState>, analyser: Analyser, earlier?: CoachRecord) {
    this.#tally = earlier?.tally;
    this.#ungraded = [...(earlier?.ungraded ?? [])];
    this.#store = store;
    this.#analyser = analyser;
    store.subscribe(({ busy, round }) => {
      if (!busy && round?.stage === 'settled' && this.#movesSinceBatch >= BATCH)
        this.review().catch(() => undefined);
    });
  }

  get record(): CoachRecord {
    return { tally: this.#tally, ungraded: this.#ungraded };
  }

  /** The same adapter, with each command noted that it carries out. */
  watch(adapter: Adapter): Adapter {
    const send: Adapter['send'] = async (command, terms) => {
      const { table, round, actions, balance } = this.#store.state;
      const reply = await adapter.send(command, terms);
      if ('error' in reply || !table.hint) return reply;
      const before = { round, actions, balance };
      const after = { revision: reply.revision, round: reply.round };
      if (this.#ungraded.length < MOST_UNGRADED)
        this.#ungraded.push({ rules: table.rules, command, before, after });
      this.#movesSinceBatch++;
      return reply;
    };
    return {
      send,
      open: (request) => adapter.open(request),
      shown: () => adapter.shown?.(),
      refill: adapter.refill?.bind(adapter),
    };
  }

  /** It covers the moves whose replies the table has shown, so it gives no result away. A failure loses nothing. */
  review(): Promise<Review> {
    this.#movesSinceBatch = 0;
    const review = this.#queue.then(async () => {
      const { state } = this.#store;
      const unshown = state.busy && (this.#ungraded.at(-1)?.after.revision ?? 0) > state.revision;
      const moves = this.#ungraded.slice(0, unshown ? -1 : undefined);
      const answer = await this.#analyser(
        'review',
        this.#tally,
        moves,
        state.table.rules,
        viewForHint(state),
      );
      this.#tally = answer.tally;
      this.#ungraded.splice(0, moves.length);
      return answer;
    });
    this.#queue = review.catch(() => undefined);
    return review;
  }
}
