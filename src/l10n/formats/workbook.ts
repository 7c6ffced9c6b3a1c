import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/universal';
import { FileError } from '../entry.ts';
import { columnLetter, TYPE_AS_TEXT, unescapeFormula, type Cell, type SheetRow } from './sheet.ts';
import { escapeXml } from './xml.ts';

// read-excel-file gives the cells' values. It pads every sheet to a full grid, with no limit, and says nothing
// of hidden sheets, formulas or struck-through text. So a workbook is screened first, and the library is given
// only the cells that hold something.

const MAX_UNPACKED_BYTES = 20_000_000;
const MAX_SHEETS = 500;
const MAX_ROWS = 50_000;
const MAX_CELLS = 500_000;

const WORKBOOK = 'xl/workbook.xml';
const RELATIONSHIPS = 'xl/_rels/workbook.xml.rels';

/** General and Text, which show a whole number as it was typed. */
const PLAIN_FORMATS = ['0', '49'];

const STRUCK = 'It has text that is struck through. Delete that text, or clear the line through it.';
const NOT_TEXT = `The spreadsheet made a date, a number or another value of it. ${TYPE_AS_TEXT}`;

export interface Sheet {
  readonly name: string;
  readonly hidden: boolean;
  readonly rows: readonly SheetRow[];
}

interface FilledRow {
  readonly place: string;
  /** By column, with holes. */
  readonly cells: readonly XmlElement[];
}

export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  const parts = unzip(bytes);
  // Each part is taken once, so that many sheets cannot share one that is slow to screen.
  const take = (path: string): string => {
    const xml = parts.get(path.toLowerCase()) ?? '';
    parts.delete(path.toLowerCase());
    return xml;
  };
  const [workbook, relationships] = [take(WORKBOOK), take(RELATIONSHIPS)];
  if (!workbook) throw new FileError('It is a zip archive, but not an Excel workbook. Save it as .xlsx.');
  const paths = partPaths(relationships);
  const stringsPath = paths.get('sharedStrings') ?? 'xl/sharedStrings.xml';
  const strings = take(stringsPath);
  const faultOf = cellCheck(take(paths.get('styles') ?? ''), strings);

  const listed = [...elements(workbook, 'sheet')].filter((sheet) => attribute(sheet, 'name'));
  if (listed.length > MAX_SHEETS) throw tooLarge(`${MAX_SHEETS} sheets`);
  const room = { rows: MAX_ROWS, cells: MAX_CELLS };
  const sheets = listed.map((sheet) => {
    const path = paths.get(attribute(sheet, 'id') ?? '') ?? '';
    const hidden = (attribute(sheet, 'state') ?? 'visible') !== 'visible';
    return { path, hidden, rows: filledRows(take(path), attribute(sheet, 'name') ?? '', room) };
  });

  const values = await readValues({
    ...Object.fromEntries(sheets.map(({ path, rows }) => [path, sheetXml(rows)])),
    [WORKBOOK]: workbook,
    [RELATIONSHIPS]: relationships,
    [stringsPath]: strings || '<sst/>',
  });
  return sheets.map(({ hidden, rows }, index) => {
    const { name = '', texts = [] } = values[index] ?? {};
    const cellOf = (cell: XmlElement, text = ''): Cell => ({ text, unreadable: faultOf(cell, text) });
    return {
      name,
      hidden,
      rows: rows.map(({ place, cells }, row) => ({
        place,
        cells: cells.map((cell, column) => cellOf(cell, texts[row]?.[column])),
      })),
    };
  });
}

/** The XML parts, by their paths in lower case. */
function unzip(bytes: Uint8Array): Map<string, string> {
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
    throw new FileError(
      'It has a password, or is in the old .xls format. Save it as .xlsx, with no password.',
    );
  }
  let total = 0;
  try {
    const files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!/\.(xml|rels)$/i.test(name)) return false;
        total += originalSize;
        if (total > MAX_UNPACKED_BYTES) throw tooLarge(`${MAX_UNPACKED_BYTES / 1e6} MB unpacked`);
        return true;
      },
    });
    return new Map(
      Object.entries(files).map(([path, data]) => [path.toLowerCase(), plainXml(strFromU8(data))]),
    );
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw new FileError('It is not an .xlsx workbook, or it is cut short. If it is text, rename it to .csv.');
  }
}

/** The library would keep carriage returns, drop CDATA, and misread a reference to a character beyond U+FFFF. */
function plainXml(xml: string): string {
  return xml
    .replace(/\r\n?/g, '\n')
    .replace(/<!\[CDATA\[(.*?)(?:\]\]>|$)/gs, (_, text: string) => escapeXml(text))
    .replace(/&#(x[\da-f]{5,6}|\d{5,7});/gi, (_, code: string) =>
      escapeXml(String.fromCodePoint(Number(`0${code}`))),
    );
}

/** Each part's path, under both its id and the last word of its type. */
function partPaths(relationships: string): Map<string, string> {
  const paths = new Map<string, string>();
  for (const link of elements(relationships, 'Relationship')) {
    const target = attribute(link, 'Target') ?? '';
    const path = target.startsWith('/') ? target.slice(1) : `xl/${target}`;
    paths.set(attribute(link, 'Id') ?? '', path).set(attribute(link, 'Type')?.split('/').at(-1) ?? '', path);
  }
  return paths;
}

