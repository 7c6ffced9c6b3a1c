import { FileError, type ReadOptions } from '../entry.ts';
import { baseLanguage, knownLanguage } from '../../locale/language.ts';
import { isSameLanguage, namesOf } from '../language.ts';

const KEY = ['key', 'keys', 'key name', 'string id', 'identifier', 'id', 'context'];
const ENGLISH = ['english', 'source', 'source text', 'source string', 'en', 'english (en)'];
const LIKE_ENGLISH =
  /^(english|original|source|en-[a-z]{2})( text)?( ?\((source|english|en|en-[a-z]{2}|us|uk)\))?$/;
const TRANSLATION = /^(?:translations?|target|target text|translated text)(?: ?\((.+)\)| (.+))?$/;
const REVIEW = /^((needs|for|to) )?review\??$|^fuzzy$/;
const STATUS = /^((review|translation) )?(status|state)$/;

/** Places in a row. One that the sheet lacks is -1. */
export interface Columns {
  readonly key: number;
  readonly english: number;
  readonly text: number;
  readonly reviews: readonly number[];
  readonly statuses: readonly number[];
}

export function headings(language: string): string[] {
  return ['key', 'english', `translation (${language})`, 'note', 'samples', 'limit', 'needs review'];
}

/** A title may say "Key" too, but it stands alone in its row. */
export function isHeader(cells: readonly string[]): boolean {
  const names = cells.map(plain).filter((name) => name !== '');
  return names.length > 1 && names.some((name) => KEY.includes(name));
}

export function isHeaderFor(cells: readonly string[], options: ReadOptions): boolean {
  return isHeader(cells) && translationColumns(cells, options).length > 0;
}

export function columnsOf(header: readonly string[], options: ReadOptions): Columns {
  const names = header.map(plain);
  const every = (wanted: RegExp): number[] => where(names, (name) => wanted.test(name));
  const [key, english] = [firstOf(KEY, names), englishColumn(names, options.language)];
  const found = translationColumns(header, options);
  const [text] = found;
  if (text !== undefined && found.length === 1) {
    const source = english === text ? -1 : english;
    return { key, english: source, text, reviews: every(REVIEW), statuses: every(STATUS) };
  }
  const list = (indexes: readonly number[]): string =>
    indexes.map((index) => `${columnLetter(index)} "${header[index] ?? ''}"`).join(', ');
  const wanted = options.column === undefined ? `the ${options.language} translation` : `"${options.column}"`;
  const cause =
    text === undefined
      ? `No column is headed as ${wanted}. There are ${list(where(names, (name) => name !== ''))}`
      : `More than one column may be ${wanted}: ${list(found)}`;
  throw new FileError(`${cause}. Name the right one with --column, by its heading or its letter.`);
}

function translationColumns(header: readonly string[], options: ReadOptions): number[] {
  const names = header.map(plain);
  const { language, column, ignoreLanguage = false } = options;
  const english = englishColumn(names, language);
  if (column !== undefined) {
    const headed = where(names, (name) => name === plain(column));
    return headed.length > 0
      ? headed
      : where(names, (_, index) => columnLetter(index) === column.toUpperCase());
  }
  const spoken = namesOf(language).map(plain);
  const isOurs = (name: string): boolean => {
    const code = knownLanguage(/\((.+)\)$/.exec(name)?.[1] ?? name);
    return spoken.includes(name) || (code !== undefined && isSameLanguage(code, language));
  };
  return where(names, (name, index) => {
    if (index === english || KEY.includes(name)) return false;
    const [heading, bracketed, said = bracketed] = TRANSLATION.exec(name) ?? [];
    if (heading === undefined) return isOurs(name);
    return said === undefined || isOurs(said) || (ignoreLanguage && knownLanguage(said) !== undefined);
  });
}

/** The code in a heading such as "translation (de)". */
export function languageIn(heading: string): string | undefined {
  const [, bracketed, said = bracketed] = TRANSLATION.exec(plain(heading)) ?? [];
  return knownLanguage(said ?? '');
}

function englishColumn(names: readonly string[], language: string): number {
  const exact = firstOf(ENGLISH, names);
  if (exact >= 0 || baseLanguage(language) === 'en') return exact;
  const ownWord = plain(new Intl.DisplayNames(language, { type: 'language' }).of('en') ?? 'en');
  return names.findIndex((name) => name === ownWord || LIKE_ENGLISH.test(name));
}

function where(names: readonly string[], test: (name: string, index: number) => boolean): number[] {
  return names.flatMap((name, index) => (test(name, index) ? [index] : []));
}

function firstOf(wanted: readonly string[], names: readonly string[]): number {
  return wanted.map((name) => names.indexOf(name)).find((index) => index >= 0) ?? -1;
}

function plain(heading: string): string {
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
