import type { TFunction } from 'i18next';
import type { Words } from '../../../client/i18n/words.ts';

/** Words that note what they say, so that a text on the screen can be traced to its key. */
export class Transcript {
  readonly words: Words;
  readonly #said = new Map<string, Set<string>>();

  constructor(words: Words) {
    const say = words.t as unknown as (key: string, values?: object) => string;
    const t = (key: string, values?: object): string => {
      const text = say(key, values);
      const plain = this.#plain(text);
      this.#said.set(plain, (this.#said.get(plain) ?? new Set()).add(key));
      return text;
    };
    this.words = { ...words, t: t as unknown as TFunction };
  }

  clear(): void {
    this.#said.clear();
  }

  keyOf(text: string): string | undefined {
    return [...(this.#said.get(this.#plain(text)) ?? [])].at(-1);
  }

  /** With those of the texts that are set into others, as a box's name is. */
  keysOf(texts: readonly string[]): string[] {
    const shown = this.#plain(texts.join('\n'));
    return [...new Set([...this.#said].flatMap(([text, keys]) => (shown.includes(text) ? [...keys] : [])))];
  }

  /** The felt is in capitals. */
  #plain(text: string): string {
    return text.toLocaleUpperCase(this.words.language);
  }
}
