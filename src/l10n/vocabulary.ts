// Tells languages apart by their words. The game's own files are the dictionaries: all of them speak of the same things.
import type { Texts } from '../locale/texts.ts';

/** A script without spaces has a word in each letter. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]|[\p{L}\p{M}]+/gu;

/** Endings are dropped, so that another form of a known word is known too. */
const STEM_LETTERS = 6;
const ROOT_LETTERS = 4;

export function wordsIn(text: string): string[] {
  const words =
    text
      .replace(/\{+[^{}]*\}+/g, ' ')
      .normalize()
      .toLowerCase()
      .match(WORD) ?? [];
  return words.map((word) => word.slice(0, STEM_LETTERS));
}

/** The beginnings of words, which related languages share. */
export function rootsIn(text: string): string[] {
  const words = wordsIn(text.normalize('NFD').replace(/\p{M}/gu, ''));
  return words.filter(({ length }) => length > 1).map((word) => word.slice(0, ROOT_LETTERS));
}

/** The workbench judges a file again after each change of an option, against the same languages. */
function remembered<Result>(read: (texts: Texts) => Result): typeof read {
  const results = new WeakMap<Texts, Result>();
  return (texts) => {
    const result = results.get(texts) ?? read(texts);
    results.set(texts, result);
    return result;
  };
}

export const vocabularyOf = remembered(
  (texts): ReadonlySet<string> => new Set(Object.values(texts).flatMap(wordsIn)),
);

export const rootsByKey = remembered(
  (texts): ReadonlyMap<string, readonly string[]> =>
    new Map(Object.entries(texts).map(([key, text]) => [key, rootsIn(text)])),
);

/** The share of the words that a vocabulary has. */
export function coverage(words: readonly string[], vocabulary: ReadonlySet<string>): number {
  return words.filter((word) => vocabulary.has(word)).length / Math.max(1, words.length);
}
