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
  const { delimiter, start, skipped, width } = layoutOf(csv);
  const { data, errors } = Papa.parse<string[]>(csv.slice(start), { delimiter, newline: '\n' });
  const [error] = errors;
  if (error) {
    throw new FileError(
      `Row ${skipped + (error.row ?? 0) + 1} has a stray or unclosed quotation mark. ` +
        'Put the cell in quotes, and double each quote inside it.',
    );
  }
  const split = `The row has more cells than the header. Put quotes round any text with "${delimiter}" in it.`;
  const rows = data.map((texts, index): SheetRow => {
    const unreadable = texts.slice(width).every(isBlank) ? undefined : split;
    const cells = texts.map((text) => ({ text: unguarded(text), unreadable }));
    return { place: `row ${skipped + index + 1}`, cells };
  });
  return { entries: readSheet(rows, options) };
}

function unguarded(text: string): string {
  return text.startsWith("'") && LIKE_A_FORMULA.test(text) ? text.slice(1) : text;
}

/** The separator is the one that makes a header of some line. What stands above that line need not be CSV. */
function layoutOf(csv: string): { delimiter: string; start: number; skipped: number; width: number } {
  let start = 0;
  for (const [skipped, line] of csv.split('\n', HEADER_WITHIN).entries()) {
    for (const separator of SEPARATORS) {
      const [, ...later] = line.split(separator);
      const spaced = later.length > 0 && later.every((cell) => cell.startsWith(' '));
      const delimiter = spaced ? `${separator} ` : separator;
      const [cells = []] = Papa.parse<string[]>(line, { delimiter }).data;
      if (isHeader(cells)) return { delimiter, start, skipped, width: cells.length };
    }
    start += line.length + 1;
  }
  return { delimiter: ',', start, skipped: 0, width: 0 };
}
