import * as v from 'valibot';
import { readStored, writeStored } from '../page/storage.ts';

const KEY = 'blackjack-table.seen';
const VERSION = 1;
const NOTES_KEPT = 500;

const NoteSchema = v.object({
  commitment: v.string(),
  clientSeed: v.string(),
  /** The round's, once the server has named it. */
  id: v.optional(v.string()),
  fault: v.optional(v.string()),
});
const StoredSchema = v.fallback(v.object({ notes: v.array(v.fallback(v.nullable(NoteSchema), null)) }), {
  notes: [],
});

export type Note = v.InferOutput<typeof NoteSchema>;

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

  #read(): Note[] {
    const known = new Set(this.#notes.map(({ clientSeed }) => clientSeed));
    const stored = v.parse(StoredSchema, readStored(KEY)).notes.filter((note) => note !== null);
    return [...stored.filter(({ clientSeed }) => !known.has(clientSeed)), ...this.#notes];
  }
}
