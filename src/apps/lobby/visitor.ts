// What the lobby remembers of its visitor: who they are, what they chose, and where they have been.
import * as v from 'valibot';
import { readStored, writeStored } from '../../client/boot/storage.ts';

const KEY = 'blackjack-table.lobby';
const VERSION = 1;

const text = v.fallback(v.string(), '');
const StoredSchema = v.object({
  player: text,
  mode: v.fallback(v.picklist(['fun', 'real']), 'fun'),
  currency: text,
});
const EntrySchema = v.object({ player: text, fromFrontPage: v.fallback(v.boolean(), false) });

type Stored = v.InferOutput<typeof StoredSchema>;
export type Preferences = Omit<Stored, 'player'>;

export function loadVisitor(): Stored {
  return v.parse(StoredSchema, { ...(readStored(KEY) as object) });
}

export function saveVisitor(change: Partial<Stored>): void {
  writeStored(KEY, { version: VERSION, ...loadVisitor(), ...change });
}

/** The first release kept only the guest's name in the tab's history entry. */
function historyEntry(): v.InferOutput<typeof EntrySchema> {
  const state: unknown = history.state;
  return v.parse(EntrySchema, typeof state === 'string' ? { player: state } : { ...(state as object) });
}

/** `crypto.randomUUID` is missing on plain http, as when a phone tries a laptop's server. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('');
}

/** One guest for all tabs. The tab's history also holds the name, for a browser that blocks storage. */
export function guestName(): string {
  const [entry, stored] = [historyEntry(), loadVisitor()];
  const player = entry.player || stored.player || `guest-${randomId()}`;
  if (!stored.player) saveVisitor({ player });
  history.replaceState({ ...entry, player }, '');
  return player;
}

/** A step that the browser's Back undoes. */
export function pushAddress(address: string, fromFrontPage: boolean): void {
  history.pushState({ ...historyEntry(), fromFrontPage }, '', address);
}

export function cameFromFrontPage(): boolean {
  return historyEntry().fromFrontPage;
}

export function changeAddress(parameters: Readonly<Record<string, string>>): void {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(parameters)) query.set(name, value);
  history.replaceState(history.state, '', `?${query.toString()}`);
}
