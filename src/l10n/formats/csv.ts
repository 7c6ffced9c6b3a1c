import Papa from 'papaparse';
import { FileError, isBlank, type Reading, type ReadOptions } from '../entry.ts';
import type { Row } from '../units.ts';
import { isHeader } from './columns.ts';
import { cellsOf, readSheet, type SheetRow } from './sheet.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const HEADER_WITHIN = 100;

/** A spreadsheet shows such text as it is only after an apostrophe. One that is there already gets another. */
const LIKE_A_FORMULA = /^'*[=+\-@\t\r\n]/;

/** With a byte-order mark, or Excel would read it in a code page. */
export function writeCsv(rows: readonly Row[], language: string, delimiter: string): string {
  const cells = cellsOf(rows, language).map((row) =>
    row.map((text) => (LIKE_A_FORMULA.test(text) ? `'${text}` : text)),
  );
  // Some spreadsheets split at every separator that they know.
  const quotes = (text: string): boolean => /[,;\t]/.test(text);
  return `\ufeff${Papa.unparse(cells, { delimiter, quotes })}\r\n`;
}

export function readCsv(csv: string, options: ReadOptions): Reading {
  const { delimiter, table, skipped } = tableIn(csv);
  const { data, errors } = Papa.parse<string[]>(table, { delimiter, newline: '\n' });
  const [error] = errors;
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
    const cells = texts.map((text) => ({ text: unguarded(text), unreadable }));
    return { place: `row ${skipped + index + 1}`, cells };
  });
  return readSheet(rows, options);
}

function unguarded(text: string): string {
  return text.startsWith("'") && LIKE_A_FORMULA.test(text) ? text.slice(1) : text;
}

/** An unquoted separator cuts a text in two. Empty cells at the end of most rows are only a writer's habit. */
function splitRowTest(rows: readonly string[][]): (row: readonly string[]) => boolean {
  const width = rows[0]?.length ?? 0;
  const lengths = rows
    .map(({ length }) => length)
    .filter((length) => length > 1)
    .sort((a, b) => a - b);
  const usual = Math.max(width, lengths[Math.floor((lengths.length - 1) / 2)] ?? 0);
  return (row) => row.length > usual || !row.slice(width).every(isBlank);
}

/** The separator is the one that makes a header of some line. What stands above that line need not be CSV. */
function tableIn(csv: string): { delimiter: string; table: string; skipped: number } {
  const lines = csv.split('\n');
  for (const [skipped, line] of lines.slice(0, HEADER_WITHIN).entries()) {
    for (const delimiter of SEPARATORS) {
      const [cells = []] = Papa.parse<string[]>(unspaced(line, delimiter), { delimiter }).data;
      if (!isHeader(cells)) continue;
      const table = lines.slice(skipped).join('\n');
      const spaced = unspaced(line, delimiter) !== line;
      return { delimiter, skipped, table: spaced ? unspaced(table, delimiter) : table };
    }
  }
  return { delimiter: ',', table: '', skipped: 0 };
}

/** Takes out the spaces that a person types after each separator, but none inside quotes. */
function unspaced(csv: string, delimiter: string): string {
  return csv.replace(new RegExp(`([${delimiter}\\n]|^) *("[^"]*(?:""[^"]*)*")?`, 'g'), '$1$2');
}
