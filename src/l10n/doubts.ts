// Why a file may be wrong as a whole, although each of its entries could pass.
import { baseLanguage, DEFAULT_LANGUAGE, knownLanguage } from '../locale/language.ts';
import type { Layer } from '../locale/layers.ts';
import { findCut } from './cuts.ts';
import type { Entry, ParsedFile, ReadOptions } from './entry.ts';
import { isEnglish, isSameLanguage } from './language.ts';
import type { LanguageState } from './layers.ts';
import { describeSlip } from './slips.ts';
import { endsSentence, quoted, type Row } from './rows.ts';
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
  const ofLanguage = sourceDoubt(rows, options) ?? languageDoubt(file, changes, options);
  const slip = ofLanguage || changes.length === 0 ? undefined : describeSlip(rows, options);
  const cut = findCut(file, rows);
  return [
    ofLanguage ?? declarationDoubt(file, changes, options) ?? lettersDoubt(rows),
    cut && doubt('cut-short', cut.message),
    slip === undefined ? undefined : doubt('slipped', slip),
  ].filter((found) => found !== undefined);
}

function doubt(kind: Doubt['kind'], message: string, language?: string): Doubt {
  return { kind, message, override: kind === 'declared-language' ? 'ignoreLanguage' : 'force', language };
}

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
    .map((layer) => ({ ...layer, share: coverage(words, vocabularyOf(layer.texts)) }))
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

function sourceDoubt(rows: readonly Row[], { language, english }: DoubtOptions): Doubt | undefined {
  if (!isPaddedWithEnglish(rows)) return undefined;
  // The English of another release differs in a few texts.
  const rest = rows.flatMap(({ text, isFiller }) => (isFiller ? [] : wordsIn(text)));
  if (rest.length > 0 && coverage(rest, vocabularyOf(english)) < SAME_LANGUAGE) return undefined;
  const message = `It holds the English source, and no ${nameOf(language)}. Ask for the translated file.`;
  return doubt('english', message, DEFAULT_LANGUAGE);
}

/** A change with its words. */
interface Worded extends Row {
  readonly words: readonly string[];
  /** It is a name or a term with no word but those of its English. */
  readonly isBorrowed: boolean;
}

function languageDoubt(file: ParsedFile, rows: readonly Row[], options: DoubtOptions): Doubt | undefined {
  if (rows.length === 0) return undefined;
  const { language, others = [] } = options;
  const own = ownVocabulary(options);
  const changes = rows.map((row) => {
    const [words, english] = [wordsIn(row.text), new Set(wordsIn(row.unit.english))];
    return { ...row, words, isBorrowed: !endsSentence(row.text) && coverage(words, english) === 1 };
  });
  const isDeclared = file.languages
    ?.map(knownLanguage)
    .some((code) => code && isSameLanguage(code, language));
  const [found] = others
    .filter((layer) => !isSameLanguage(baseLanguage(layer.language), baseLanguage(language)))
    .map((layer) => {
      const theirs = vocabularyOf(layer.texts);
      const foreign =
        own.size < FULL_VOCABULARY ? copiedFrom(layer, changes, isDeclared) : writtenIn(layer, changes, own);
      return {
        code: layer.language,
        foreign,
        known: wordsOf(foreign).filter((word) => theirs.has(word)).length,
      };
    })
    .sort((a, b) => b.known - a.known);
  const examples = (some: readonly Row[]): string =>
    some
      .slice(0, 2)
      .map(({ key, text }) => `${key} is ${quoted(text)}`)
      .join(' and ');
  const fix = 'Check that it is the right file and column.';
  if (found && found.foreign.length > 0) {
    const { code, foreign } = found;
    const message = `It has texts in ${nameOf(code)}, not ${nameOf(language)}: ${examples(foreign)}. ${fix}`;
    return doubt('language', message, code);
  }
  if (own.size < FULL_VOCABULARY) return undefined;
  const words = wordsOf(changes);
  const isStrange = words.length >= ENOUGH_WORDS && coverage(words, own) < OTHER_LANGUAGE;
  const strange = isStrange ? changes : inAnotherScript(changes, own);
  if (strange.length === 0) return undefined;
  const message = `Its texts share few words with the present ${nameOf(language)}, and seem to be in another language: ${examples(strange)}. ${fix}`;
  return doubt('language', message);
}

