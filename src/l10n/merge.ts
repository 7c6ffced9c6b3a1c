import { isBlank, type Entry, type Reading, type Texts } from './entry.ts';
import { changedPlaceholders, overLimit, strayKey, withCommasBelow } from './faults.ts';
import type { Fault, Finding } from './finding.ts';
import { baseLanguage } from '../locale/language.ts';
import { unitsOf, type Unit } from './units.ts';

export interface MergeOptions {
  readonly english: Texts;
  readonly language: string;
  /** The language as it stands, which is empty for a new one. */
  readonly current: Texts;
  readonly acceptReview?: boolean;
  readonly acceptOutdated?: boolean;
}

export interface Merged {
  /** The whole language, in the order of the English. Nothing that it had is removed. */
  readonly texts: Texts;
  /** The keys whose text is new. */
  readonly changed: readonly string[];
  /** Entries that were not taken. */
  readonly leftOut: readonly Finding[];
  /** Entries that were taken, or were empty, but deserve a look. */
  readonly warnings: readonly Finding[];
}

export function mergeTranslations({ entries, codePage }: Reading, options: MergeOptions): Merged {
  const { english, language, current } = options;
  const units = unitsOf(english, language);
  const disputed = disputedKeys(entries);
  const taken = new Map<string, string>();
  const leftOut: Finding[] = [];
  const warnings: Finding[] = [];
  for (const entry of entries) {
    const { key, place } = entry;
    const unit = units.get(key);
    if (unit && isBlank(entry.text) && !entry.unreadable) {
      if (hasOtherEnglish(entry, unit)) warnings.push({ ...typedOver(entry, unit), key, place });
      continue;
    }
    const fault = unit
      ? (damageTo(entry, unit, codePage) ?? (disputed.has(key) ? DISPUTED : doubtOf(entry, unit, options)))
      : (damageTo(entry) ?? strayKey(key, units));
    if (fault) leftOut.push({ ...fault, key, place });
    if (fault || !unit || taken.has(key)) continue;
    const text = withCommasBelow(language, entry.text);
    const remarks = [
      text === entry.text ? undefined : MENDED,
      overLimit(unit, text),
      straySpace(unit, text),
      englishSentence(unit, language, text),
    ];
    warnings.push(...remarks.flatMap((remark) => (remark ? [{ ...remark, key, place }] : [])));
    taken.set(key, text);
  }
  const changed = [...taken].filter(([key, text]) => !isSameText(text, current.get(key)));
  const all = new Map([...current, ...changed]);
  const inOrder = [...units.keys(), ...all.keys()].flatMap((key) => {
    const text = all.get(key);
    return text === undefined ? [] : [[key, text] as const];
  });
  return { texts: new Map(inOrder), changed: changed.map(([key]) => key), leftOut, warnings };
}

const DISPUTED: Fault = { kind: 'repeated', message: 'The key is repeated with another text. Keep one.' };
const MENDED: Fault = { kind: 'cedilla', message: 'Its cedilla letters, ş or ţ, were changed to ș and ț.' };

function disputedKeys(entries: readonly Entry[]): Set<string> {
  const filled = entries.filter(({ text }) => !isBlank(text));
  const last = new Map(filled.map(({ key, text }) => [key, text]));
  return new Set(filled.filter(({ key, text }) => last.get(key) !== text).map(({ key }) => key));
}

function damageTo({ text, unreadable }: Entry, unit?: Unit, codePage?: string): Fault | undefined {
  if (unreadable) return { kind: 'unreadable', message: unreadable };
  const questions = (words: string): number => words.split('?').length;
  // A program that saves in a code page writes "?" for each letter that the page lacks.
  const suspect = codePage !== undefined || /\?[?\p{L}]/u.test(text);
  const lossy = suspect && questions(text) > questions(unit?.english ?? '');
  if (!lossy && !text.includes('\ufffd')) return undefined;
  const message = `Letters of "${text}" were lost in saving. Type them again, and save the file as UTF-8.`;
  return { kind: 'unreadable', message };
}

function doubtOf(entry: Entry, unit: Unit, options: MergeOptions): Fault | undefined {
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
  return changedPlaceholders(unit, entry.text);
}

/** Tools fill gaps with the English. */
function isStillEnglish(text: string, { english }: Unit, language: string): boolean {
  return baseLanguage(language) !== 'en' && plain(text) === plain(english);
}

function undoesTranslation({ key, text }: Entry, unit: Unit, { language, current }: MergeOptions): boolean {
  const before = current.get(key) ?? '';
  return isStillEnglish(text, unit, language) && !isBlank(before) && plain(before) !== plain(text);
}

/** A word or two may well be borrowed. */
function englishSentence(unit: Unit, language: string, text: string): Fault | undefined {
  const words = text.split(' ').filter((word) => /^\p{L}/u.test(word));
  if (words.length < 3 || !isStillEnglish(text, unit, language)) return undefined;
  return { kind: 'for-review', message: 'It is still the English. Translate it.' };
}

function hasOtherEnglish({ english = '' }: Entry, unit: Unit): boolean {
  return !isBlank(english) && plain(english) !== plain(unit.english);
}

function typedOver({ english = '' }: Entry, unit: Unit): Fault {
  const message =
    `It has no translation, and "${english}" for the English "${unit.english}". ` +
    'If that is the translation, move it to its own place.';
  return { kind: 'english-changed', message };
}

function straySpace({ english }: Unit, text: string): Fault | undefined {
  if (text === text.trim() || english !== english.trim()) return undefined;
  return {
    kind: 'spacing',
    message: 'It begins or ends with a space or a line break. Remove that, unless it is meant.',
  };
}

/** Tools respace text and straighten its quotes, which is no change of meaning. */
function plain(english: string): string {
  return english.normalize('NFKC').replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim();
}

/** A CSV file cannot keep one kind of line end apart from another. */
function isSameText(text: string, before: string | undefined): boolean {
  return text === before || text === before?.replace(/\r\n?/g, '\n');
}
