import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { exported, imported, read, textsRead } from '../support.ts';
import { row, text, workbook } from '../workbooks.ts';

const sheet = (cell, language = 'de') =>
  row(1, text('A1', 'Blackjack')) +
  row(3, text('B3', 'Key'), text('AA3', language)) +
  row(7, text('B7', 'action.hit'), cell.replace('<c', '<c r="AA7"'));

const SHARED =
  '<si><t/></si><si><r><t>Kar</t></r><r><rPr><b/></rPr><t>te_x0021_</t></r><rPh><t>カ</t></rPh></si>';
const KARTE = '<c t="s"><v>1</v></c>';

test.each([
  ['a shared string in two styles', KARTE, 'Karte!'],
  ['a formula that gave text', '<c t="str"><f>B2</f><v>Karte</v></c>', 'Karte'],
  ['a plain number', '<c><v>21</v></c>', '21'],
  ['a line break from Windows', '<c t="inlineStr"><is><t>a\r\nb </t></is></c>', 'a\nb '],
  ['references', '<c t="inlineStr"><is><t>&#246;&#x1F0A1;&#127137;&amp;#65536;</t></is></c>', 'ö🂡🂡&#65536;'],
  ['CDATA', '<c t="inlineStr"><is><t>a<![CDATA[<c>&]]></t></is></c>', 'a<c>&'],
  ['nothing', '<c s="1"/>', ''],
])('reads a cell with %s', async (_, cell, expected) => {
  expect(await textsRead('de.xlsx', workbook({ One: sheet(cell) }, SHARED))).toEqual({
    'action.hit': expected,
  });
});

test.each([
  ['<c t="e"><f>-Karte</f><v>#NAME?</v></c>', 'the formula =-Karte'],
  ['<c><f>1+1</f></c>', 'the formula =1+1'],
  ['<c s="1"><v>1</v></c>', 'a date, a number'],
  ['<c><v>46023</v></c>', 'a date, a number'],
  ['<c t="e"><v>#REF!</v></c>', 'a date, a number'],
  ['<c t="str"><v>Z\ufffdge</v></c>', 'lost in saving'],
  ['<c t="b"><v>1</v></c>', 'a date, a number'],
])('leaves out %s, which is not what was typed', async (cell, cause) => {
  const { texts, leftOut } = await imported('de.xlsx', workbook({ One: sheet(cell) }));
  expect(texts).toEqual({});
  expect(leftOut).toMatchObject([{ place: 'row 7', message: expect.stringContaining(cause) }]);
});

test('reads cells that have no addresses, and elements that have a prefix', async () => {
  const line = (...texts) =>
    `<row><c/>${texts.map((words) => `<c t="str"><v>${words}</v></c>`).join('')}</row>`;
  const rows = `${line('key', 'de')}<row/>${line('action.hit', 'Karte')}`.replace(/<\/?/g, '$&x:');
  const { entries } = await read('de.xlsx', workbook({ One: rows }), { column: 'C' });
  expect(entries).toMatchObject([{ key: 'action.hit', text: 'Karte', place: 'row 3' }]);
});

test('no text is cut where the library reads a long sheet in pieces', async () => {
  const texts = Array.from({ length: 100 }, (_, n) => [`k${n}`, `${n} & 🂡 `.repeat(400)]);
  const rows = [['key', 'de'], ...texts].map(([key, words], n) =>
    row(n + 1, text('A', key), text('B', words.replaceAll('&', '&amp;'))),
  );
  expect(await textsRead('de.xlsx', workbook({ One: rows.join('') }))).toEqual(Object.fromEntries(texts));
});

test('empty rows are passed over wherever they are, and text in a far column is refused', async () => {
  const far = (cell) => workbook({ One: sheet(KARTE) + row(1_048_576, cell) }, SHARED);
  expect(await textsRead('de.xlsx', far('<c r="XFD1048576" s="1"/>'))).toEqual({ 'action.hit': 'Karte!' });
  const wide = workbook({ One: row('', text('XFD', 'a')).replace(' r=""', '').repeat(40) });
  await expect(read('de.xlsx', wide)).rejects.toThrow('the sheet "One" reaches XFD31');
});

test('finds the language’s sheet among others, and asks when two could be it', async () => {
  const old = sheet('<c><v>1</v></c>');
  const sheets = {
    Cover: row(1, text('A1', 'Hello')),
    French: sheet(KARTE, 'fr'),
    Hidden: old,
    New: sheet(KARTE),
  };
  expect(await textsRead('de.xlsx', workbook(sheets, SHARED))).toEqual({ 'action.hit': 'Karte!' });
  const two = workbook({ ...sheets, Old: old }, SHARED);
  await expect(read('de.xlsx', two)).rejects.toThrow(/"New", "Old" all hold translations.*--sheet/);
  expect(await textsRead('de.xlsx', two, { sheet: 'old' })).toEqual({ 'action.hit': '1' });
  await expect(read('de.xlsx', two, { sheet: 'Newest' })).rejects.toThrow(/no such sheet.*"Cover"/);
});

test.each([
  ['text', () => 'key,de', /rename it to .csv/],
  ['half a workbook', async () => (await exported('de.xlsx')).slice(0, 900), /cut short/],
  ['an old or locked workbook', () => Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), /password.*\.xls/],
  ['a cell whose string is missing', () => workbook({ One: sheet(KARTE) }), /damaged.*save it again/],
  ['another archive', () => zipSync({ 'content.xml': strToU8('<a/>') }), /not an Excel workbook/],
])('refuses %s', async (_, content, message) => {
  await expect(read('de.xlsx', await content())).rejects.toThrow(message);
});

test('refuses a huge sheet by its stated size, before unpacking it', async () => {
  const zip = Buffer.from(zipSync({ 'a.xml': strToU8('<a/>') }, { level: 0 }));
  const sizeInDirectory = zip.indexOf('PK\x01\x02') + 24;
  zip.writeUInt32LE(20_000_001, sizeInDirectory);
  await expect(read('de.xlsx', zip)).rejects.toThrow('20 MB unpacked');
});

test.each([
  ['in part', '<c t="inlineStr"><is><r><rPr><strike/></rPr><t>Zieh</t></r><r><t>Karte</t></r></is></c>'],
  ['as a whole', '<c t="s" s="2"><v>1</v></c>'],
])('leaves out a text that a reviewer struck through %s', async (_, cell) => {
  const { texts, leftOut } = await imported('de.xlsx', workbook({ One: sheet(cell) }, SHARED));
  expect([texts, leftOut[0]?.message]).toEqual([{}, expect.stringContaining('struck through')]);
});

test('an exported CSV file that was saved as a workbook loses its guarding apostrophe', async () => {
  const cell = `<c t="inlineStr"><is><t>'-Karte</t></is></c>`;
  expect(await textsRead('de.xlsx', workbook({ One: sheet(cell) }))).toEqual({ 'action.hit': '-Karte' });
});
