import { expect, test } from 'vitest';
import { MAX_BYTES } from '../../../src/l10n/index.ts';
import { imported, kindsOf, read, textsRead } from '../support.ts';

const CSV = 'key,english,translation (de)\naction.hit,Hit,"Zieh, ""ö"";"\naction.stand,Stand,Halt\n';
const TEXTS = { 'action.hit': 'Zieh, "ö";', 'action.stand': 'Halt' };
const HIT = '"Zieh, ""ö"";"';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const bytes = (text) => Buffer.from(text, 'latin1');

test.each([
  ['semicolons', CSV.replace(/,(?! )/g, ';')],
  ['tabs', CSV.replace(/,(?! )/g, '\t')],
  ['spaces after commas', CSV.replace(/,(?! )/g, ', ')],
  ['a byte-order mark', `\ufeff${CSV}`],
  ['UTF-16', utf16(`\ufeff${CSV}`)],
  ['big-endian UTF-16', utf16(`\ufeff${CSV}`).swap16()],
  ['CRLF', CSV.replaceAll('\n', '\r\n')],
  ['CR', CSV.replaceAll('\n', '\r')],
  ['mixed line ends', CSV.replace('\n', '\r\n').trimEnd()],
  ['a title', `sep=,\nKey\n"Blackjack; 5" cards,,\n\n${CSV}`],
  ['empty rows', CSV.replaceAll('\n', '\n\n,,\n')],
  ['a separator after each row', CSV.replace(/(?<!\))\n/g, ',\n')],
  ['the header twice', CSV + CSV],
  ['capitals', CSV.replace(/.*/, ' KEY ,English,Translation (DE)')],
  ['moved and added columns', `Who,Target,ID,Key\nAnna,${HIT},1,action.hit\n,Halt,2, action.stand`],
  [
    'a column for each language',
    `key,en,fr,de_DE\naction.hit,Hit,Carte,${HIT}\naction.stand,Stand,Rester,Halt`,
  ],
  [
    'Weblate’s columns',
    `location,source,target,id,fuzzy,context\n,Hit,${HIT},,False,.action.hit\n,Stand,Halt,,False,table///action.stand\n`,
  ],
  ['the language by name', CSV.replace('translation (de)', 'German')],
  ['the language by its own name', CSV.replace('translation (de)', 'Deutsch')],
])('reads a file with %s', async (_, content) => {
  expect(await imported('de.CSV', content)).toMatchObject({ texts: TEXTS, leftOut: [] });
});

test.each([
  ['a code page', bytes(CSV), /Line 2 is not valid UTF-8.*--encoding windows-1252/],
  ['UTF-16 with no mark', utf16(CSV), /--encoding.*utf-16le/],
  ['a letter that was lost earlier', CSV.replace('Halt', 'H\ufffdlt'), /Line 3 .*--encoding/],
  [
    'two columns',
    CSV.replace('english', 'target'),
    /More than one.*B "target", C "translation \(de\)".*--column/,
  ],
  [
    'only other languages',
    'key,fr,it\naction.hit,Carte,Carta',
    /No column is headed as the de translation.*--column/,
  ],
  ['no header', 'action.hit,Karte', /no header row/],
  ['an open quote', `${CSV}a,b,"c\nd,e,f`, /Row 4 has a stray or unclosed quotation mark/],
  ['letters garbled by an earlier save', `${CSV.replace('ö', 'Ã¶')}a,Ã¤,â€™`, /garbled.*--encoding utf-8/],
  ['half a character', utf16(`\ufeff${CSV}`).subarray(0, -1), /damaged or cut short/],
  ['a workbook inside', bytes('PK\x03\x04'), /rename it to .xlsx/],
  ['nothing in it', '', /empty/],
  ['too much in it', new Uint8Array(MAX_BYTES + 1), /limit is 5 MB/],
])('refuses a file with %s', async (_, content, message) => {
  await expect(read('de.csv', content)).rejects.toThrow(message);
});

