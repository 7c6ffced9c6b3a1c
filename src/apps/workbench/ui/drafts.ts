// The translator's work, kept in the browser for each language.
import * as v from 'valibot';
import { readStored, tryStorage } from '../../../client/boot/storage.ts';

const KEY = 'blackjack-table.workbench.';

const TextsSchema = v.record(v.string(), v.string());
const FindingSchema = v.object({
  kind: v.string(),
  key: v.string(),
  place: v.optional(v.string()),
  message: v.string(),
});

const DraftSchema = v.object({
  /** As they were typed, faults and all. They lie over the file's texts. */
  edits: v.fallback(TextsSchema, {}),
  /** The texts that a dropped file changes, and what the import said of it. */
  file: v.fallback(
    v.optional(v.object({ name: v.string(), texts: TextsSchema, findings: v.array(FindingSchema) })),
    undefined,
  ),
});

export type Draft = v.InferOutput<typeof DraftSchema>;
export type Remark = v.InferOutput<typeof FindingSchema>;

interface History {
  draft: Draft;
  readonly past: Draft[];
  future: Draft[];
  /** The key that is being typed, whose keystrokes are undone together. */
  typing?: string | undefined;
}

export class Drafts {
  readonly #histories = new Map<string, History>();
  readonly #unsaved = new Set<string>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    // An undo in this tab must not take back what was typed in another.
    addEventListener('storage', ({ key }) => {
      const language = key?.startsWith(KEY) ? key.slice(KEY.length) : '';
      if (!this.#unsaved.has(language) && this.#histories.delete(language)) onChange();
    });
    addEventListener('beforeunload', (event) => !this.isSaved && event.preventDefault());
  }

  /** False while the browser refuses to store some change. */
  get isSaved(): boolean {
    return this.#unsaved.size === 0;
  }

  /** The languages that have any work. */
  get languages(): string[] {
    const stored = (tryStorage(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(KEY));
    return [...new Set([...stored.map((key) => key.slice(KEY.length)), ...this.#unsaved])];
  }

  of(language: string): Draft {
    return this.#history(language).draft;
  }

  change(language: string, change: Partial<Draft>, typing?: string): void {
    const history = this.#history(language);
    if (typing === undefined || typing !== history.typing) history.past.push(history.draft);
    history.future = [];
    this.#set(language, { ...history.draft, ...change }, typing);
  }

  isTyping(language: string): boolean {
    return this.#history(language).typing !== undefined;
  }

  /** Ends a run of typing, so that the next is undone by itself. */
  pause(language: string): void {
    this.#history(language).typing = undefined;
  }

  can(step: 'undo' | 'redo', language: string): boolean {
    return this.#history(language)[step === 'undo' ? 'past' : 'future'].length > 0;
  }

  step(step: 'undo' | 'redo', language: string): void {
    const { draft, past, future } = this.#history(language);
    const [from, to] = step === 'undo' ? [past, future] : [future, past];
    const next = from.pop();
    if (!next) return;
    to.push(draft);
    this.#set(language, next);
  }

  #history(language: string): History {
    const history = this.#histories.get(language) ?? {
      draft: v.parse(DraftSchema, { ...(readStored(KEY + language) as object) }),
      past: [],
      future: [],
    };
    this.#histories.set(language, history);
    return history;
  }

  #set(language: string, draft: Draft, typing?: string): void {
    Object.assign(this.#history(language), { draft, typing });
    const saved = tryStorage(() => {
      if (draft.file || Object.keys(draft.edits).length > 0)
        localStorage.setItem(KEY + language, JSON.stringify(draft));
      else localStorage.removeItem(KEY + language);
      return true;
    });
    if (saved) this.#unsaved.delete(language);
    else this.#unsaved.add(language);
    this.#onChange();
  }
}

export function without(edits: Draft['edits'], keys: readonly string[]): Draft['edits'] {
  return Object.fromEntries(Object.entries(edits).filter(([key]) => !keys.includes(key)));
}
