import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { exported, imported, read, textsRead } from './support.ts';

const text = (place, words) => `<c r="${place}" t="inlineStr"><is><t>${words}</t></is></c>`;
const row = (number, ...cells) => `<row r="${number}">${cells.join('')}</row>`;
const sheet = (cell, language = 'de') =>
  row(1, text('A1', 'Blackjack')) +
  row(3, text('B3', 'Key'), text('AA3', language)) +
  row(7, text('B7', 'action.hit'), cell.replace('<c', '<c r="AA7"'));

/** Laid out as Excel saves it, with shared strings and a date style. */
function workbook(sheets, shared = '') {
  const names = Object.keys(sheets);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  const listed = names.map(
    (name) => `<sheet name="${name}" r:id="${name}" state="${name === 'Hidden' ? 'hidden' : 'visible'}"/>`,
  );
  const links = names.map((name) => link(name, 'worksheet', `/xl/${name}.xml`)).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="r"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links}${link(1, 'sharedStrings', 's.xml')}${link(2, 'styles', 't.xml')}</Relationships>`,
    'xl/s.xml': `<sst>${shared}</sst>`,
    'xl/t.xml':
      '<styleSheet><fonts><font><strike val="0"/></font><font><strike/></font></fonts>' +
      '<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf fontId="1"/></cellXfs></styleSheet>',
  };
  for (const name of names)
    parts[`xl/${name}.xml`] = `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}

const SHARED =
  '<si><t/></si><si><r><t>Kar</t></r><r><rPr><b/></rPr><t>te_x0021_</t></r><rPh><t>カ</t></rPh></si>';
const KARTE = '<c t="s"><v>1</v></c>';

test.each([
  ['a shared string in two styles', KARTE, 'Karte!'],
  ['a formula that gave text', '<c t="str"><f>B2</f><v>Karte</v></c>', 'Karte'],
  ['a plain number', '<c><v>21</v></c>', '21'],
  ['nothing', '<c s="1"/>', ''],
])('reads a cell with %s', (_, cell, expected) => {
  expect(textsRead('de.xlsx', workbook({ One: sheet(cell) }, SHARED))).toEqual({ 'action.hit': expected });
});

test.each([
  ['<c t="e"><f>-Karte</f><v>#NAME?</v></c>', 'the formula =-Karte'],
  ['<c><f>1+1</f></c>', 'the formula =1+1'],
  ['<c s="1"><v>1</v></c>', 'a date, a number'],
  ['<c><v>46023</v></c>', 'a date, a number'],
  ['<c t="b"><v>1</v></c>', 'a date, a number'],
])('leaves out %s, which is not what was typed', (cell, cause) => {
  const { texts, leftOut } = imported('de.xlsx', workbook({ One: sheet(cell) }));
  expect(texts).toEqual({});
  expect(leftOut).toMatchObject([{ place: 'row 7', message: expect.stringContaining(cause) }]);
});

test('finds the language’s sheet among others, and asks when two could be it', () => {
  const old = sheet('<c><v>1</v></c>');
  const sheets = {
    Cover: row(1, text('A1', 'Hello')),
    French: sheet(KARTE, 'fr'),
    Hidden: old,
    New: sheet(KARTE),
  };
  expect(textsRead('de.xlsx', workbook(sheets, SHARED))).toEqual({ 'action.hit': 'Karte!' });
  const two = workbook({ ...sheets, Old: old }, SHARED);
  expect(() => read('de.xlsx', two)).toThrow(/"New", "Old" all hold translations.*--sheet/);
  expect(textsRead('de.xlsx', two, { sheet: 'old' })).toEqual({ 'action.hit': '1' });
  expect(() => read('de.xlsx', two, { sheet: 'Newest' })).toThrow(/no such sheet.*"Cover"/);
});

test.each([
  ['text', () => 'key,de', /rename it to .csv/],
  ['half a workbook', () => exported('de.xlsx').slice(0, 900), /cut short/],
  ['an old or locked workbook', () => Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), /password.*\.xls/],
  ['another archive', () => zipSync({ 'content.xml': strToU8('<a/>') }), /not an Excel workbook/],
])('refuses %s', (_, content, message) => {
  expect(() => read('de.xlsx', content())).toThrow(message);
});

test('refuses a huge sheet by its stated size, before unpacking it', () => {
  const zip = Buffer.from(zipSync({ 'a.xml': strToU8('<a/>') }, { level: 0 }));
  const sizeInDirectory = zip.indexOf('PK\x01\x02') + 24;
  zip.writeUInt32LE(20_000_001, sizeInDirectory);
  expect(() => read('de.xlsx', zip)).toThrow('20 MB unpacked');
});

test.each([
  ['in part', '<c t="inlineStr"><is><r><rPr><strike/></rPr><t>Zieh</t></r><r><t>Karte</t></r></is></c>'],
  ['as a whole', '<c t="s" s="2"><v>1</v></c>'],
])('leaves out a text that a reviewer struck through %s', (_, cell) => {
  const { texts, leftOut } = imported('de.xlsx', workbook({ One: sheet(cell) }, SHARED));
  expect([texts, leftOut[0]?.message]).toEqual([{}, expect.stringContaining('struck through')]);
});

test('an exported CSV file that was saved as a workbook loses its guarding apostrophe', () => {
  const cell = `<c t="inlineStr"><is><t>'-Karte</t></is></c>`;
  expect(textsRead('de.xlsx', workbook({ One: sheet(cell) }))).toEqual({ 'action.hit': '-Karte' });
});
