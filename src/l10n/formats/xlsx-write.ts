import { strToU8, zipSync } from 'fflate';
import type { Row } from '../units.ts';
import { columnLetter } from './columns.ts';
import { cellsOf, guarded } from './sheet.ts';
import { escaped, hexOf, NOT_XML, XML_DECLARATION } from './xml.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const WIDTHS = [30, 50, 50, 60, 30, 8, 14];
const [BODY, HEADING] = [1, 2];

/** Format 49 is Text, so that nothing a translator types becomes a formula, a date or a number. */
const textStyle = (font: number): string =>
  `<xf numFmtId="49" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" ` +
  'applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>';

const STYLES =
  `<styleSheet xmlns="${MAIN}"><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>` +
  '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">' +
  '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
  '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3">' +
  `<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>${textStyle(0)}${textStyle(1)}</cellXfs>` +
  '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>';

const CONTENT_TYPES =
  `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
  '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
  '<Default Extension="xml" ContentType="application/xml"/>' +
  `<Override PartName="/xl/workbook.xml" ContentType="${TYPES}.sheet.main+xml"/>` +
  `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPES}.worksheet+xml"/>` +
  `<Override PartName="/xl/styles.xml" ContentType="${TYPES}.styles+xml"/></Types>`;

export function writeXlsx(rows: readonly Row[], language: string): Uint8Array {
  const parts = {
    '[Content_Types].xml': CONTENT_TYPES,
    '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml':
      `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">` +
      `<sheets><sheet name="${language}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    'xl/styles.xml': STYLES,
    'xl/worksheets/sheet1.xml': worksheet(cellsOf(rows, language)),
  };
  const files = Object.entries(parts).map(([path, xml]) => [path, strToU8(XML_DECLARATION + xml)] as const);
  // A fixed date makes the same texts give the same bytes.
  return zipSync(Object.fromEntries(files), { mtime: new Date(2000, 0, 1) });
}

function relations(targets: Readonly<Record<string, string>>): string {
  const links = Object.entries(targets).map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join('')}</Relationships>`;
}

function worksheet(table: readonly (readonly string[])[]): string {
  const columns = WIDTHS.map(
    (width, index) =>
      `<col min="${index + 1}" max="${index + 1}" width="${width}" style="${BODY}" customWidth="1"/>`,
  );
  const rows = table.map((texts, row) => {
    const cells = texts.map((text, column) =>
      cell(`${columnLetter(column)}${row + 1}`, row ? BODY : HEADING, text),
    );
    return `<row r="${row + 1}">${cells.join('')}</row>`;
  });
  return (
    `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    `<cols>${columns.join('')}</cols><sheetData>${rows.join('')}</sheetData></worksheet>`
  );
}

function cell(reference: string, style: number, text: string): string {
  if (text === '') return `<c r="${reference}" s="${style}"/>`;
  const spelt = (sign: string): string => `_x${hexOf(sign)}_`;
  // The cell is text and needs no guard, but the reader takes one off, as a CSV file saved as a workbook has it.
  const kept = text.startsWith("'") ? guarded(text) : text;
  const content = escaped(kept.replace(/_(?=x[\dA-Fa-f]{4})/g, spelt).replace(NOT_XML, spelt));
  return `<c r="${reference}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${content}</t></is></c>`;
}
