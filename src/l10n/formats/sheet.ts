import { FileError, isBlank, type Entry, type Reading, type ReadOptions } from '../entry.ts';
import { samplesText, type Row } from '../units.ts';
import { columnsOf, headings, isHeader, isHeaderFor, languageIn } from './columns.ts';

export interface Cell {
  readonly text: string;
  readonly unreadable?: string;
}

export interface SheetRow {
  readonly place: string;
  readonly cells: readonly (Cell | undefined)[];
}

const NOT_MARKED = /^(|no?|false|0|-|ok|done)$/i;
const REVIEW_STATUS =
  /needs|fuzzy|draft|unreviewed|not |pending|reject|progress|\b(review|new|initial|to ?do|to check)\b/i;

/** Such as #NAME?, #NOM?, #¡VALOR! and #N/A. */
const FORMULA_ERROR = /^(#[¿¡]?[\p{Lu}/0]{3,}[?!]|#N\/A|Err:\d{3})$/u;

export const TYPE_AS_TEXT = 'Format the cell as text, and type it again.';

/** A spreadsheet shows such text as it is only after an apostrophe. One that is there already gets another. */
const LIKE_A_FORMULA = /^'*[=+\-@\t\r\n]/;

export function guarded(text: string): string {
  return LIKE_A_FORMULA.test(text) ? `'${text}` : text;
}

export function unguarded(text: string): string {
  return text.startsWith("'") && LIKE_A_FORMULA.test(text) ? text.slice(1) : text;
}

export function cellsOf(rows: readonly Row[], language: string): string[][] {
  return [
    headings(language),
    ...rows.map((row) => [
      row.key,
      row.english,
      row.text,
      row.note,
      samplesText(row),
      `${row.limit ?? ''}`,
      '',
    ]),
  ];
}

export function headerIn(rows: readonly SheetRow[]): SheetRow | undefined {
  return rows.find((row) => isHeader(textsIn(row)));
}

/** A title may pass for a header, but has no column for the language. */
export function headerFor(rows: readonly SheetRow[], options: ReadOptions): SheetRow | undefined {
  return rows.find((row) => isHeaderFor(textsIn(row), options));
}

export function readSheet(rows: readonly SheetRow[], options: ReadOptions): Reading {
  const header = headerFor(rows, options) ?? headerIn(rows);
  if (!header) {
    const [key, , translation] = headings(options.language);
    throw new FileError(`It has no header row. Add one, with columns headed "${key}" and "${translation}".`);
  }
  const names = textsIn(header);
  const columns = columnsOf(names, options);
  const entries = rows.slice(rows.indexOf(header) + 1).flatMap(({ place, cells }): Entry[] => {
    const trimmed = (column: number): string => cells[column]?.text.trim() ?? '';
    const key = trimmed(columns.key);
    const { text, unreadable } = cells[columns.text] ?? { text: '' };
    if (key === names[columns.key]?.trim() || (key === '' && isBlank(text))) return [];
    const fault =
      unreadable ??
      (key === '' ? 'The row has a translation but no key. Put its key back.' : undefined) ??
      (FORMULA_ERROR.test(text)
        ? `The spreadsheet took it for a formula: ${text} ${TYPE_AS_TEXT}`
        : undefined);
    const forReview =
      columns.reviews.some((column) => !NOT_MARKED.test(trimmed(column))) ||
      columns.statuses.some((column) => REVIEW_STATUS.test(trimmed(column)));
    return [{ key, text, place, english: trimmed(columns.english), forReview, unreadable: fault }];
  });
  // A column that was asked for by name is taken whatever its heading says.
  const said = options.column === undefined ? languageIn(names[columns.text] ?? '') : undefined;
  return { entries, ...(said && { languages: [said] }) };
}

function textsIn({ cells }: SheetRow): string[] {
  return Array.from(cells, (cell) => cell?.text ?? '');
}
