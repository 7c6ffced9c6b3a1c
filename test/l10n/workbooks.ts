import { strToU8, zipSync } from 'fflate';

export const text = (place, words) => `<c r="${place}" t="inlineStr"><is><t>${words}</t></is></c>`;
export const row = (number, ...cells) => `<row r="${number}">${cells.join('')}</row>`;

const TYPES = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** Laid out as Excel saves it. Style 1 is a percentage, and style 2 is struck through. */
export function workbook(sheets, shared = '', otherParts = {}) {
  const names = Object.keys(sheets);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${TYPES}/${type}" Target="${target}"/>`;
  const listed = names.map(
    (name) => `<sheet name="${name}" r:id="${name}" state="${name === 'Hidden' ? 'hidden' : 'visible'}"/>`,
  );
  const links = names.map((name) => link(name, 'worksheet', `/xl/${name}.xml`)).join('');
  const worksheet = (rows) =>
    `<worksheet><dimension ref="A1:XFD1048576"/><sheetData>${rows}</sheetData></worksheet>`;
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="r"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links}${link(1, 'sharedStrings', 's.xml')}${link(2, 'styles', 't.xml')}</Relationships>`,
    'xl/s.xml': `<sst>${shared}</sst>`,
    'xl/t.xml':
      '<styleSheet><fonts><font><strike val="0"/></font><font><strike/></font></fonts>' +
      '<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf fontId="1"/></cellXfs></styleSheet>',
    ...Object.fromEntries(names.map((name) => [`xl/${name}.xml`, worksheet(sheets[name])])),
    ...otherParts,
  };
  const files = Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]);
  return zipSync(Object.fromEntries(files), { level: 1 });
}
