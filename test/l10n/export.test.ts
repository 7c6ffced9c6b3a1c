import { strFromU8, unzipSync } from 'fflate';
import { po } from 'gettext-parser';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pluralFormsHeader } from '../../src/l10n/formats/po-plurals.ts';
import { SAMPLES } from '../../src/l10n/notes/note.ts';
import { NOTES, unitsOf } from '../../src/l10n/units.ts';
import { placeholdersIn } from '../../src/locale/texts.ts';
import { exported, exportedText, FORMATS, shipped } from './support.ts';

const partOf = (bytes, name) => strFromU8(unzipSync(bytes)[`xl/${name}.xml`]);

test('every key has a note and every placeholder a sample, and none is left over', () => {
  const units = [...unitsOf(shipped('en'), 'en').values()];
  expect(Object.keys(NOTES).sort()).toEqual(
    [...new Set(units.map((unit) => unit.plural?.stem ?? unit.key))].sort(),
  );
  const used = units.flatMap(({ english }) => placeholdersIn(english)).filter((name) => name !== 'count');
  expect(Object.keys(SAMPLES).sort()).toEqual([...new Set(used)].sort());
});

test.each(FORMATS.filter(([format]) => format !== 'JSON'))(
  '%s carries the English, the note, the samples and the limit',
  async (format, name, xliff) => {
    const options = { language: 'pl', xliff };
    const text =
      format === 'XLSX'
        ? partOf(await exported(name, options), 'sharedStrings')
        : await exportedText(name, options);
    expect(text).toMatch(/It costs \{\{amount\}\}/);
    expect(text).toContain('The price, under the question.');
    expect(text).toContain('{{amount}} = €12.50');
    expect(text).toContain('{{count}} = 2, 3, 4, 22…');
    expect(text).toMatch(/\b24\b/);
  },
);

test('text that begins like a formula is no formula to a spreadsheet', async () => {
  const current = { 'action.hit': '=1+1', 'action.stand': '-Halt', 'rules.game.aim': '@a' };
  expect(await exportedText('de.csv', { current })).toMatch(/,'=1\+1,.*,'-Halt,.*,'@a,/s);
  const file = await exported('de.xlsx', { current });
  expect(partOf(file, 'sharedStrings')).toContain('<t>=1+1</t>');
  expect(partOf(file, 'worksheets/sheet1')).not.toContain('<f>');
});

test('a workbook has a frozen, bold header and wide columns, and even its empty cells are wrapped text', async () => {
  const file = await exported('de.xlsx');
  const [sheet, styles] = [partOf(file, 'worksheets/sheet1'), partOf(file, 'styles')];
  const formats = /<cellXfs.*<\/cellXfs>/.exec(styles)[0].split('<xf').slice(1);
  const formatAt = (address) => formats[new RegExp(`<c r="${address}" s="(\\d+)"`).exec(sheet)[1]];
  const [, textFormat] = /<numFmt numFmtId="(\d+)" formatCode="@"/.exec(styles);
  const fonts = styles.split('<font>').slice(1);
  expect(partOf(file, 'workbook')).toContain('name="de"');
  expect(sheet).toMatch(/<pane [^>]*ySplit="1"[^>]*state="frozen"/);
  expect(sheet).toContain('<col min="3" max="3" width="50"');
  expect(formatAt('C2')).toMatch(new RegExp(`numFmtId="${textFormat}".*wrapText="1"`));
  expect(fonts[/fontId="(\d+)"/.exec(formatAt('C1'))[1]]).toContain('<b/>');
});

test('the same texts give the same workbook on another day', async () => {
  const first = await exported('de.xlsx');
  vi.setSystemTime('2031-05-06');
  onTestFinished(() => vi.useRealTimers());
  expect(await exported('de.xlsx')).toEqual(first);
});

test('a CSV file tells Excel that it is UTF-8', async () => {
  expect([...(await exported('de.csv')).slice(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
});

test('another parser reads the PO file, with each form in the slot that its formula gives', async () => {
  const forms = { shoe_one: 'one', shoe_few: 'few', shoe_many: 'many', shoe_other: 'other' };
  const current = { action: { hit: 'A "b"\\\n\tc' }, rules: { game: forms } };
  const { headers, translations } = po.parse(await exportedText('pl.po', { language: 'pl', current }), {
    validation: true,
  });
  expect(translations['action.hit'].Hit.msgstr).toEqual([current.action.hit]);
  const slotOf = new Function('n', `return ${/plural=(.*);/.exec(headers['Plural-Forms'])[1]}`);
  const { msgstr } = translations['rules.game.shoe']['{{count}} deck'];
  expect([1, 2, 5, 12, 22].map((count) => msgstr[slotOf(count)])).toEqual([
    'one',
    'few',
    'many',
    'many',
    'few',
  ]);
});

test('a PO file says which counts each slot is for', async () => {
  expect(await exportedText('de.po')).toContain('#. Form 0: {{count}} = 1\n#. Form 1: {{count}} = 2, 3');
});

const MARKETS =
  'af am ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gd he hi hr hu hy id is it ja ka kk ko ' +
  'lt lv mk ms mt nb nl pl pt-BR pt-PT ro ru sk sl sq sr sv sw th tr uk ur uz vi zh';

test('the PO formula agrees with Intl in the languages of the world’s markets', () => {
  const order = ['zero', 'one', 'two', 'few', 'many', 'other'];
  const counts = [...Array(130).keys(), 1001, 1011, 1e5, 3e6];
  for (const language of MARKETS.split(' ')) {
    const rules = new Intl.PluralRules(language);
    const forms = order.filter((form) => rules.resolvedOptions().pluralCategories.includes(form));
    const slotOf = new Function('n', `return +${/plural=(.*);/.exec(pluralFormsHeader(language))[1]}`);
    expect(
      counts.map((count) => forms[slotOf(count)]),
      language,
    ).toEqual(counts.map((count) => rules.select(count)));
  }
});

test('a language with no known formula is sent to another format', async () => {
  await expect(exported('br.po', { language: 'br' })).rejects.toThrow('Use XLIFF or a spreadsheet');
});
