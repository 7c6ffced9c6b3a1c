import { baseLanguage } from '../locale/language.ts';
import type { Texts } from '../locale/texts.ts';
import { lengthFault, placeholderFault, unknownKeyFault, withCommasBelow } from './check.ts';
import { isBlank, type Entry, type Fault, type Finding, type ParsedFile } from './entry.ts';
import { unitsOf, type Unit } from './units.ts';

export interface MergeOptions {
  readonly english: Texts;
  readonly language: string;
  /** The language as it stands, which is empty for a new one. */
  readonly current: Texts;
  readonly acceptReview?: boolean;
  readonly acceptOutdated?: boolean;
}

interface MergeResult {
  /** The whole language, in the order of the English. Nothing that it had is removed. */
  readonly texts: Texts;
  /** The keys whose text is new. */
  readonly changed: readonly string[];
  /** Entries that were not taken. */
  readonly leftOut: readonly Finding[];
  /** Entries that were taken, or were empty, but deserve a look. */
  readonly warnings: readonly Finding[];
}

/** Lays a translator's file over a language. */
export function mergeTranslations({ entries, inCodePage }: ParsedFile, options: MergeOptions): MergeResult {
  const { english, language, current } = options;
  const units = unitsOf(english, language);
  const conflicting = conflictingKeys(entries);
  const taken = new Map<string, string>();
  const leftOut: Finding[] = [];
  const warnings: Finding[] = [];
  for (const entry of entries) {
    const { key, place } = entry;
    const unit = units.get(key);
    if (unit && isBlank(entry.text) && !entry.unreadable) {
      if (hasOtherEnglish(entry, unit)) warnings.push({ ...typedOverWarning(entry, unit), key, place });
      continue;
    }
    const fault = unit
      ? (damageFault(entry, unit, inCodePage) ??
        (conflicting.has(key) ? CONFLICT : contentFault(entry, unit, options)))
      : (damageFault(entry) ?? unknownKeyFault(key, units));
    if (fault) leftOut.push({ ...fault, key, place });
    if (fault || !unit || taken.has(key)) continue;
    const text = withCommasBelow(language, entry.text);
    const remarks = [
      text === entry.text ? undefined : CEDILLA_CHANGED,
      lengthFault(unit, text),
      spacingWarning(unit, text),
      untranslatedWarning(unit, language, text),
    ];
    warnings.push(...remarks.flatMap((remark) => (remark ? [{ ...remark, key, place }] : [])));
    taken.set(key, text);
  }
  const changed = [...taken].filter(([key, text]) => !isSameText(text, current[key]));
  const all = new Map([...Object.entries(current), ...changed]);
  const inOrder = [...units.keys(), ...all.keys()].flatMap((key) => {
    const text = all.get(key);
    return text === undefined ? [] : [[key, text] as const];
  });
  return { texts: Object.fromEntries(inOrder), changed: changed.map(([key]) => key), leftOut, warnings };
}

const CONFLICT: Fault = { kind: 'repeated', message: 'The key is repeated with another text. Keep one.' };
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

function contentFault(entry: Entry, unit: Unit, options: MergeOptions): Fault | undefined {
  if (entry.forReview && !options.acceptReview) {
    return {
      kind: 'for-review',
      message: 'It is marked for review. Clear the mark, or use --accept-review.',
    };
  }
  if (!options.acceptReview && undoesTranslation(entry, unit, options)) {
    return {
      kind: 'for-review',
      message: 'It would replace a translation with the English. If that is meant, use --accept-review.',
    };
  }
  if (!options.acceptOutdated && hasOtherEnglish(entry, unit)) {
    const message =
      `The English has changed from "${entry.english ?? ''}" to "${unit.english}". ` +
      'Translate it from a new export, or use --accept-outdated.';
    return { kind: 'english-changed', message };
  }
  return placeholderFault(unit, entry.text);
}

/** Tools fill gaps with the English. */
function isStillEnglish(text: string, { english }: Unit, language: string): boolean {
  return baseLanguage(language) !== 'en' && normalise(text) === normalise(english);
}

function undoesTranslation({ key, text }: Entry, unit: Unit, { language, current }: MergeOptions): boolean {
  const before = current[key] ?? '';
  return isStillEnglish(text, unit, language) && !isBlank(before) && normalise(before) !== normalise(text);
}

/** A word or two may well be borrowed. */
function untranslatedWarning(unit: Unit, language: string, text: string): Fault | undefined {
  const words = text.split(' ').filter((word) => /^\p{L}/u.test(word));
  if (words.length < 3 || !isStillEnglish(text, unit, language)) return undefined;
  return { kind: 'for-review', message: 'It is still the English. Translate it.' };
}

function hasOtherEnglish({ english = '' }: Entry, unit: Unit): boolean {
  return !isBlank(english) && normalise(english) !== normalise(unit.english);
}

function typedOverWarning({ english = '' }: Entry, unit: Unit): Fault {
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

/** Tools respace text and straighten its quotes, which is no change of meaning. */
function normalise(text: string): string {
  return text.normalize('NFKC').replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim();
}

/** A CSV file cannot keep one kind of line end apart from another. */
function isSameText(text: string, before: string | undefined): boolean {
  return text === before || text === before?.replace(/\r\n?/g, '\n');
}
