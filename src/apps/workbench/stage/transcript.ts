import type { TFunction } from 'i18next';
import type { Translator } from '../../../client/i18n/translator.ts';

interface Saying {
  readonly key: string;
  /** In capitals, as the felt would have it. */
  readonly text: string;
  /** What was set into it, as a box's name is. */
  readonly parts: readonly string[];
}

/** Words that note what they say, so that a text on the screen can be traced to its key. */
export class Transcript {
  readonly words: Translator;
  #sayings: Saying[] = [];

  constructor(words: Translator) {
    const say = words.t as unknown as (key: string, values?: object) => string;
    const t = (key: string, values?: object): string => {
      const text = say(key, values);
      const parts = Object.values(values ?? {}).map(String);
      this.#sayings.push({ key, text: text.toLocaleUpperCase(words.language), parts });
      return text;
    };
    this.words = { ...words, t: t as unknown as TFunction };
  }

  clear(): void {
    this.#sayings = [];
  }

  /** Every key that gave this text, or a part of it. Its own come first. */
  keysOf(text: string): string[] {
    const capitals = text.toLocaleUpperCase(this.words.language);
    const own = this.#sayings.filter((saying) => saying.text === capitals);
    const parts = own.flatMap(({ parts }) => parts.filter((part) => part.length < text.length));
    return [...own.map(({ key }) => key), ...[...new Set(parts)].flatMap((part) => this.keysOf(part))];
  }
}
