import type { RoundView } from '../../engine/view.ts';
import { allActions, cardCount, positionOf } from '../../fairness/sent.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { FinishedRound, History } from '../../protocol/history.ts';
import { retryableImport } from '../boot/retryable-import.ts';
import type * as checkerModule from './checker.ts';
import { entryFor, failureIn, keyOf, seenIn, type CommitmentLog, type LogEntry } from './commitment-log.ts';
import type { Failure } from './failure.ts';

/** They come to an end, since each request keeps an idle session alive. Any later round starts them again. */
const RETRY_PAUSES_MS = [2, 4, 8, 15, 30, 60, 60].map((seconds) => seconds * 1000);
/** A check that takes longer than this is shown as missing meanwhile. */
const SLOW_MS = 5000;
const PAGES_SEARCHED = 3;

export const loadChecker = retryableImport(() => import('./checker.ts'));

export interface CheckListeners {
  /** Told why a round failed its check. */
  readonly onAlarm: (failure: Failure) => void;
  /** Told whether any round could not be checked, each time that changes. */
  readonly onUnchecked: (unchecked: boolean) => void;
}

type Checker = typeof checkerModule;
type HistoryPages = (cursor?: string) => Promise<History | ErrorReply>;

/** Checks each entry of the log that is marked as unchecked, and tries again for as long as one is left. */
export class CheckQueue {
  readonly #log: CommitmentLog;
  readonly #history: HistoryPages;
  readonly #listeners: CheckListeners;
  /** This account's unchecked rounds by key, with their earlier views. The log may hold another account's too. */
  readonly #own = new Map<string | undefined, readonly RoundView[]>();
  #running = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #unchecked = false;

  constructor(log: CommitmentLog, history: HistoryPages, listeners: CheckListeners) {
    this.#log = log;
    this.#history = history;
    this.#listeners = listeners;
  }

  /** `records` are those of the history that are already at hand. */
  add(entry: LogEntry, earlier: readonly RoundView[] = [], records: readonly FinishedRound[] = []): void {
    const key = keyOf(entry);
    this.#own.set(key, [...(this.#own.get(key) ?? []), ...earlier]);
    this.run(records);
  }

  run(records: readonly FinishedRound[] = [], [pause, ...later] = RETRY_PAUSES_MS): void {
    const slow = setTimeout(() => this.#report(), SLOW_MS);
    this.#running = this.#running.then(async () => {
      await this.#checkAll(records).catch((error: unknown) => console.warn('A round is unchecked.', error));
      clearTimeout(slow);
      clearTimeout(this.#timer);
      this.#report();
      if (this.#unchecked && pause) this.#timer = setTimeout(() => this.run([], later), pause);
    });
  }

  /** Checks all that can be checked with these records and no further request. */
  checkWith(checker: Checker, records: readonly FinishedRound[]): void {
    for (const entry of this.#waiting()) {
      const verdict = verdictOn(checker, entry, this.#own.get(keyOf(entry)) ?? [], records);
      if (!verdict) continue;
      const { failure } = verdict;
      this.#log.amend(entry, {
        ...(failure && { fault: failure.message, cause: failure.cause }),
        unchecked: null,
      });
      this.#own.delete(keyOf(entry));
      if (failure) this.#listeners.onAlarm(failure);
    }
    if (!this.#ownAreWaiting()) this.#report();
  }

  async #checkAll(records: readonly FinishedRound[]): Promise<void> {
    if (this.#waiting().length === 0) return;
    const checker = await loadChecker();
    this.checkWith(checker, records);
    let cursor: string | undefined;
    for (let pages = 0; pages < PAGES_SEARCHED && this.#waiting().length > 0; pages++) {
      const page = await this.#history(cursor);
      if ('error' in page) return;
      this.checkWith(checker, page.rounds);
      if (page.next === null || !this.#ownAreWaiting()) return;
      cursor = page.next;
    }
  }

  #waiting(): LogEntry[] {
    return this.#log.read().filter(({ unchecked }) => unchecked);
  }

  #ownAreWaiting(): boolean {
    return this.#waiting().some((entry) => this.#own.has(keyOf(entry)));
  }

  #report(): void {
    if (this.#unchecked === this.#ownAreWaiting()) return;
    this.#unchecked = !this.#unchecked;
    this.#listeners.onUnchecked(this.#unchecked);
  }
}

/** There is none while the round's record is needed and missing. One that this device played alone needs none. */
function verdictOn(
  checker: Checker,
  entry: LogEntry,
  earlier: readonly RoundView[],
  records: readonly FinishedRound[],
): { readonly failure?: Failure | undefined } | undefined {
  const { unchecked, sent } = entry;
  const reply = unchecked === true ? undefined : unchecked;
  const commitment = (reply?.proof ?? entry).commitment?.toLowerCase();
  const record =
    records.find((candidate) => entryFor(candidate, [entry])) ??
    records.find(({ proof }) => proof.commitment.toLowerCase() === commitment);
  // The deal got no reply because another one used its commitment.
  if (record && !reply && !entryFor(record, [entry])) return {};

  const checked = record && checker.checkRecord(record, entry);
  const failure = failureIn(entry) ?? checked?.failure;
  const view = reply ?? checked?.view;
  const rules = sent?.rules ?? record?.rules;
  if (failure || !view || !rules) return (failure ?? record) ? { failure } : undefined;

  const round = { ...seenIn(entry), rules, view, earlier, proof: reply ? reply.proof : record?.proof };
  // A void round stops where it stood, with no move of its own.
  const last = earlier.at(-1);
  const end = view.phase === 'void' && last && cardCount(view) <= cardCount(last) ? last : view;
  const actions = sent && allActions(sent, positionOf(end));
  const moves = actions && sent.bets && { bets: sent.bets, sideBets: sent.sideBets, actions };
  const found =
    (moves ? checker.checkAgainstMoves(round, moves) : checker.checkAgainstRecord(round, record)) ??
    checker.checkRefund(round, sent);
  return (found ?? moves ?? record) ? { failure: found } : undefined;
}
