import * as v from 'valibot';
import { readStored, writeStored } from '../page/storage.ts';

const KEY = 'blackjack-table.seen';
const VERSION = 1;
const NOTES_KEPT = 500;

const NoteSchema = v.object({
  commitment: v.string(),
  clientSeed: v.string(),
  /** The round's id, or its proof's commitment if the server gives it none. */
  id: v.optional(v.string()),
  /** As the table showed them, once the round was over. */
  staked: v.optional(v.number()),
  returned: v.optional(v.number()),
  /** From the round's last reply until the table has shown it. */
  unshown: v.optional(v.boolean()),
  fault: v.optional(v.string()),
});
const StoredSchema = v.fallback(v.object({ notes: v.array(v.fallback(v.nullable(NoteSchema), null)) }), {
  notes: [],
});

export type Note = v.InferOutput<typeof NoteSchema>;

export function isUnshown({ returned, unshown = false }: Note): boolean {
  return returned === undefined || unshown;
}

/** What this device saw before each bet. Other tabs share it; where storage is blocked it lasts for the page. */
export class Notebook {
  #notes: Note[] = [];

  find({ id, clientSeed }: { id?: string | undefined; clientSeed?: string }): Note | undefined {
    return this.#read().find(
      (note) => note.clientSeed === clientSeed || (id !== undefined && note.id === id),
    );
  }

  write(note: Note): void {
    const others = this.#read().filter(({ clientSeed }) => clientSeed !== note.clientSeed);
    this.#notes = [note, ...others].slice(0, NOTES_KEPT);
    writeStored(KEY, { version: VERSION, notes: this.#notes });
  }

  endsUnshown(): boolean {
    const [newest] = this.#read();
    return newest !== undefined && isUnshown(newest);
  }

  /** Another tab may have added to a note, and this one's last write may have failed: neither is lost. */
  #read(): Note[] {
    const notes = new Map(this.#notes.map((note) => [note.clientSeed, note]));
    const stored = v.parse(StoredSchema, readStored(KEY)).notes.filter((note) => note !== null);
    const merged = stored.map((note) => ({ ...notes.get(note.clientSeed), ...note }));
    for (const { clientSeed } of stored) notes.delete(clientSeed);
    return [...merged, ...notes.values()];
  }
}