/** A sheet without its empty rows and cells. What is left is taken out of `room`, which all sheets share. */
function filledRows(xml: string, name: string, room: { rows: number; cells: number }): FilledRow[] {
  const rows: FilledRow[] = [];
  let [number, width] = [0, 0];
  for (const row of elements(xml, 'row')) {
    number = Number(attribute(row, 'r') ?? number + 1);
    const cells: XmlElement[] = [];
    let column = -1;
    for (const cell of elements(row.content, 'c')) {
      column = columnIndex(attribute(cell, 'r') ?? '') ?? column + 1;
      if (cell.content === '') continue;
      cells[column] = cell;
      width = Math.max(width, column + 1);
      if ((rows.length + 1) * width > room.cells) {
        throw tooLarge(
          `${MAX_CELLS} cells, and the sheet "${name}" reaches ${columnLetter(width - 1)}${number}`,
        );
      }
    }
    if (cells.length > 0) rows.push({ place: `row ${number}`, cells });
    if (rows.length > room.rows) throw tooLarge(`${MAX_ROWS} filled rows, which the sheet "${name}" passes`);
  }
  room.rows -= rows.length;
  room.cells -= rows.length * width;
  return rows;
}

/** The column of a cell's address: 27 for "AB3". */
function columnIndex(address: string): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(address)?.[0];
  if (letters === undefined) return undefined;
  return Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function sheetXml(rows: readonly FilledRow[]): string {
  const lines = rows.map(({ cells }, index) => {
    const xml = cells.map((cell, column) => {
      return `<c r="${columnLetter(column)}${index + 1}" t="${typeOf(cell)}">${cell.content}</c>`;
    });
    return `<row>${xml.join('')}</row>`;
  });
  return `<sheetData>${lines.join('')}</sheetData>`;
}

async function readValues(parts: Record<string, string>): Promise<{ name: string; texts: string[][] }[]> {
  const files = Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)] as const);
  const zip = zipSync(Object.fromEntries(files), { level: 0 });
  const sheets = await readExcelFile(zip, { trim: false, parseNumber: String }).catch((error: unknown) => {
    throw new FileError(
      `It is damaged (${String(error).slice(0, 200)}). Open it, and save it again as .xlsx.`,
    );
  });
  // One long shared string may fill any number of cells.
  let total = 0;
  const textOf = (value: unknown): string => {
    const text = typeof value === 'string' ? value : '';
    total += text.length;
    if (total > MAX_UNPACKED_BYTES) throw tooLarge(`${MAX_UNPACKED_BYTES} characters in all its cells`);
    return unescapeFormula(text);
  };
  // A sheet that holds a chart has no data.
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    texts: Array.isArray(data) ? data.map((row) => row.map(textOf)) : [],
  }));
}

/** Says why a cell's value may not be what its translator typed. */
function cellCheck(styles: string, strings: string): (cell: XmlElement, text: string) => string | undefined {
  const struckStrings = Array.from(elements(strings, 'si'), isStruck);
  const struckFonts = Array.from(elements(contentOf(styles, 'fonts') ?? '', 'font'), isStruck);
  const eachStyle = (test: (style: XmlElement) => boolean | undefined): (boolean | undefined)[] =>
    Array.from(elements(contentOf(styles, 'cellXfs') ?? '', 'xf'), test);
  const struckStyles = eachStyle((style) => struckFonts[Number(attribute(style, 'fontId') ?? 0)]);
  const numberStyles = eachStyle((style) => !PLAIN_FORMATS.includes(attribute(style, 'numFmtId') ?? '0'));
  return (cell, text) => {
    const [type, style] = [typeOf(cell), Number(attribute(cell, 's') ?? 0)];
    const [value = '', formula] = [contentOf(cell.content, 'v'), contentOf(cell.content, 'f')];
    if (type === 'str') return undefined;
    if (type === 's' || type === 'inlineStr') {
      const struck = type === 's' ? struckStrings[Number(value)] : isStruck(cell);
      return text !== '' && (struck || struckStyles[style]) ? STRUCK : undefined;
    }
    if (formula !== undefined) return `The cell holds the formula =${formula}. ${TYPE_AS_TEXT}`;
    const asTyped = type === 'n' && /^\d{1,4}$/.test(value) && !numberStyles[style];
    return value === '' || asTyped ? undefined : NOT_TEXT;
  };
}

function isStruck({ content }: XmlElement): boolean {
  return /<(\w+:)?strike\b(?!\s+val=["'](0|false))/.test(content);
}

function typeOf(cell: XmlElement): string {
  return attribute(cell, 't') ?? 'n';
}

function tooLarge(limit: string): FileError {
  return new FileError(`It is too large: the limit is ${limit}. Copy the translations to a new workbook.`);
}

interface XmlElement {
  readonly attributes: string;
  readonly content: string;
}

/** The elements of one name, in one pass. A DOM would take seventy times the size of the text. */
function* elements(xml: string, name: string): Generator<XmlElement> {
  let open: RegExpExecArray | undefined;
  for (const tag of xml.matchAll(new RegExp(`<(/?)(?:[^\\s<>/:]+:)?${name}(?=[\\s/>])([^<>]*)>`, 'g'))) {
    const [, closing, attributes = ''] = tag;
    if (attributes.endsWith('/')) yield { attributes, content: '' };
    else if (closing && open) {
      yield { attributes: open[2] ?? '', content: xml.slice(open.index + open[0].length, tag.index) };
    }
    open = closing || attributes.endsWith('/') ? undefined : tag;
  }
}

function contentOf(xml: string, name: string): string | undefined {
  const [first] = elements(xml, name);
  return first?.content;
}

function attribute({ attributes }: XmlElement, name: string): string | undefined {
  return new RegExp(`[\\s:]${name}\\s*=\\s*(["'])(.*?)\\1`).exec(attributes)?.[2];
}
