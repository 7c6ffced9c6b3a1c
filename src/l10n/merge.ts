import type { Texts } from '../locale/texts.ts';
import { brokenTextFault, lengthFault, unknownKeyFault, withCommasBelow } from './check.ts';
import { cutWarnings, findCut, isUnfinished } from './cuts.ts';
import { doubtsAbout, isPaddedWithEnglish, type Doubt, type DoubtOptions } from './doubts.ts';
import { isBlank, isSameWording, type Entry, type Fault, type Finding, type ParsedFile } from './entry.ts';
import { translatedTexts } from './layers.ts';
import { quoted, rowsOf, type Row } from './rows.ts';
import { meansTheSame } from './slips.ts';
import { unitsOf, type Unit } from './units.ts';

export interface MergeOptions extends DoubtOptions {
  readonly acceptReview?: boolean;
  readonly acceptOutdated?: boolean;
  /** Takes a file that looks wrong as a whole. */
  readonly force?: boolean;
  /** Stores even the texts that an export brings back untouched. */
  readonly whole?: boolean;
}

export interface Change {
  readonly key: string;
  readonly before: string | undefined;
  readonly after: string;
}

export interface MergeResult {
  /** The language's own file, in the order of the English. While there is a doubt, it is as it was. */
  readonly texts: Texts;
  /** What players would read differently. */
  readonly changes: readonly Change[];
  /** The keys of those changes. */
  readonly changed: readonly string[];
  /** Entries that were not taken. */
  readonly leftOut: readonly Finding[];
  /** Entries that were taken, or were empty, but deserve a look. */
  readonly warnings: readonly Finding[];
  /** Why the file is refused as a whole. */
  readonly doubts: readonly Doubt[];
}

/** Lays a translator's file over a language. */
export function mergeTranslations(file: ParsedFile, options: MergeOptions): MergeResult {
  const units = unitsOf(options.english, options.language);
  const rows = rowsOf(file.entries, options);
  const { taken, leftOut, warnings } = sortEntries(file, rows, units, options);
  const translated = translatedTexts(options);
  const changes = [...taken]
    .filter(([key, text]) => !isSameText(text, translated[key]))
    .map(([key, after]) => ({ key, before: translated[key], after }));
  // A draft is often another key's text, and says nothing about the file until it is accepted.
  const judged = rows.map((row) => (row.forReview && !options.acceptReview ? { ...row, isNew: false } : row));
  const doubts = options.force ? [] : doubtsAbout(file, judged, options);
  return {
    texts: doubts.length > 0 ? options.current : storedTexts(rows, taken, units, options),
    changes,
    changed: changes.map(({ key }) => key),
    leftOut,
    warnings: [...warnings, ...cutWarnings(file, rows, units)],
    doubts,
  };
}

function sortEntries(
  file: ParsedFile,
  rows: readonly Row[],
  units: ReadonlyMap<string, Unit>,
  options: MergeOptions,
): { taken: Map<string, string>; leftOut: Finding[]; warnings: Finding[] } {
  const { entries, inCodePage } = file;
  const cutRow = findCut(file, rows)?.row;
  const conflicting = conflictingKeys(entries);
  const isPadded = isPaddedWithEnglish(rows) && !(options.force && options.acceptReview);
  const owners = new Map(
    Object.entries(translatedTexts(options)).map(([key, text]) => [text, units.get(key)]),
  );
  const taken = new Map<string, string>();
  const leftOut: Finding[] = [];
  const warnings: Finding[] = [];
  let next = 0;
  for (const entry of entries) {
    const { key, place } = entry;
    const row = units.has(key) ? rows[next++] : undefined;
    if (row?.text === '' && !entry.unreadable) {
      if (hasOtherEnglish(row)) warnings.push({ ...typedOverWarning(row), key, place });
      continue;
    }
    const fault = row
      ? (damageFault(entry, row.unit, inCodePage) ??
        (row === cutRow ? CUT : undefined) ??
        (conflicting.has(key) ? CONFLICT : contentFault(row, isPadded, options)))
      : (damageFault(entry) ?? unknownKeyFault(key, units));
    if (fault) leftOut.push({ ...fault, key, place });
    if (fault || !row || taken.has(key)) continue;
    const text = withCommasBelow(options.language, entry.text);
    const remarks = [
      text === entry.text ? undefined : CEDILLA_CHANGED,
      lengthFault(row.unit, text),
      spacingWarning(row.unit, text),
      controlWarning(text),
      untranslatedWarning(row),
      borrowedWarning(row, owners.get(text)),
    ];
    warnings.push(...remarks.flatMap((remark) => (remark ? [{ ...remark, key, place }] : [])));
    taken.set(key, text);
  }
  return { taken, leftOut, warnings };
}

/**
 * What an export brings back untouched is not stored, so that a later fix to it shows through. A file with only
 * some texts names them on purpose, and they must outlast a change of the layer below.
 */
