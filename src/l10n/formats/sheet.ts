import { baseLanguage, knownLanguage } from '../../locale/language.ts';
import { FileError, isBlank, type Entry, type ParsedFile, type ReadOptions } from '../entry.ts';
import { isSameLanguage, languageNames } from '../language.ts';
import { bareKey, isGameKey, samplesText, type TranslatedUnit } from '../units.ts';

// What CSV and XLSX share: the columns that go out, and finding them again in what comes back.

export interface Cell {
  readonly text: string;
  readonly unreadable?: string;
}

export interface SheetRow {
  readonly place: string;
  readonly cells: readonly (Cell | undefined)[];
}

export interface ParsedSheet extends ParsedFile {
  /** Where the translations were found. */
  readonly textColumn: number;
}

const NOT_MARKED = /^(|no?|false|0|-|ok|done)$/i;
const REVIEW_STATUS =
  /needs|fuzzy|draft|unreviewed|not |pending|reject|progress|\b(review|new|initial|to ?do|to check)\b/i;

/** Such as #NAME?, #NOM?, #¡VALOR! and #N/A. */
const FORMULA_ERROR = /^(#[¿¡]?[\p{Lu}/0]{3,}[?!]|#N\/A|Err:\d{3})$/u;

export const TYPE_AS_TEXT = 'Format the cell as text, and type it again.';

/** A spreadsheet shows such text as it is only after an apostrophe. One that is there already gets another. */
const LIKE_A_FORMULA = /^'*[=+\-@\t\r\n]/;

export function escapeFormula(text: string): string {
  return LIKE_A_FORMULA.test(text) ? `'${text}` : text;
}

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && LIKE_A_FORMULA.test(text) ? text.slice(1) : text;
}

export function cellsOf(units: readonly TranslatedUnit[], language: string): string[][] {
  return [
    headings(language),
    ...units.map((unit) => [
      unit.key,
      unit.english,
      unit.text,
      unit.note,
      samplesText(unit),
      `${unit.limit ?? ''}`,
      '',
    ]),
  ];
}

export function headerIn(rows: readonly SheetRow[], options?: ReadOptions): SheetRow | undefined {
  return rows.find((row) => isHeader(textsIn(row), options));
}

