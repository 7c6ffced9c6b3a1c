import type { Element } from '@xmldom/xmldom';
import { FileError, type Reading, type ReadOptions } from '../entry.ts';
import { headerIn, holdsLanguage, readSheet, TYPE_AS_TEXT, type Cell, type SheetRow } from './sheet.ts';
import { openWorkbook, type Workbook } from './workbook.ts';
import { attribute, childrenOf, descendantsOf } from './xml.ts';

/** General and Text, which show a whole number as it was typed. */
const PLAIN_FORMATS = ['0', '49'];

export function readXlsx(bytes: Uint8Array, options: ReadOptions): Reading {
  const book = openWorkbook(bytes);
  const wanted = options.sheet?.toLowerCase();
  const named = (sheets: readonly { name: string }[]): string =>
    sheets.map(({ name }) => `"${name}"`).join(', ');
  const sheets = book.sheets
    .filter(({ name, hidden }) => (wanted === undefined ? !hidden : name.toLowerCase() === wanted))
    .map(({ name, root }) => ({ name, rows: rowsOf(root, book) }));
  if (sheets.length === 0) {
    throw new FileError(`There is no such sheet. Name one of ${named(book.sheets)} with --sheet.`);
  }
  const fitting = sheets.filter(({ rows }) => holdsLanguage(rows, options));
  if (fitting.length > 1) {
    throw new FileError(
      `The sheets ${named(fitting)} all hold translations. Name the right one with --sheet.`,
    );
  }
  const sheet = fitting[0] ?? sheets.find(({ rows }) => headerIn(rows));
  return readSheet(sheet?.rows ?? [], options);
}

function rowsOf(sheet: Element | undefined, book: Workbook): SheetRow[] {
  return childrenOf(childrenOf(sheet, 'sheetData')[0], 'row').map((row, index) => {
    const cells: Cell[] = [];
    for (const cell of childrenOf(row, 'c')) {
      const letters = /^[A-Z]{1,3}/.exec(attribute(cell, 'r') ?? '')?.[0];
      cells[letters ? columnOf(letters) : cells.length] = cellOf(cell, book);
    }
    return { place: `row ${attribute(row, 'r') ?? index + 1}`, cells };
  });
}

function columnOf(letters: string): number {
  return Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function cellOf(cell: Element, { sharedStrings, formats }: Workbook): Cell {
  const type = attribute(cell, 't') ?? 'n';
  const text = childrenOf(cell, 'v')[0]?.textContent ?? '';
  const [formula] = childrenOf(cell, 'f');
  if (type === 'inlineStr') return { text: stringOf(childrenOf(cell, 'is')[0]) };
  if (type === 's' && text !== '') return { text: stringOf(sharedStrings[Number(text)]) };
  if (type === 'str' && text !== '') return { text: unescaped(text) };
  if (formula && type !== 'str') {
    return { text, unreadable: `The cell holds the formula =${formula.textContent ?? ''}. ${TYPE_AS_TEXT}` };
  }
  const format = formats[Number(attribute(cell, 's') ?? 0)] ?? '0';
  if (text === '' || (type === 'n' && /^\d{1,4}$/.test(text) && PLAIN_FORMATS.includes(format)))
    return { text };
  return {
    text,
    unreadable: `The spreadsheet made a date, a number or another value of it. ${TYPE_AS_TEXT}`,
  };
}

/** Joins the runs of formatted text, and leaves out the reading aids that Japanese Excel adds. */
function stringOf(item: Element | undefined): string {
  const runs = descendantsOf(item, 't').filter(({ parentNode }) => parentNode?.localName !== 'rPh');
  return unescaped(runs.map(({ textContent }) => textContent).join(''));
}

function unescaped(text: string): string {
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}
