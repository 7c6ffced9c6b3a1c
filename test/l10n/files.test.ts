import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { brokenTextFault } from '../../src/l10n/check.ts';
import { isBlank } from '../../src/l10n/entry.ts';
import { exported, FORMATS, imported, LANGUAGES, read, shipped } from './support.ts';

const AWKWARD = [
  ...[
    '"',
    '""',
    "'",
    ',',
    ';',
    '|',
    '\t',
    '\n',
    '\r',
    '\r\n',
    '\n  ',
    ' ',
    '\\',
    '\\n',
    '#',
    '#~',
    '%s',
    '$&',
  ],
  ...[
    '=',
    '=1+1',
    '+',
    '-',
    '@',
    "'=",
    '<',
    '>',
    '&',
    '&amp',
    ']]>',
    '<!--',
    '<y/>',
    '_x000D_',
    '_x005F_',
    '_',
  ],
  ...['\0', '\x07', '\x1b', '1', '\x7f', '\x85', '\u00a0', '\u2028', '\u200f', '\ufeff', '\uffff', 'e\u0301'],
  ...['msgstr', 'key', '007', '1/2', 'TRUE', 'Ştş', 'بطاقة', '牌', '🂡'],
];

const awkwardText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.constantFrom(...AWKWARD), fc.string({ unit: 'grapheme' })))
  .map((parts) => parts.join(''))
  .filter((text) => !isBlank(text) && !text.includes('\ufffd') && !brokenTextFault({ english: '' }, text));

describe.each(FORMATS)('%s', (format, name, xliff) => {
  const english = shipped('en');

  test.each(LANGUAGES)('brings back all of %s', async (language) => {
    const current = shipped(language);
    const back = await imported(name, await exported(name, { english, language, current, xliff }), {
      english,
      language,
    });
    expect(back).toMatchObject({ leftOut: [], warnings: [], doubts: [] });
    expect(back.texts).toEqual(current);
  });

  test('brings back awkward text, in the translation and in the English', async () => {
    // CSV cannot escape a NUL, which is the sign of UTF-16 with no mark.
    const texts = awkwardText.filter((text) => !(format.endsWith('SV') && text.includes('\0')));
    const property = fc.asyncProperty(
      fc.array(texts, { minLength: 5, maxLength: 5 }),
      async ([a, b, c, d, e]) => {
        const options = {
          language: 'tr',
          english: { 'a.b': a, n_one: 'x', n_other: e },
        };
        const current = { 'a.b': b, n_one: c, n_other: d };
        const file = await exported(name, { ...options, current, xliff });
        const kept = (text) => (format.endsWith('SV') ? text.replace(/\r\n?/g, '\n') : text);
        const back = await imported(name, file, { ...options, force: true });
        expect(back.leftOut).toEqual([]);
        expect(back.texts).toEqual({ 'a.b': kept(b), n_one: kept(c), n_other: kept(d) });
        expect((await imported(name, file, { ...options, current })).changed).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 60 });
  });

  test.each([
    ['ja', ['other']],
    ['fr', ['one', 'many', 'other']],
    ['cs', ['one', 'few', 'many', 'other']],
    ['ar', ['zero', 'one', 'two', 'few', 'many', 'other']],
  ])('starts %s with its own plural forms, and keeps each apart', async (language, forms) => {
    const keys = forms.map((form) => `rules.game.shoe_${form}`);
    const { entries } = await read(name, await exported(name, { language, xliff }), { language });
    expect(entries.slice(4).map(({ key, text }) => [key, text])).toEqual(keys.map((key) => [key, '']));
    const current = Object.fromEntries(keys.map((key) => [key, `{{count}} ${key}`]));
    expect(
      (await imported(name, await exported(name, { language, current, xliff }), { language })).texts,
    ).toEqual(current);
  });

  test('keeps a text for zero in a language that has no such form', async () => {
    const current = { 'rules.game.shoe_zero': 'Kein Deck', 'rules.game.shoe_other': '{{count}} Decks' };
    expect((await imported(name, await exported(name, { current, xliff }))).texts).toEqual(current);
  });

  test('is read, or refused with a message, wherever it is cut short or damaged', async () => {
    const file = await exported(name, { current: { 'action.hit': 'Karte, "bitte"' }, xliff });
    const property = fc.asyncProperty(
      fc.nat(file.length - 1),
      fc.option(fc.nat(255)),
      async (place, byte) => {
        const damaged = byte === null ? file.slice(0, place) : file.with(place, byte);
        try {
          await imported(name, damaged);
        } catch (error) {
          expect(error.constructor.name, error.stack).toBe('FileError');
        }
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 60 });
  });
});
