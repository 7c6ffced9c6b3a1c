// Why a file may be wrong as a whole, although each of its entries could pass.
import { baseLanguage, DEFAULT_LANGUAGE, knownLanguage } from '../locale/language.ts';
import type { Layer } from '../locale/layers.ts';
import { placeholdersIn } from '../locale/texts.ts';
import { isSameWording, type Entry, type ParsedFile, type ReadOptions } from './entry.ts';
import { isEnglish, isSameLanguage } from './language.ts';
import type { LanguageState } from './layers.ts';
import { describeSlip } from './slips.ts';
import { endsSentence, isUnfinished, lengthRatio, quoted, sentencesIn, type Row } from './rows.ts';
import { coverage, vocabularyOf, wordsIn } from './vocabulary.ts';

export interface Doubt {
  readonly kind: 'declared-language' | 'language' | 'english' | 'letters' | 'cut-short' | 'slipped';
  /** The cause and the fix. */
  readonly message: string;
  /** The option that takes the file all the same. */
  readonly override: 'ignoreLanguage' | 'force';
  /** The language that the file seems to be in. */
  readonly language?: string;
}

export interface DoubtOptions extends LanguageState, Pick<ReadOptions, 'column' | 'ignoreLanguage'> {}

/** `rows` are the file's entries that have one of the game's keys, in the file's order. */
export function doubtsAbout(file: ParsedFile, rows: readonly Row[], options: DoubtOptions): Doubt[] {
  const changes = rows.filter(({ isNew, isFiller }) => isNew && !isFiller);
  const ofLanguage = sourceDoubt(rows, changes, options) ?? languageDoubt(changes, options);
  const slip = ofLanguage ? undefined : describeSlip(rows, options);
  return [
    ofLanguage ?? declarationDoubt(file, changes, options) ?? lettersDoubt(rows),
    cutDoubt(file, rows),
    slip === undefined ? undefined : doubt('slipped', slip),
  ].filter((found) => found !== undefined);
}

function doubt(kind: Doubt['kind'], message: string, language?: string): Doubt {
  return { kind, message, override: kind === 'declared-language' ? 'ignoreLanguage' : 'force', language };
}

// Another language

/** Fewer words than this prove nothing by their share. */
const ENOUGH_WORDS = 30;
/** A language with this many different words is known well enough to tell what is foreign to it. */
const FULL_VOCABULARY = 300;
/** Another translation into the same language has more of its words, and a neighbouring language has fewer. */
const SAME_LANGUAGE = 0.75;
/** Even a free retranslation keeps more than this. */
const OTHER_LANGUAGE = 0.4;

const nameOf = (code: string): string =>
  `${new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code} (${code})`;

/** The language that a file's texts are evidently in, if it is one of these. */
export function recogniseLanguage(
  entries: readonly Pick<Entry, 'text'>[],
  layers: readonly Layer[],
): string | undefined {
  const words = entries.flatMap(({ text }) => wordsIn(text));
  const [best] = layers
    .map((layer) => ({ ...layer, share: coverage(words, vocabularyOf([layer])) }))
    .sort((a, b) => b.share - a.share);
  return best && words.length >= ENOUGH_WORDS && best.share >= SAME_LANGUAGE ? best.language : undefined;
}

/** A market that says Hit, Stand and Flush has no more such terms than this. */
const MOST_BORROWED = 30;

/** Tools fill a file's gaps with the English. A word or two may be borrowed on purpose, but not whole sentences. */
export function isPaddedWithEnglish(rows: readonly Row[]): boolean {
  const filler = rows.filter(({ isFiller, isNew }) => isFiller && isNew);
  const sentences = filler.filter(({ text }) => endsSentence(text) && wordsIn(text).length >= 3);
  const replacing = filler.filter(({ before }) => before !== undefined);
  return sentences.length > 1 || replacing.length > MOST_BORROWED;
}

