import type { Element } from '@xmldom/xmldom';
import { FileError, type Reading, type ReadOptions } from '../entry.ts';
import {
  headerFor,
  headerIn,
  readSheet,
  TYPE_AS_TEXT,
  unguarded,
  type Cell,
  type SheetRow,
} from './sheet.ts';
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
  const fitting = sheets.filter(({ rows }) => headerFor(rows, options));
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

function cellOf(cell: Element, { sharedStrings, styles }: Workbook): Cell {
  const type = attribute(cell, 't') ?? 'n';
  const text = childrenOf(cell, 'v')[0]?.textContent ?? '';
  const [formula] = childrenOf(cell, 'f');
  const { numberFormat = '0', font } = styles[Number(attribute(cell, 's') ?? 0)] ?? {};
  if (type === 'inlineStr') return stringCell(childrenOf(cell, 'is')[0], font);
  if (type === 's' && text !== '') return stringCell(sharedStrings[Number(text)], font);
  if (type === 'str' && text !== '') return { text: unescaped(text) };
  if (formula && type !== 'str') {
    return { text, unreadable: `The cell holds the formula =${formula.textContent ?? ''}. ${TYPE_AS_TEXT}` };
  }
  if (text === '' || (type === 'n' && /^\d{1,4}$/.test(text) && PLAIN_FORMATS.includes(numberFormat)))
    return { text };
  return {
    text,
    unreadable: `The spreadsheet made a date, a number or another value of it. ${TYPE_AS_TEXT}`,
  };
}

function stringCell(item: Element | undefined, font: Element | undefined): Cell {
  const text = unguarded(stringOf(item));
  const strikes = [...childrenOf(font, 'strike'), ...descendantsOf(item, 'strike')];
  if (text === '' || strikes.every((strike) => /^(0|false)$/.test(attribute(strike, 'val') ?? '')))
    return { text };
  return {
    text,
    unreadable: 'It has text that is struck through. Delete that text, or clear the line through it.',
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
