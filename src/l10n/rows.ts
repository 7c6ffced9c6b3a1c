// A file's entry beside its English and its present translation, and what can be seen of a text in any language.
import { isBlank, isSameWording, type Entry } from './entry.ts';
import { isEnglish } from './language.ts';
import { translatedTexts, type LanguageState } from './layers.ts';
import { unitsOf, type Unit } from './units.ts';

export interface Row extends Entry {
  readonly unit: Unit;
  /** The translation that it would replace. */
  readonly before: string | undefined;
  /** It has a text, and another than before. */
  readonly isNew: boolean;
  /** Its text is just the English. */
  readonly isFiller: boolean;
}

/** The entries that have one of the game's keys. */
export function rowsOf(entries: readonly Entry[], state: LanguageState): Row[] {
  const { english, language, others = [] } = state;
  const [units, translated] = [unitsOf(english, language), translatedTexts(state)];
  // A tool may have filled the gaps from an older English, or from the shipped one and not the operator's.
  const sources = others.filter((layer) => layer.language === 'en');
  return entries.flatMap((entry) => {
    const { key } = entry;
    const unit = units.get(key);
    if (!unit) return [];
    const [text, before] = [isBlank(entry.text) ? '' : entry.text, translated[key]];
    const fillers = [
      unit.english,
      entry.english ?? unit.english,
      ...sources.flatMap(({ texts }) => texts[key] ?? []),
    ];
    const isFiller =
      text !== '' && !isEnglish(language) && fillers.some((filler) => isSameWording(text, filler));
    return {
      ...entry,
      text,
      unit,
      before,
      isFiller,
      isNew: text !== '' && !isSameWording(text, before ?? ''),
    };
  });
}

export function endsSentence(text: string): boolean {
  return /[\p{Sentence_Terminal}…;][\p{Pe}\p{Pf}\p{Pi}\p{Cf}\s"']*$/u.test(text);
}

export function sentencesIn(text: string): number {
  return text.match(/\p{Sentence_Terminal}(?!\d)/gu)?.length ?? 0;
}

/** How long the language's texts are beside the English. */
export function lengthRatio(rows: readonly Row[]): number {
  const filled = rows.filter(({ text }) => text !== '');
  // The start keeps a few rows from deciding it.
  const total = (lengthOf: (row: Row) => number): number =>
    filled.reduce((sum, row) => sum + lengthOf(row), 100);
  return total(({ text }) => text.length) / total(({ unit }) => unit.english.length);
}

const QUOTED_LENGTH = 50;

/** For a message. */
export function quoted(text: string): string {
  return `"${text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text}"`;
}
