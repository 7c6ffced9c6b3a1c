// Finds that a file is cut short, in the formats that do not close with a mark of their own: CSV and PO.
import { placeholdersIn } from '../locale/texts.ts';
import type { Finding, ParsedFile } from './entry.ts';
import { endsSentence, lengthRatio, quoted, sentencesIn, type Row } from './rows.ts';
import type { Unit } from './units.ts';

/** A file of fewer entries is typed by hand, and often lacks its last line break. */
const LONG_FILE = 10;

export interface Cut {
  readonly message: string;
  /** The row that the cut may have damaged. */
  readonly row: Row | undefined;
}

export function findCut({ entries, end }: ParsedFile, rows: readonly Row[]): Cut | undefined {
  const last = rows.at(-1);
  const row = last?.key === entries.at(-1)?.key ? last : undefined;
  if (end?.isCut) {
    const message = `It is cut short: it ends in the middle of ${end.place}. Ask for the whole file.`;
    return { message, row: row?.place === end.place ? row : undefined };
  }
  if (!end || !row?.isNew || !breaksOff(row, rows)) return undefined;
  const message =
    `It seems to be cut short: it ends in ${end.place}, where ${row.key} is ${quoted(row.text)}. ` +
    'Ask for the whole file.';
  return { message, row };
}

/** True if a text is only the beginning of a sentence that was whole before. */
export function isUnfinished(text: string, before: string): boolean {
  const isStart = before.startsWith(text) && /\p{L}/u.test(before.slice(text.length));
  return isStart && endsSentence(before) && !endsSentence(text) && before.split(' ').length > 3;
}

/** For a text that nothing in the file closes. */
function breaksOff(row: Row, rows: readonly Row[]): boolean {
  const { text, before = '', unit } = row;
  const isLong = rows.length >= LONG_FILE;
  const lacksSentence = sentencesIn(text) < sentencesIn(unit.english);
  if (/\{[^}]*\}?$/.test(text) || isUnfinished(text, before)) return true;
  if (text.endsWith(' ') && (isLong || lacksSentence)) return true;
  if (before.startsWith(text)) {
    return isLong || endsSentence(text) || /^[\p{L}\p{M}]/u.test(before.slice(text.length));
  }
  const others = rows.filter((other) => other !== row && other.text !== '');
  // Thai, for one, ends no sentence with a mark.
  const sentences = others.filter((other) => endsSentence(other.unit.english));
  const isMarked = sentences.filter((other) => endsSentence(other.text)).length >= sentences.length / 2;
  if (isMarked && endsSentence(unit.english) && !endsSentence(text)) return true;
  const share = text.length / unit.english.length / lengthRatio(others);
  if (lacksSentence && share < 0.8) return true;
  const lacksPlaceholder = placeholdersIn(text).length < placeholdersIn(unit.english).length && !unit.plural;
  return isLong && (lacksPlaceholder || share < 0.4);
}

/** The cuts that cannot be told from a good file: between two entries, or in a short text that is new. */
export function cutWarnings(
  file: ParsedFile,
  rows: readonly Row[],
  units: ReadonlyMap<string, Unit>,
): Finding[] {
  const last = rows.at(-1);
  if (!last || rows.length < LONG_FILE) return [];
  const keys = [...units.values()].filter(({ plural }) => !plural?.optional).map(({ key }) => key);
  const isStart = rows.length < keys.length && rows.every(({ key }, at) => key === keys[at]);
  const isOpen = file.end !== undefined && last.isNew && !endsSentence(last.text);
  if (!isStart && !isOpen) return [];
  const how = isStart
    ? `before the last ${keys.length - rows.length} of the texts`
    : `with ${quoted(last.text)}`;
  return [
    { kind: 'cut-short', key: '', message: `The file ends at ${last.key}, ${how}. Check that it is whole.` },
  ];
}