export function readSheet(rows: readonly SheetRow[], options: ReadOptions): ParsedSheet {
  const header = headerIn(rows, options) ?? headerIn(rows);
  if (!header) {
    const [key, , translation] = headings(options.language);
    throw new FileError(`It has no header row. Add one, with columns headed "${key}" and "${translation}".`);
  }
  const names = textsIn(header);
  const plain = names.map(normalise);
  const body = rows.slice(rows.indexOf(header) + 1);
  // A column that the sheet lacks is -1.
  const columns = {
    key: keyColumn(plain, body),
    english: englishColumn(plain, options.language),
    text: translationColumn(names, options),
    reviews: indexesWhere(plain, (name) => REVIEW.test(name)),
    statuses: indexesWhere(plain, (name) => STATUS.test(name)),
  };
  if (columns.english === columns.text) columns.english = -1;
  const entries = body.flatMap(({ place, cells }): Entry[] => {
    const trimmed = (column: number): string => cells[column]?.text.trim() ?? '';
    const key = bareKey(trimmed(columns.key));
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
  const said = languageIn(names[columns.text] ?? '');
  return { entries, textColumn: columns.text, ...(said && { languages: [said] }) };
}

/** Weblate's sheets have an empty `id` and the key under `context`, so the cells decide between such columns. */
function keyColumn(names: readonly string[], body: readonly SheetRow[]): number {
  const keysIn = (column: number): number =>
    body.filter(({ cells }) => isGameKey(bareKey(cells[column]?.text ?? ''))).length;
  const candidates = KEY.map((name) => names.indexOf(name)).filter((column) => column >= 0);
  return candidates.reduce((best, column) => (keysIn(column) > keysIn(best) ? column : best));
}

function textsIn({ cells }: SheetRow): string[] {
  return Array.from(cells, (cell) => cell?.text ?? '');
}

// The headings that tools and people give each column.
const KEY = ['key', 'keys', 'key name', 'string id', 'identifier', 'id', 'context', 'location'];
const ENGLISH = ['english', 'source', 'source text', 'source string', 'en', 'english (en)'];
const LIKE_ENGLISH =
  /^(english|original|source|en-[a-z]{2})( text)?( ?\((source|english|en|en-[a-z]{2}|us|uk)\))?$/;
const TRANSLATION = /^(?:translations?|target|target text|translated text)(?: ?\((.+)\)| (.+))?$/;
const REVIEW = /^((needs|for|to) )?review\??$|^fuzzy$/;
const STATUS = /^((review|translation) )?(status|state)$/;

function headings(language: string): string[] {
  return ['key', 'english', `translation (${language})`, 'note', 'samples', 'limit', 'needs review'];
}

/** A title may say "Key" too, but it stands alone in its row, or has no column for the language in `options`. */
export function isHeader(cells: readonly string[], options?: ReadOptions): boolean {
  const names = cells.map(normalise).filter((name) => name !== '');
  const hasKey = names.length > 1 && names.some((name) => KEY.includes(name));
  return hasKey && (!options || translationColumns(cells, options).length > 0);
}

function translationColumn(header: readonly string[], options: ReadOptions): number {
  const names = header.map(normalise);
  const ours = translationColumns(header, options);
  // The only translation is read even if it is headed as another language, so that the refusal can say so.
  const isSettled = ours.length > 0 || options.column !== undefined;
  const foreign = indexesWhere(names, (name) => TRANSLATION.test(name) && languageIn(name) !== undefined);
  const found = isSettled || foreign.length !== 1 ? ours : foreign;
  const [text] = found;
  if (text !== undefined && found.length === 1) return text;
  const list = (indexes: readonly number[]): string =>
    indexes.map((index) => `${columnLetter(index)} "${header[index] ?? ''}"`).join(', ');
  const wanted = options.column === undefined ? `the ${options.language} translation` : `"${options.column}"`;
  const cause =
    text === undefined
      ? `No column is headed as ${wanted}. There are ${list(indexesWhere(names, (name) => name !== ''))}`
      : `More than one column may be ${wanted}: ${list(found)}`;
  throw new FileError(`${cause}. Name the right one with --column, by its heading or its letter.`);
}

function translationColumns(header: readonly string[], options: ReadOptions): number[] {
  const names = header.map(normalise);
  const { language, column, ignoreLanguage = false } = options;
  const english = englishColumn(names, language);
  if (column !== undefined) {
    const headed = indexesWhere(names, (name) => name === normalise(column));
    return headed.length > 0
      ? headed
      : indexesWhere(names, (_, index) => columnLetter(index) === column.toUpperCase());
  }
  const spoken = languageNames(language).map(normalise);
  const isOurs = (name: string): boolean => {
    const code = knownLanguage(/\((.+)\)$/.exec(name)?.[1] ?? name);
    return spoken.includes(name) || (code !== undefined && isSameLanguage(code, language));
  };
  const found = indexesWhere(names, (name, index) => {
    if (index === english || KEY.includes(name)) return false;
    const [heading, bracketed, said = bracketed] = TRANSLATION.exec(name) ?? [];
    if (heading === undefined) return isOurs(name);
    return said === undefined || isOurs(said) || (ignoreLanguage && knownLanguage(said) !== undefined);
  });
  // Indonesian's code is also a heading for keys.
  return found.length > 0 || !names.includes('key')
    ? found
    : indexesWhere(names, (name) => name === 'id' && isOurs(name));
}

/** The code in a heading such as "translation (de)", "German (de)" or "de". */
function languageIn(heading: string): string | undefined {
  const name = normalise(heading);
  const [, bracketed, said = bracketed] = TRANSLATION.exec(name) ?? /\((.+)\)$/.exec(name) ?? [];
  return knownLanguage(said ?? (/^[a-z]{2}(-|$)/.test(name) ? name : ''));
}

function englishColumn(names: readonly string[], language: string): number {
  const exact = firstOf(ENGLISH, names);
  if (exact >= 0 || baseLanguage(language) === 'en') return exact;
  const ownWord = normalise(new Intl.DisplayNames(language, { type: 'language' }).of('en') ?? 'en');
  return names.findIndex((name) => name === ownWord || LIKE_ENGLISH.test(name));
}

function indexesWhere(names: readonly string[], test: (name: string, index: number) => boolean): number[] {
  return names.flatMap((name, index) => (test(name, index) ? [index] : []));
}

function firstOf(wanted: readonly string[], names: readonly string[]): number {
  return wanted.map((name) => names.indexOf(name)).find((index) => index >= 0) ?? -1;
}

function normalise(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim()
    .replace(/(?<=\b[a-z]{2}) (?=[a-z]{2}\)?$)/, '-');
}

export function columnLetter(index: number): string {
  return (
    (index < 26 ? '' : columnLetter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
  );
}
