// Tells languages apart by their words. The game's own files are the dictionaries: all of them speak of the same things.
import type { Layer } from '../locale/layers.ts';

/** A script without spaces has a word in each letter. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]|[\p{L}\p{M}]+/gu;

/** Endings are dropped, so that another form of a known word is known too. */
const STEM_LETTERS = 6;

export function wordsIn(text: string): string[] {
  const words =
    text
      .replace(/\{+[^{}]*\}+/g, ' ')
      .normalize()
      .toLowerCase()
      .match(WORD) ?? [];
  return words.map((word) => word.slice(0, STEM_LETTERS));
}

export function vocabularyOf(layers: readonly Pick<Layer, 'texts'>[]): Set<string> {
  return new Set(layers.flatMap(({ texts }) => Object.values(texts).flatMap(wordsIn)));
}

/** The share of the words that a vocabulary has. */
export function coverage(words: readonly string[], vocabulary: ReadonlySet<string>): number {
  return words.filter((word) => vocabulary.has(word)).length / Math.max(1, words.length);
}
