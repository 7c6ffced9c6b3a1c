import { unzipSync, zipSync } from 'fflate';
import writeExcelFile, { type CellObject } from 'write-excel-file/universal';
import { FileError, type ParsedFile, type ReadOptions } from '../entry.ts';
import type { TranslatedUnit } from '../units.ts';
import { cellsOf, escapeFormula, headerIn, readSheet } from './sheet.ts';
import { readWorkbook, type Sheet } from './workbook.ts';
import { hexOf, NOT_XML } from './xml.ts';

const COLUMN_WIDTHS = [30, 50, 50, 60, 30, 8, 14];

/** The format is Text, so that nothing a translator types becomes a formula, a date or a number. */
const TEXT_CELL: CellObject = { type: String, format: '@', wrap: true, alignVertical: 'top' };

export async function readXlsx(bytes: Uint8Array, options: ReadOptions): Promise<ParsedFile> {
  const all = await readWorkbook(bytes);
  const wanted = options.sheet?.toLowerCase();
  const sheets = all.filter(({ name, hidden }) =>
    wanted === undefined ? !hidden : name.toLowerCase() === wanted,
  );
  if (sheets.length === 0) {
    throw new FileError(`There is no such sheet. Name one of ${namesOf(all)} with --sheet.`);
  }
  const fitting = sheets.filter(({ rows }) => headerIn(rows, options));
  if (fitting.length > 1) {
    throw new FileError(
      `The sheets ${namesOf(fitting)} all hold translations. Name the right one with --sheet.`,
    );
  }
  const sheet = fitting[0] ?? sheets.find(({ rows }) => headerIn(rows));
  return readSheet(sheet?.rows ?? [], options);
}

function namesOf(sheets: readonly Sheet[]): string {
  return sheets.map(({ name }) => `"${name}"`).join(', ');
}

export async function writeXlsx(units: readonly TranslatedUnit[], language: string): Promise<Uint8Array> {
  const rows = cellsOf(units, language).map((texts, row) =>
    texts.map((text): CellObject => ({
      ...TEXT_CELL,
      value: escapeCell(text),
      fontWeight: row === 0 ? 'bold' : undefined,
    })),
  );
  const sheet = { sheet: language, columns: COLUMN_WIDTHS.map((width) => ({ width })), stickyRowsCount: 1 };
  const file = await writeExcelFile(rows, sheet, { fontFamily: 'Calibri', fontSize: 11 }).toBlob();
  // A fixed date makes the same texts give the same bytes.
  return zipSync(unzipSync(new Uint8Array(await file.arrayBuffer())), { mtime: new Date(2000, 0, 1) });
}

/** The library drops control characters, which Excel writes as `_x0007_`. */
function escapeCell(text: string): string {
  const escape = (sign: string): string => `_x${hexOf(sign)}_`;
  // A text cell needs no apostrophe, but the reader takes one off, as a CSV file saved as a workbook has it.
  const kept = text.startsWith("'") ? escapeFormula(text) : text;
  return kept.replace(/_(?=x[\dA-Fa-f]{4})|[\r\x7f-\x9f\ufdd0-\ufdef]/g, escape).replace(NOT_XML, escape);
}