function sourceDoubt(
  rows: readonly Row[],
  changes: readonly Row[],
  { language }: DoubtOptions,
): Doubt | undefined {
  const isTranslated = changes.length > 0 || rows.some((row) => row.text === row.before && !row.isFiller);
  if (isTranslated || !isPaddedWithEnglish(rows)) return undefined;
  const message = `It holds the English source, and no ${nameOf(language)}. Ask for the translated file.`;
  return doubt('english', message, DEFAULT_LANGUAGE);
}

function languageDoubt(changes: readonly Row[], options: DoubtOptions): Doubt | undefined {
  const { language, others = [] } = options;
  const own = ownVocabulary(options);
  const foreign = others.filter(
    (layer) => !isSameLanguage(baseLanguage(layer.language), baseLanguage(language)),
  );
  const [found] = foreign
    .map((layer) => ({ code: layer.language, rows: rowsIn(layer, changes, own) }))
    .sort((a, b) => wordsOf(b.rows).length - wordsOf(a.rows).length);
  const examples = (rows: readonly Row[]): string =>
    rows
      .slice(0, 2)
      .map(({ key, text }) => `${key} is ${quoted(text)}`)
      .join(' and ');
  if (found && found.rows.length > 0) {
    const { code, rows } = found;
    const message =
      `Its texts are in ${nameOf(code)}, not ${nameOf(language)}: ${examples(rows)}. ` +
      `Check that it is the right file and column.`;
    return doubt('language', message, code);
  }
  const words = wordsOf(changes);
  if (own.size < FULL_VOCABULARY || words.length < ENOUGH_WORDS || coverage(words, own) >= OTHER_LANGUAGE) {
    return undefined;
  }
  const message =
    `Its texts share few words with the present ${nameOf(language)}, and seem to be in another language: ` +
    `${examples(changes)}. Check that it is the right file and column.`;
  return doubt('language', message);
}

function ownVocabulary({
  language,
  current,
  inherited = {},
  english,
  others = [],
}: DoubtOptions): Set<string> {
  const shipped = others.filter((layer) => layer.language === language);
  return vocabularyOf([
    { texts: current },
    { texts: inherited },
    ...shipped,
    { texts: isEnglish(language) ? english : {} },
  ]);
}

function wordsOf(rows: readonly Row[]): string[] {
  return rows.flatMap(({ text }) => wordsIn(text));
}

/** The changes that are in the layer's language, if there are too many for chance. */
function rowsIn(layer: Layer, changes: readonly Row[], own: ReadonlySet<string>): readonly Row[] {
  const theirs = vocabularyOf([layer]);
  const copied = changes.filter(({ key, text }) => isSameWording(text, layer.texts[key] ?? ''));
  const isMost = (rows: readonly Row[]): boolean => wordsOf(rows).length > wordsOf(changes).length / 2;
  if (own.size < FULL_VOCABULARY) {
    // With little to compare, a neighbour such as Galician must not pass for Spanish by a sentence or two.
    const replaces = copied.filter(({ before }) => before !== undefined).length >= 3;
    if (isMost(copied) && (replaces || wordsOf(copied).length >= ENOUGH_WORDS)) return copied;
    const long = copied.filter(({ text }) => wordsIn(text).length >= 12);
    if (long.length >= 3) return long;
    return recogniseLanguage(changes, [layer]) ? changes : [];
  }
  const isTheirs = (words: readonly string[]): boolean => {
    const onlyTheirs = new Set(words.filter((word) => theirs.has(word) && !own.has(word))).size;
    const onlyOurs = new Set(words.filter((word) => own.has(word) && !theirs.has(word))).size;
    return onlyTheirs >= 3 + 3 * onlyOurs && coverage(words, theirs) >= 0.6;
  };
  // A few English terms are usual in any casino.
  const isBorrowed = isEnglish(layer.language) && !changes.some(({ text }) => endsSentence(text));
  if (isBorrowed) return [];
  const sentences = changes.filter(({ text }) => isTheirs(wordsIn(text)));
  if (sentences.length >= 3 || isMost(sentences)) return sentences;
  if (
    copied.filter(({ text }) => coverage(wordsIn(text), own) < 0.5).length >= Math.max(2, changes.length / 2)
  ) {
    return copied;
  }
  return isTheirs(wordsOf(changes)) ? changes : [];
}