function storedTexts(
  rows: readonly Row[],
  taken: ReadonlyMap<string, string>,
  units: ReadonlyMap<string, Unit>,
  { current, inherited = {}, whole }: MergeOptions,
): Texts {
  const isExport = rows.filter(({ text }) => text !== '').length > Object.keys(inherited).length / 2;
  const all = new Map(Object.entries(current));
  for (const [key, text] of taken) {
    if (isSameText(text, current[key])) continue;
    if (isExport && !whole && isSameText(text, inherited[key])) all.delete(key);
    else all.set(key, text);
  }
  const inOrder = [...units.keys(), ...all.keys()].flatMap((key) => {
    const text = all.get(key);
    return text === undefined ? [] : [[key, text] as const];
  });
  return Object.fromEntries(inOrder);
}

const CONFLICT: Fault = { kind: 'repeated', message: 'The key is repeated with another text. Keep one.' };
/** Even a file that is taken by force gives no half text. */
const CUT: Fault = {
  kind: 'cut-short',
  message: 'The file ends in this entry. If its text is whole, add an empty line after it.',
};
const CEDILLA_CHANGED: Fault = {
  kind: 'cedilla',
  message: 'Its cedilla letters, ş or ţ, were changed to ș and ț.',
};

function conflictingKeys(entries: readonly Entry[]): Set<string> {
  const filled = entries.filter(({ text }) => !isBlank(text));
  const last = new Map(filled.map(({ key, text }) => [key, text]));
  return new Set(filled.filter(({ key, text }) => last.get(key) !== text).map(({ key }) => key));
}

function damageFault({ text, unreadable }: Entry, unit?: Unit, inCodePage = false): Fault | undefined {
  if (unreadable) return { kind: 'unreadable', message: unreadable };
  const questions = (words: string): number => words.split('?').length;
  // A program that saves in a code page writes "?" for each letter that the page lacks.
  const suspect = inCodePage || /\?[?\p{L}]/u.test(text);
  const lossy = suspect && questions(text) > questions(unit?.english ?? '');
  if (!lossy && !text.includes('\ufffd')) return undefined;
  const message = `Letters of "${text}" were lost in saving. Type them again, and save the file as UTF-8.`;
  return { kind: 'unreadable', message };
}

function contentFault(row: Row, isPadded: boolean, options: MergeOptions): Fault | undefined {
  const { text, before, unit } = row;
  const isFiller = row.isFiller && row.isNew;
  if (isFiller && isPadded) {
    return { kind: 'for-review', message: 'It is still the English. Translate it, or leave it empty.' };
  }
  if (row.forReview && !options.acceptReview) {
    return {
      kind: 'for-review',
      message: 'It is marked for review. Clear the mark, or use --accept-review.',
    };
  }
  if (isFiller && before !== undefined && !options.acceptReview) {
    return {
      kind: 'for-review',
      message: 'It would replace a translation with the English. If that is meant, use --accept-review.',
    };
  }
  if (!options.acceptOutdated && hasOtherEnglish(row)) {
    const message =
      `The English has changed from "${row.english ?? ''}" to "${unit.english}". ` +
      'Translate it from a new export, or use --accept-outdated.';
    return { kind: 'english-changed', message };
  }
  const broken = brokenTextFault(unit, text);
  if (broken || options.force || !isUnfinished(text, before ?? '')) return broken;
  return { kind: 'cut-short', message: `It breaks off after ${quoted(text)}. Finish the sentence.` };
}

/** A word or two may well be borrowed. */
function untranslatedWarning({ text, isFiller }: Row): Fault | undefined {
  const words = text.split(' ').filter((word) => /^\p{L}/u.test(word));
  if (words.length < 3 || !isFiller) return undefined;
  return { kind: 'for-review', message: 'It is still the English. Translate it.' };
}

/** `owner` is the unit that has the same translation already. */
function borrowedWarning(row: Row, owner: Unit | undefined): Fault | undefined {
  if (!owner || !row.isNew || row.before === undefined || meansTheSame(row.unit, owner)) return undefined;
  const message = `It is the text of ${owner.key}, ${quoted(owner.english)}. Check that it is in the right row.`;
  return { kind: 'moved', message };
}

function hasOtherEnglish({ english = '', unit }: Row): boolean {
  return !isBlank(english) && !isSameWording(english, unit.english);
}

function typedOverWarning({ english = '', unit }: Row): Fault {
  const message =
    `It has no translation, and "${english}" for the English "${unit.english}". ` +
    'If that is the translation, move it to its own place.';
  return { kind: 'english-changed', message };
}

function spacingWarning({ english }: Unit, text: string): Fault | undefined {
  if (text === text.trim() || english !== english.trim()) return undefined;
  return {
    kind: 'spacing',
    message: 'It begins or ends with a space or a line break. Remove that, unless it is meant.',
  };
}

function controlWarning(text: string): Fault | undefined {
  if (!/(?![\t\n\r])\p{Cc}/u.test(text)) return undefined;
  return { kind: 'markup', message: 'It has an invisible control character. Type the text again.' };
}

/** A CSV file cannot keep one kind of line end apart from another. */
function isSameText(text: string, before: string | undefined): boolean {
  return text === before || text === before?.replace(/\r\n?/g, '\n');
}