/** A language with more letters than this, such as Chinese, has not shown them all. */
const LARGEST_ALPHABET = 100;

function inAnotherScript(changes: readonly Worded[], own: ReadonlySet<string>): Worded[] {
  const alphabet = new Set([...own].join(''));
  if (alphabet.size > LARGEST_ALPHABET) return [];
  return changes.filter(({ words, isBorrowed }) => {
    const letters = Array.from(words.join(''));
    return !isBorrowed && letters.length > 1 && coverage(letters, alphabet) === 0;
  });
}

function ownVocabulary({
  language,
  current,
  inherited = {},
  english,
  others = [],
}: DoubtOptions): Set<string> {
  const shipped = others.filter((layer) => layer.language === language);
  const all = [current, inherited, ...shipped.map(({ texts }) => texts), isEnglish(language) ? english : {}];
  return new Set(all.flatMap((texts) => [...vocabularyOf(texts)]));
}

function wordsOf(rows: readonly Worded[]): string[] {
  return rows.flatMap(({ words }) => words);
}

function isMostOf(some: readonly Worded[], all: readonly Worded[]): boolean {
  return wordsOf(some).length > wordsOf(all).length / 2;
}

function copiesOf({ texts }: Layer, changes: readonly Worded[]): Worded[] {
  return changes.filter(({ key, text }) => text === texts[key]);
}

/** For a new language, where a neighbour such as Galician must not pass for Spanish by a sentence or two. */
function copiedFrom(layer: Layer, changes: readonly Worded[], isDeclared = false): readonly Worded[] {
  const copies = copiesOf(layer, changes);
  const replaces = copies.filter(({ before }) => before !== undefined).length >= 3;
  if (isMostOf(copies, changes) && (replaces || wordsOf(copies).length >= ENOUGH_WORDS)) return copies;
  const long = copies.filter(({ words }) => words.length >= 12);
  if (long.length >= 3) return long;
  // Norwegian has as many of the words of Danish as another Danish translation would.
  if (isDeclared) return [];
  const words = wordsOf(changes);
  return words.length >= ENOUGH_WORDS && coverage(words, vocabularyOf(layer.texts)) >= SAME_LANGUAGE
    ? changes
    : [];
}

/** The changes that have the layer's words and not the language's own, if they are too many for chance. */
function writtenIn(layer: Layer, changes: readonly Worded[], own: ReadonlySet<string>): readonly Worded[] {
  const theirs = vocabularyOf(layer.texts);
  const isTheirs = (words: readonly string[]): boolean => {
    const onlyTheirs = new Set(words.filter((word) => theirs.has(word) && !own.has(word))).size;
    const onlyOurs = new Set(words.filter((word) => own.has(word) && !theirs.has(word))).size;
    return onlyTheirs >= 3 + 3 * onlyOurs && coverage(words, theirs) >= 0.6;
  };
  // Any language may borrow English terms.
  if (isEnglish(layer.language) && !changes.some(({ text }) => endsSentence(text))) return [];
  const native = changes.filter(({ isBorrowed }) => !isBorrowed);
  const sentences = native.filter(({ words }) => isTheirs(words));
  if (sentences.length >= 3 || isMostOf(sentences, changes)) return sentences;
  const copies = copiesOf(layer, native).filter(({ words }) => coverage(words, own) < 0.5);
  if (copies.length >= Math.min(8, Math.max(2, changes.length / 2))) return copies;
  return isTheirs(wordsOf(native)) ? native : [];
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
  const isOurs =
    replacing.length === 0 ||
    coverage(
      replacing.flatMap(({ text }) => wordsIn(text)),
      ownVocabulary(options),
    ) >= 0.5;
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
