import shippedEnglishFile from '../../../locales/en.json?url';
import { faultsInTerms, termsFor } from '../../config/languages.ts';
import type { Table } from '../../config/table.ts';
import { candidateCodes, chooseLanguage, DEFAULT_LANGUAGE, matchLanguage } from '../../locale/language.ts';
import type { Placeholders, Texts } from '../../locale/texts.ts';
import { loadTexts, loadTranslation, lookForTranslation } from '../boot/downloads.ts';
import { FatalError } from '../boot/fatal-error.ts';
import { sansFont, serifFont } from '../scene/art/text.ts';
import { separateLetters } from '../scene/art/curved-text.ts';
import { feltTitles } from '../scene/art/felt-text.ts';
import { missingKeys, validTexts, withEnglishFallback } from './fallback.ts';
import { createTranslator, type Translator } from './translator.ts';
import '../../../.generated/fonts.css';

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
  async loadFirst(asked: readonly string[]): Promise<Translation> {
    for (const code of asked) {
      const found = await this.#load(code);
      if (found) return found;
    }
    const language = chooseLanguage(navigator.languages, this.known);
    return withFallback(language, await loadTranslation(language));
  }

  /** For a change of language, where one that does not exist is an error. */
  async loadTranslator(code: string, table: Table): Promise<Translator> {
    const translation = await this.#load(code);
    if (translation) return loadTranslator(table, translation);
    throw new Error(`There is no language ${JSON.stringify(code)}. Use one of: ${this.known.join(', ')}.`);
  }

  async #load(code: string): Promise<Translation | undefined> {
    const known = matchLanguage(code, this.known);
    if (known) return withFallback(known, await loadTranslation(known));
    // A static host cannot list its files, so the only way to learn of one is to ask for it.
    for (const language of candidateCodes(code)) {
      const texts = await lookForTranslation(language);
      if (!texts) continue;
      this.#known.add(language);
      return withFallback(language, texts);
    }
    return undefined;
  }
}

async function withFallback(language: string, file: Texts): Promise<Translation> {
  const english = ENGLISH_PLACEHOLDERS;
  const texts = validTexts(file, english);
  const missing = missingKeys(texts, language, Object.keys(english));
  if (missing.length === 0) return { language, texts };
  console.warn(
    `${language} has ${missing.length} missing or damaged texts, such as ${missing.slice(0, 3).join(', ')}.`,
  );
  // On a static host, locales/en.json may be the operator's own, and written for an earlier release.
  const lender =
    language === DEFAULT_LANGUAGE
      ? await loadTexts(shippedEnglishFile)
      : (await withFallback(DEFAULT_LANGUAGE, await loadTranslation(DEFAULT_LANGUAGE))).texts;
  return { language, texts: withEnglishFallback(texts, language, lender) };
}

/** A language with the operator's own terms in it, once the fonts that it needs have arrived. */
export async function loadTranslator(table: Table, { language, texts }: Translation): Promise<Translator> {
  const terms = termsFor(table.brand, language);
  const faults = faultsInTerms(terms, language, texts);
  if (faults.length > 0) throw new FatalError('config', faults);
  const translator = await createTranslator(language, texts, table.currency, terms);
  // Text on a canvas is drawn once, so its fonts must be there first. A browser fetches only the parts of a
  // font that the sample needs. One that fails to arrive leaves the system's font, which is still readable.
  const sample = JSON.stringify([texts, terms, table.name]) + translator.money(0);
  await Promise.allSettled([
    ...[sansFont(500, 16), sansFont(700, 16)].map((face) => document.fonts.load(face, sample)),
    document.fonts.load(
      serifFont(16),
      Object.values(feltTitles(translator, table)).filter(separateLetters).join(),
    ),
  ]);
  return translator;
}
