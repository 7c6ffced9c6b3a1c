import { strFromU8, unzipSync } from 'fflate';
import { po } from 'gettext-parser';
import { expect, test } from 'vitest';
import { pluralFormsHeader } from '../../src/l10n/formats/po-plurals.ts';
import { unitsOf } from '../../src/l10n/index.ts';
import { NOTES, SAMPLES } from '../../src/l10n/notes/index.ts';
import { placeholdersIn } from '../../src/locale/texts.ts';
import { exported, exportedText, FORMATS, shipped } from './support.ts';

const sheetOf = (bytes) => strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml']);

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
  (format, name, xliff) => {
    const options = { language: 'pl', xliff };
    const text = format === 'XLSX' ? sheetOf(exported(name, options)) : exportedText(name, options);
    expect(text).toMatch(/It costs \{\{amount\}\}/);
    expect(text).toContain('The price, under the question.');
    expect(text).toContain('{{amount}} = €12.50');
    expect(text).toContain('{{count}} = 2, 3, 4, 22…');
    expect(text).toMatch(/\b24\b/);
  },
);

test('text that begins like a formula is no formula to a spreadsheet', () => {
  const current = { 'action.hit': '=1+1', 'action.stand': '-Halt', 'rules.game.aim': '@a' };
  expect(exportedText('de.csv', { current })).toMatch(/,'=1\+1,.*,'-Halt,.*,'@a,/s);
  expect(sheetOf(exported('de.xlsx', { current }))).toContain(
    't="inlineStr"><is><t xml:space="preserve">=1+1<',
  );
});

test('a CSV file tells Excel that it is UTF-8', () => {
  expect([...exported('de.csv').slice(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
});

test('another parser reads the PO file, with each form in the slot that its formula gives', () => {
  const forms = { shoe_one: 'one', shoe_few: 'few', shoe_many: 'many', shoe_other: 'other' };
  const current = { action: { hit: 'A "b"\\\n\tc' }, rules: { game: forms } };
  const { headers, translations } = po.parse(exportedText('pl.po', { language: 'pl', current }), {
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

test('a language with no known formula is sent to another format', () => {
  expect(() => exported('br.po', { language: 'br' })).toThrow('Use XLIFF or a spreadsheet');
});
