import { DEFAULT_LANGUAGE } from '../locale/language.ts';
import { languageChain, mergeLayers, type Layer } from '../locale/layers.ts';
import { placeholdersOf, type Texts } from '../locale/texts.ts';
import { isBlank } from './entry.ts';
import { isEnglish } from './language.ts';

/** A language as it stands, for an export, an import or a check. */
export interface LanguageState {
  readonly language: string;
  /** The source, with the operator's rewording. */
  readonly english: Texts;
  /** The language's own file, which is empty if there is none. */
  readonly current: Texts;
  /** The translations under that file: the shipped language's and the parent's, but never an English fallback. */
  readonly inherited?: Texts;
  /** Every file, by which one in the wrong language is recognised. */
  readonly others?: readonly Layer[];
}

/** Lays an operator's files over the shipped ones, as the page does. */
export function languageState(
  language: string,
  own: readonly Layer[],
  shipped: readonly Layer[],
): Required<LanguageState> {
  const others = [...own, ...shipped];
  const layersOf = (code: string): Layer[] => others.filter((layer) => layer.language === code);
  const sources = layersOf(DEFAULT_LANGUAGE);
  const base = Object.fromEntries(sources.flatMap(({ texts }) => Object.entries(texts)));
  const placeholders = placeholdersOf(base);
  const merged = (code: string, layers: readonly Layer[]): Texts =>
    mergeLayers(
      code,
      layers.map((layer) => ({ ...layer, texts: withoutBlanks(layer.texts) })),
      placeholders,
    ).texts;
  const file = own.find((layer) => layer.language === language);
  const codes = shipped.map((layer) => layer.language);
  const under = languageChain(language, codes)
    .filter((code) => code !== DEFAULT_LANGUAGE || isEnglish(language))
    .flatMap(layersOf)
    .filter((layer) => layer !== file);
  return {
    language,
    // The shipped English gives the keys their order.
    english: { ...sources.at(-1)?.texts, ...merged(DEFAULT_LANGUAGE, sources) },
    current: file?.texts ?? {},
    inherited: merged(language, under),
    others,
  };
}

/** All that is translated. A damaged text of the language's own file stays, so that a translator can mend it. */
export function translatedTexts({ current, inherited }: Pick<LanguageState, 'current' | 'inherited'>): Texts {
  return { ...inherited, ...withoutBlanks(current) };
}

function withoutBlanks(texts: Texts): Texts {
  return Object.fromEntries(Object.entries(texts).filter(([, text]) => !isBlank(text)));
}
