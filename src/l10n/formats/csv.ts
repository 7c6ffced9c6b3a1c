import Papa from 'papaparse';
import { FileError, isBlank, type ParsedFile, type ReadOptions } from '../entry.ts';
import type { TranslatedUnit } from '../units.ts';
import { cellsOf, escapeFormula, isHeader, readSheet, unescapeFormula, type SheetRow } from './sheet.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const HEADER_WITHIN = 100;

interface Table {
  readonly delimiter: string;
  readonly table: string;
  /** The lines above the header. */
  readonly skipped: number;
}

const NO_TABLE: Table = { delimiter: ',', table: '', skipped: 0 };

/** With a byte-order mark, or Excel would read it in a code page. */
export function writeCsv(units: readonly TranslatedUnit[], language: string, delimiter: string): string {
  const cells = cellsOf(units, language).map((row) => row.map(escapeFormula));
  // Some spreadsheets split at every separator that they know.
  const quotes = (text: string): boolean => /[,;\t]/.test(text);
  return `\ufeff${Papa.unparse(cells, { delimiter, quotes })}\r\n`;
}

export function readCsv(csv: string, options: ReadOptions): ParsedFile {
  const { delimiter, table, skipped } = tableIn(csv, options) ?? tableIn(csv) ?? NO_TABLE;
  const { data, errors } = Papa.parse<string[]>(table, { delimiter, newline: '\n' });
  const [error] = errors;
  if (
    error?.code === 'MissingQuotes' &&
    errors.length === 1 &&
    !data.at(-1)?.at(-1)?.trimEnd().includes('\n')
  ) {
    throw new FileError(
      `Row ${skipped + data.length} has an unclosed quotation mark: the file seems to be cut short. Ask for the whole file.`,
    );
  }
  if (error) {
    throw new FileError(
      `Row ${skipped + (error.row ?? 0) + 1} has a stray or unclosed quotation mark. ` +
        'Put the cell in quotes, and double each quote inside it.',
    );
  }
  const isSplit = splitRowTest(data);
  const split = `The row has more cells than the header. Put quotes round any text with "${delimiter}" in it.`;
  const rows = data.map((texts, index): SheetRow => {
    const unreadable = isSplit(texts) ? split : undefined;
    const cells = texts.map((text) => ({ text: unescapeFormula(text), unreadable }));
    return { place: `row ${skipped + index + 1}`, cells };
  });
  const { textColumn, ...file } = readSheet(rows, options);
  const filled = table.endsWith('\n') ? data.slice(0, -1) : data;
  const isCut = isCutShort(table, filled, textColumn);
  return {
    ...file,
    end: isCut === undefined ? undefined : { place: `row ${skipped + filled.length}`, isCut },
  };
}

/** True if the last row lacks cells, false if only its text can tell, and undefined if that text is whole. */
function isCutShort(table: string, rows: readonly string[][], textColumn: number): boolean | undefined {
  const [header = [], ...body] = rows;
  const last = body.pop() ?? [];
  // Some programs leave out the empty cells at the end of a row, and some the last line break.
  const isShort =
    last.length < header.length && body.length > 0 && body.every(({ length }) => length >= header.length);
  const endsInText = last.length === textColumn + 1;
  if (table.endsWith('\n')) return isShort && endsInText ? false : undefined;
  if (isShort && !last.every(isBlank)) return true;
  // A cut between the two halves of a doubled quote looks like the end of the cell.
  const text = last.at(-1) ?? '';
  const isClosed = table.endsWith('"') && !/\s$/.test(text) && text.split('"').length % 2 === 1;
  return endsInText && !isClosed ? false : undefined;
}

/** An unquoted separator cuts a text in two. Empty cells at the end of every row are only a writer's habit. */
function splitRowTest(rows: readonly string[][]): (row: readonly string[]) => boolean {
  const width = rows[0]?.length ?? 0;
  const lengths = rows.slice(1).flatMap(({ length }) => (length >= width ? [length] : []));
  const usual = lengths.length > 1 ? lengths.reduce((a, b) => Math.min(a, b)) : width;
  return (row) => row.length > usual || !row.slice(width).every(isBlank);
}

/** The separator is the one that makes a header of some line. What stands above that line need not be CSV. */
function tableIn(csv: string, options?: ReadOptions): Table | undefined {
  const lines = csv.split('\n');
  for (const [skipped, line] of lines.slice(0, HEADER_WITHIN).entries()) {
    for (const delimiter of SEPARATORS) {
      const [cells = []] = Papa.parse<string[]>(unspaced(line, delimiter), { delimiter }).data;
      if (!isHeader(cells, options)) continue;
      const table = lines.slice(skipped).join('\n');
      const spaced = unspaced(line, delimiter) !== line;
      return { delimiter, skipped, table: spaced ? unspaced(table, delimiter) : table };
    }
  }
  return undefined;
}

/** Takes out the spaces that a person types after each separator, but none inside quotes. */
function unspaced(csv: string, delimiter: string): string {
  return csv.replace(new RegExp(`([${delimiter}\\n]|^) *("[^"]*(?:""[^"]*)*")?`, 'g'), '$1$2');
}
