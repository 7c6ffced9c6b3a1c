import { faultsInTerms, termsFor } from '../../config/languages.ts';
import type { Table } from '../../config/table.ts';
import {
  baseLanguage,
  candidateCodes,
  chooseLanguage,
  DEFAULT_LANGUAGE,
  hasRegion,
  matchLanguage,
  regionalLocale,
} from '../../locale/language.ts';
import type { Layer } from '../../locale/layers.ts';
import type { Placeholders, Texts } from '../../locale/texts.ts';
import { loadTranslation, lookForTranslation } from '../boot/downloads.ts';
import { FatalError } from '../boot/fatal-error.ts';
import { sansFont, serifFont } from '../scene/art/text.ts';
import { separateLetters } from '../scene/art/curved-text.ts';
import { feltTitles } from '../scene/art/felt-text.ts';
import { completeTexts } from './site-layers.ts';
import { createTranslator, type Translator } from './translator.ts';
import '../../../.generated/fonts.css';

/** Put here by the build. */
declare const SHIPPED_LANGUAGES: readonly string[];
declare const ENGLISH_PLACEHOLDERS: Placeholders;

/** A language with a text for every key. */
export interface Translation {
  readonly language: string;
  readonly texts: Texts;
  /** Whose way of writing amounts and dates applies, such as `es-MX`, if not the language's own. */
  readonly locale?: string;
}

/** The site's languages: those shipped, those that `config.json` lists, and any that is found when asked for. */
export class Languages {
  readonly #known: Set<string>;
  /** The operator's last word on the player's region. It outlasts a change of language. */
  #region: string;

  constructor(listed: readonly string[], launchLanguage = '') {
    this.#known = new Set([...SHIPPED_LANGUAGES, ...listed]);
    this.#region = launchLanguage;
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
    return this.#complete(language, await loadTranslation(language));
  }

  /** For a change of language, where one that does not exist is an error. */
  async loadTranslator(code: string, table: Table): Promise<Translator> {
    // A file's name, such as pt-BR, is what a player picks in Settings, wherever they are.
    const translation = await this.#load(code, hasRegion(code) && !this.#known.has(code));
    if (translation) return loadTranslator(table, translation);
    throw new Error(`There is no language ${JSON.stringify(code)}. Use one of: ${this.known.join(', ')}.`);
  }

  async #load(code: string, setsRegion = false): Promise<Translation | undefined> {
    const file = await this.#find(code);
    if (!file) return undefined;
    if (setsRegion) this.#region = code;
    return this.#complete(file.language, file.texts);
  }

  async #find(code: string): Promise<Layer | undefined> {
    const known = matchLanguage(code, this.known);
    if (known) return { language: known, texts: await loadTranslation(known) };
    // A static host cannot list its files, so the only way to learn of one is to ask for it.
    for (const language of candidateCodes(code)) {
      const texts = await lookForTranslation(language);
      if (!texts) continue;
      this.#known.add(language);
      return { language, texts };
    }
    return undefined;
  }

  async #complete(language: string, file: Texts): Promise<Translation> {
    const { texts, origins } = await completeTexts({ language, texts: file }, ENGLISH_PLACEHOLDERS);
    const inEnglish = [...origins].flatMap(([key, layer]) =>
      layer.language === DEFAULT_LANGUAGE ? key : [],
    );
    if (inEnglish.length > 0 && baseLanguage(language) !== DEFAULT_LANGUAGE) {
      console.warn(
        `${language} has ${inEnglish.length} missing or damaged texts, such as ${inEnglish.slice(0, 3).join(', ')}.`,
      );
    }
    return { language, texts, locale: regionalLocale(language, this.#region, navigator.languages) };
  }
}

/** A language with the operator's own terms in it, once the fonts that it needs have arrived. */
export async function loadTranslator(
  table: Table,
  { language, texts, locale }: Translation,
): Promise<Translator> {
  const terms = termsFor(table.brand, language);
  const faults = faultsInTerms(terms, language, texts);
  if (faults.length > 0) throw new FatalError('config', faults);
  const translator = await createTranslator(language, texts, table.currency, terms, locale);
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
