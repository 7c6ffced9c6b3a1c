import * as v from 'valibot';
import { SentSchema } from '../../fairness/sent.ts';
import type { SeenBeforeBet } from '../../fairness/verify.ts';
import type { FinishedRound } from '../../protocol/history.ts';
import { ReplyRoundSchema } from '../../protocol/replies.ts';
import { readFromTab, readStored, tryStorage, writeToTab } from '../boot/storage.ts';
import { CAUSES, type Failure } from './failure.ts';

const KEY = 'blackjack-table.seen';
const VERSION = 1;
const ENTRIES_KEPT = 500;
/** A browser limits the size of a history entry. */
const ENTRIES_KEPT_IN_TAB = 20;

const LogEntrySchema = v.object({
  /** Both are absent for a round that another device dealt. */
  commitment: v.optional(v.string()),
  clientSeed: v.optional(v.string()),
  /** The round's id, or its proof's commitment if the server gives it none. */
  id: v.optional(v.string()),
  /** The commitment for the round after it, which names it while it is in play. */
  next: v.optional(v.string()),
  sent: v.fallback(v.optional(SentSchema), undefined),
  /** As the table showed them, once the round was over. */
  staked: v.optional(v.number()),
  returned: v.optional(v.number()),
  /** From the round's last reply until the table has shown it. */
  unshown: v.optional(v.boolean()),
  /** Until the round has been checked: its last reply, or true if none came. Null afterwards. */
  unchecked: v.fallback(v.nullish(v.union([v.literal(true), ReplyRoundSchema])), undefined),
  /** Why the round failed its check. */
  fault: v.optional(v.string()),
  cause: v.fallback(v.optional(v.picklist(CAUSES)), undefined),
});
const StoredSchema = v.fallback(v.object({ notes: v.array(v.fallback(v.nullable(LogEntrySchema), null)) }), {
  notes: [],
});

export type LogEntry = v.InferOutput<typeof LogEntrySchema>;

export function isUnshown({ returned, unshown = false }: LogEntry): boolean {
  return returned === undefined || unshown;
}

export function seenIn({ commitment, clientSeed }: LogEntry = {}): SeenBeforeBet | undefined {
  return commitment === undefined ? undefined : { commitment, clientSeed };
}

export function failureIn({ fault, cause }: LogEntry = {}): Failure | undefined {
  return fault === undefined ? undefined : { cause, message: fault };
}

export function keyOf({ clientSeed, next }: LogEntry): string | undefined {
  return clientSeed ?? next;
}

/** By its commitment too, so that a server cannot disown a round by changing its id and seed. */
export function entryFor({ id, proof }: FinishedRound, entries: readonly LogEntry[]): LogEntry | undefined {
  const dealt = entries.find(({ clientSeed }) => clientSeed === proof.clientSeed);
  const named = entries.find((entry) => entry.id === (id ?? proof.commitment));
  if (dealt && named && dealt.id === undefined && named.clientSeed === undefined)
    return withDeal(named, dealt);
  return (
    dealt ??
    named ??
    entries.find(
      ({ commitment, next }) => next && commitment?.toLowerCase() === proof.commitment.toLowerCase(),
    )
  );
}

/** Joins a round's two entries, once its proof has shown that this device dealt it. No move of either is lost. */
export function withDeal(played: LogEntry, dealt: LogEntry | undefined): LogEntry {
  const moves = [dealt, played].flatMap((entry) => entry?.sent?.moves ?? []);
  return { ...played, ...dealt, sent: played.sent && { ...played.sent, ...dealt?.sent, moves } };
}

/**
 * What this device saw before each bet, and what it sent. Other tabs share it. Where storage is blocked, the
 * newest entries last for the tab.
 */
export class CommitmentLog {
  #entries: LogEntry[] = [];
  /** As last stored. While storage still holds this, 500 entries need not be parsed again at each move. */
  #text = '';

  /** Newest first. Another tab may have added to an entry, and this one's last write may have failed. */
  read(): readonly LogEntry[] {
    if (tryStorage(() => localStorage.getItem(KEY)) === this.#text) return this.#entries;
    const merged = new Map<string | undefined, LogEntry>();
    // The tab holds only what storage refused, so its entries are the newer.
    for (const entry of [...entriesIn(readFromTab(KEY)), ...entriesIn(readStored(KEY)), ...this.#entries])
      merged.set(keyOf(entry), { ...entry, ...merged.get(keyOf(entry)) });
    return [...merged.values()];
  }

  /** Makes it the newest entry, in place of any other for its round. */
  write(entry: LogEntry): void {
    const isOther = (other: LogEntry): boolean =>
      keyOf(other) !== keyOf(entry) && (entry.next === undefined || keyOf(other) !== entry.next);
    this.#save([entry, ...this.read().filter(isOther)]);
  }

  amend(entry: LogEntry, change: LogEntry): void {
    const entries = this.read();
    const old = entries.find((other) => keyOf(other) === keyOf(entry));
    const amended = { ...entry, ...old, ...change };
    this.#save(old ? entries.map((other) => (other === old ? amended : other)) : [amended, ...entries]);
  }

  /** Whether storage is blocked and no earlier page in this tab left a log. The next page will find one. */
  startsWithNoMemory(): boolean {
    if (readStored(KEY) ?? readFromTab(KEY)) return false;
    if (tryStorage(() => localStorage.getItem(KEY) ?? '') !== null) return false;
    this.#save(this.read());
    return true;
  }

  #save(entries: readonly LogEntry[]): void {
    this.#entries = entries.slice(0, ENTRIES_KEPT);
    this.#text = JSON.stringify({ version: VERSION, notes: this.#entries });
    const stored = tryStorage(() => localStorage.setItem(KEY, this.#text)) !== null;
    if (!stored || readFromTab(KEY))
      writeToTab(KEY, { version: VERSION, notes: stored ? [] : entries.slice(0, ENTRIES_KEPT_IN_TAB) });
  }
}

function entriesIn(stored: unknown): LogEntry[] {
  return v.parse(StoredSchema, stored).notes.filter((entry) => entry !== null);
}
