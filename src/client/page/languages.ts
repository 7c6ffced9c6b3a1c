import type { Placeholders, Texts } from '../../locale/texts.ts';
import { filledIn, gapsIn, soundOf } from '../i18n/gaps.ts';
import { candidateCodes, chooseLanguage, DEFAULT_LANGUAGE, matchLanguage } from '../../locale/language.ts';
import { loadTranslation, lookForTranslation } from './downloads.ts';

/** Put here by the build. */
declare const SHIPPED_LANGUAGES: readonly string[];
declare const ENGLISH_PLACEHOLDERS: Placeholders;

/** A language with a text for every key. */
export interface Translation {
  readonly language: string;
  readonly texts: Texts;
}

/** The site's languages: those shipped, those that `config.json` lists, and any that is found when asked for. */
export class Languages {
  readonly #known: Set<string>;

  constructor(listed: readonly string[]) {
    this.#known = new Set([...SHIPPED_LANGUAGES, ...listed]);
  }

  get known(): readonly string[] {
    return [...this.#known];
  }

  /** The first language asked for that exists, or else the browser's. */
  async first(asked: readonly string[]): Promise<Translation> {
    for (const wish of asked) {
      const found = await this.find(wish);
      if (found) return found;
    }
    const language = chooseLanguage(navigator.languages, this.known);
    return completed(language, await loadTranslation(language));
  }

  async find(wish: string): Promise<Translation | undefined> {
    const known = matchLanguage(wish, this.known);
    if (known) return completed(known, await loadTranslation(known));
    // A static host cannot list its files, so the only way to learn of one is to ask for it.
    for (const language of candidateCodes(wish)) {
      const texts = await lookForTranslation(language);
      if (!texts) continue;
      this.#known.add(language);
      return completed(language, texts);
    }
    return undefined;
  }
}

async function completed(language: string, file: Texts): Promise<Translation> {
  const english = ENGLISH_PLACEHOLDERS;
  const texts = soundOf(file, english);
  const gaps = gapsIn(texts, language, Object.keys(english));
  if (gaps.length === 0) return { language, texts };
  console.warn(
    `${language} has ${gaps.length} missing or damaged texts, such as ${gaps.slice(0, 3).join(', ')}.`,
  );
  return { language, texts: filledIn(texts, language, await loadTranslation(DEFAULT_LANGUAGE)) };
}