function declarationDoubt(
  file: ParsedFile,
  changes: readonly Row[],
  options: DoubtOptions,
): Doubt | undefined {
  const { language, ignoreLanguage, column } = options;
  const other = file.languages?.map(knownLanguage).find((code) => code && !isSameLanguage(code, language));
  if (other === undefined || ignoreLanguage) return undefined;
  // Whoever names a column has seen its heading, so that counts only where the texts may bear it out.
  const replacing = changes.filter(({ before }) => before !== undefined);
  const isOurs = replacing.length === 0 || coverage(wordsOf(replacing), ownVocabulary(options)) >= 0.5;
  if (column !== undefined && isOurs) return undefined;
  const message = `It says that its language is ${other}, not ${language}.`;
  return doubt('declared-language', message, other);
}

/** The wrong code page, or a keyboard without accents, takes the language's commonest letter out of every text. */
function lettersDoubt(rows: readonly Row[]): Doubt | undefined {
  const counts = new Map<string, number>();
  for (const letter of rows.flatMap(({ before }) => before?.match(/(?!\p{ASCII})\p{Ll}/gu) ?? [])) {
    counts.set(letter, (counts.get(letter) ?? 0) + 1);
  }
  // Swiss German writes no ß.
  counts.delete('ß');
  const [letter = ''] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
  const had = rows.filter(
    ({ before, text, isFiller }) => text !== '' && !isFiller && before?.includes(letter),
  );
  const lost = had.filter(({ text }) => !text.normalize().includes(letter));
  const [first] = lost;
  if (!first || lost.length < 10 || lost.length < 0.9 * had.length) return undefined;
  const message =
    `${lost.length} texts have lost the letter ${letter}: ${first.key} is ${quoted(first.text)}. ` +
    'Ask for the file as it was typed, saved as UTF-8.';
  return doubt('letters', message);
}

// Cut short

/** A file of fewer entries is typed by hand, and often lacks its last line break. */
const LONG_FILE = 10;

function cutDoubt({ entries, end }: ParsedFile, rows: readonly Row[]): Doubt | undefined {
  if (end === undefined) return undefined;
  const last = rows.at(-1);
  const fix = 'Ask for the whole file.';
  if (end.isCut) return doubt('cut-short', `It is cut short: it ends in the middle of ${end.place}. ${fix}`);
  if (!last || last.key !== entries.at(-1)?.key || !last.isNew || !breaksOff(last, rows)) return undefined;
  const message = `It seems to be cut short: it ends in ${end.place}, where ${last.key} is ${quoted(last.text)}. ${fix}`;
  return doubt('cut-short', message);
}

/** For a text that nothing in the file closes. */
function breaksOff(row: Row, rows: readonly Row[]): boolean {
  const { text, before = '', unit } = row;
  const isLong = rows.length >= LONG_FILE;
  if (/\s$|\{[^}]*\}?$/.test(text) || isUnfinished(text, before)) return true;
  if (before.startsWith(text)) {
    return isLong || endsSentence(text) || /^[\p{L}\p{M}]/u.test(before.slice(text.length));
  }
  const others = rows.filter((other) => other !== row && other.text !== '');
  // Thai, for one, ends no sentence with a mark.
  const sentences = others.filter((other) => endsSentence(other.unit.english));
  const isMarked = sentences.filter((other) => endsSentence(other.text)).length >= sentences.length / 2;
  if (isMarked && endsSentence(unit.english) && !endsSentence(text)) return true;
  const share = text.length / unit.english.length / lengthRatio(others);
  if (sentencesIn(text) < sentencesIn(unit.english) && share < 0.8) return true;
  const lacksPlaceholder = placeholdersIn(text).length < placeholdersIn(unit.english).length && !unit.plural;
  return isLong && (lacksPlaceholder || share < 0.4);
}
