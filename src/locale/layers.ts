// Where a language's texts come from. The page, the lobby, the workbench and the `locale` command all ask here.
import {
  baseLanguage,
  bidiIsolate,
  candidateCodes,
  DEFAULT_LANGUAGE,
  directionOf,
  matchLanguage,
  scriptOf,
} from './language.ts';
import { keysWithChangedPlaceholders, strayMarkupIn, type Placeholders, type Texts } from './texts.ts';

/** One language file: a shipped one, or an operator's own. */
export interface Layer {
  readonly language: string;
  readonly texts: Texts;
}

export interface MergedLayers<Source extends Layer = Layer> {
  /** As a player reads them. */
  readonly texts: Texts;
  /** The layer that gave each text. */
  readonly origins: ReadonlyMap<string, Source>;
}

/**
 * The languages that may give a language its texts, the closest first: `de-AT`, `de`, `en`, or `pt-PT`, `pt`,
 * `pt-BR`, `en`. Each has up to two layers, the operator's file and then the shipped one.
 */
export function languageChain(language: string, shipped: readonly string[]): string[] {
  const related = [...candidateCodes(language), matchLanguage(language, shipped) ?? language];
  return [...new Set([...related.filter((code) => scriptOf(code) === scriptOf(language)), DEFAULT_LANGUAGE])];
}

/** Each text from the first layer that has a valid one. Without an English layer, some may stay missing. */
export function mergeLayers<Source extends Layer>(
  language: string,
  layers: readonly Source[],
  english: Placeholders,
): MergedLayers<Source> {
  const texts: Record<string, string> = {};
  const origins = new Map<string, Source>();
  for (const layer of layers) {
    const valid = validTexts(layer.texts, english);
    const isForeign = layer.language === DEFAULT_LANGUAGE && baseLanguage(language) !== DEFAULT_LANGUAGE;
    for (const [key, text] of Object.entries(isForeign ? inFormsOf(language, valid, english) : valid)) {
      if (origins.has(key)) continue;
      texts[key] = text;
      origins.set(key, layer);
    }
  }
  return { texts, origins };
}

/** Without the texts that have lost a letter, changed a placeholder or kept markup: nothing checks a static host. */
export function validTexts(texts: Texts, english: Placeholders): Texts {
  const changed = keysWithChangedPlaceholders(texts, english);
  return Object.fromEntries(
    Object.entries(texts).filter(
      ([key, text]) => !changed.includes(key) && !text.includes('\ufffd') && !strayMarkupIn(text),
    ),
  );
}

/** The keys that a language lacks, with a plural in each of the language's own forms. */
export function missingKeys(texts: Texts, language: string, englishKeys: readonly string[]): string[] {
  const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
  return englishKeys
    .filter((key) => !key.endsWith('_one'))
    .flatMap((key) => (key.endsWith('_other') ? forms.map((form) => key.replace(/other$/, form)) : key))
    .filter((key) => !(key in texts));
}

/** English texts under another language's plural keys, and kept in their own direction. */
function inFormsOf(language: string, texts: Texts, english: Placeholders): Texts {
  const keep = directionOf(language) === 'rtl' ? bidiIsolate : String;
  return Object.fromEntries(
    missingKeys({}, language, Object.keys(english)).flatMap((key) => {
      const text = texts[key] ?? texts[key.replace(/_(zero|two|few|many)$/, '_other')];
      return text === undefined ? [] : [[key, keep(text)]];
    }),
  );
}
