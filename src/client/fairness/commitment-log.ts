import * as v from 'valibot';
import { readStored, writeStored } from '../boot/storage.ts';

const KEY = 'blackjack-table.seen';
const VERSION = 1;
const ENTRIES_KEPT = 500;

const LogEntrySchema = v.object({
  commitment: v.string(),
  clientSeed: v.string(),
  /** The round's id, or its proof's commitment if the server gives it none. */
  id: v.optional(v.string()),
  /** As the table showed them, once the round was over. */
  staked: v.optional(v.number()),
  returned: v.optional(v.number()),
  /** From the round's last reply until the table has shown it. */
  unshown: v.optional(v.boolean()),
  /** Why the round failed its check. */
  fault: v.optional(v.string()),
});
const StoredSchema = v.fallback(v.object({ notes: v.array(v.fallback(v.nullable(LogEntrySchema), null)) }), {
  notes: [],
});

export type LogEntry = v.InferOutput<typeof LogEntrySchema>;

export function isUnshown({ returned, unshown = false }: LogEntry): boolean {
  return returned === undefined || unshown;
}

/** What this device saw before each bet. Other tabs share it; where storage is blocked it lasts for the page. */
export class CommitmentLog {
  #entries: LogEntry[] = [];

  find({ id, clientSeed }: { id?: string | undefined; clientSeed?: string }): LogEntry | undefined {
    return this.#read().find(
      (entry) => entry.clientSeed === clientSeed || (id !== undefined && entry.id === id),
    );
  }

  write(entry: LogEntry): void {
    const others = this.#read().filter(({ clientSeed }) => clientSeed !== entry.clientSeed);
    this.#entries = [entry, ...others].slice(0, ENTRIES_KEPT);
    writeStored(KEY, { version: VERSION, notes: this.#entries });
  }

  amend(entry: LogEntry, change: Partial<LogEntry>): void {
    this.write({ ...entry, ...this.find({ clientSeed: entry.clientSeed }), ...change });
  }

  isNewestUnshown(): boolean {
    const [newest] = this.#read();
    return newest !== undefined && isUnshown(newest);
  }

  /** Another tab may have added to an entry, and this one's last write may have failed: neither is lost. */
  #read(): LogEntry[] {
    const own = new Map(this.#entries.map((entry) => [entry.clientSeed, entry]));
    const stored = v.parse(StoredSchema, readStored(KEY)).notes.filter((entry) => entry !== null);
    const merged = stored.map((entry) => ({ ...own.get(entry.clientSeed), ...entry }));
    for (const { clientSeed } of stored) own.delete(clientSeed);
    return [...merged, ...own.values()];
  }
}