test('the flags settle what the file leaves open', async () => {
  const western = bytes('key,de\na,\x80 \x92 \xf6');
  expect(await textsRead('de.csv', western, { encoding: 'windows-1252' })).toEqual({ a: '€ ’ ö' });
  await expect(read('de.csv', western, { encoding: 'ansi' })).rejects.toThrow(
    '"ansi" is not a known encoding',
  );
  await expect(read('pl.csv', western, { language: 'pl' })).rejects.toThrow('--encoding windows-1250');
  const two = CSV.replace('english', 'target');
  expect(await textsRead('de.csv', two, { column: 'c' })).toEqual(TEXTS);
  expect(await textsRead('de.csv', two, { column: 'Translation (de)' })).toEqual(TEXTS);
  expect(await textsRead('de.csv', CSV.replace('(de)', '(fr)'), { ignoreLanguage: true })).toEqual(TEXTS);
});

test.each([
  ['UTF-16 with no mark', utf16(CSV), 'utf-16le'],
  ['big-endian UTF-16 with no mark', utf16(CSV).swap16(), 'UTF-16BE'],
  ['a code page by another of its names', bytes(CSV), ' Latin1'],
  ['a mark that says otherwise', utf16(`\ufeff${CSV}`), 'windows-1250'],
  ['a file that has since been saved as UTF-8', CSV, 'windows-1250'],
])('with --encoding, reads %s', async (_, content, encoding) => {
  expect(await imported('de.csv', content, { encoding })).toMatchObject({ texts: TEXTS, leftOut: [] });
});

test('letters that a code page could not hold are not taken as question marks', async () => {
  const file = bytes('key;ro\naction.hit;C\xe3r?i\naction.stand;Opre\xbate');
  const { texts, leftOut } = await imported('ro.csv', file, { language: 'ro', encoding: 'windows-1250' });
  expect([texts, kindsOf(leftOut)]).toEqual([{ 'action.stand': 'Oprește' }, ['action.hit unreadable']]);
});

test.each([
  ['action.hit,Zieh, bitte,,', 'unreadable', /more cells than the header/],
  ['action.hit,#NAME?,,', 'unreadable', /took it for a formula/],
  [',Karte,,', 'unreadable', /no key/],
  ['action.hit,Karte,x,', 'for-review', /--accept-review/],
  ['action.hit,Karte,,Needs review', 'for-review', /--accept-review/],
])('leaves out the row %s', async (row, kind, message) => {
  const { texts, leftOut } = await imported(
    'de.csv',
    `Title\nkey,de,needs review,status\n${row}\naction.stand,Halt,no,Reviewed`,
  );
  expect(texts).toEqual({ 'action.stand': 'Halt' });
  expect(leftOut).toMatchObject([{ kind, place: 'row 3', message: expect.stringMatching(message) }]);
});

test('a formula’s text comes back whether or not the spreadsheet kept its apostrophe', async () => {
  expect(await textsRead('de.csv', "key,de\na,'=1+1\nb,=1+1\nc,'s geht")).toEqual({
    a: '=1+1',
    b: '=1+1',
    c: "'s geht",
  });
});

test('a title that looks like a header gives way to the real one', async () => {
  expect(await textsRead('de.csv', `Context;A casino game\nID,4711\n${CSV}`)).toEqual(TEXTS);
});

test.each([
  ['Review,needs review', 'ok,x'],
  ['Needs review?', 'x'],
  ['Status,State', 'Done,Draft'],
  ['Review status', 'Rejected'],
  ['Status', 'In progress'],
])('heeds a mark for review under %s: %s', async (headings, marks) => {
  const { leftOut } = await imported('de.csv', `key,de,${headings}\naction.hit,Karte,${marks}`);
  expect(kindsOf(leftOut)).toEqual(['action.hit for-review']);
});

test.each(['Source (en)', 'English text', 'en_US', 'English (source)', 'Original', 'Englisch'])(
  'finds changed English under %s',
  async (heading) => {
    const { leftOut } = await imported('de.csv', `key,${heading},de\naction.hit,Draw,Karte`);
    expect(kindsOf(leftOut)).toEqual(['action.hit english-changed']);
  },
);

test('a text that a separator cut is left out, even where most rows are cut', async () => {
  const rows = 'action.hit,Zieh, bitte,\naction.stand,Halt, bitte,\nrules.game.aim,Ziel, klar,\na,,';
  expect((await imported('de.csv', `key,de,note\n${rows}`)).texts).toEqual({});
});
