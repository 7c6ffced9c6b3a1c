import { expect, test } from 'vitest';
import { imported, kindsOf, read, textsRead } from '../support.ts';

const header = (...lines) => `msgid ""\nmsgstr ""\n${lines.map((line) => `"${line}\\n"\n`).join('')}\n`;
const plural = (...texts) =>
  `msgctxt "n"\nmsgid "a"\nmsgid_plural "b"\n${texts.map((text, slot) => `msgstr[${slot}] "${text}"\n`).join('')}`;
const HIT = 'msgctxt "action.hit"\nmsgid "Hit"\nmsgstr "Karte"\n';

test.each([
  ['fr', 'nplurals=2; plural=n > 1;', ['A', 'B'], { n_one: 'A', n_many: 'B', n_other: 'B' }],
  ['de', 'nplurals=2; plural=!(n != 1);', ['A', 'B'], { n_one: 'B', n_other: 'A' }],
  ['pt-BR', 'nplurals=2; plural=n != 1', ['A', 'B'], { n_one: 'A', n_many: 'B', n_other: 'B' }],
  [
    'ro',
    'nplurals=3; plural=n==1 ? 0 : (n==0 || (n%100 > 0 && n%100 "\n"< 20)) ? 1 : 2;',
    ['A', 'B', 'C'],
    { n_one: 'A', n_few: 'B', n_other: 'C' },
  ],
  [
    'pl',
    'nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && n/10%10!=1 ? 1 : 2;',
    ['A', 'B', ''],
    { n_one: 'A', n_few: 'B', n_many: '' },
  ],
])('maps the slots of %s by its numbers: %s', async (language, formula, slots, forms) => {
  expect(
    await textsRead('a.po', header(`Plural-Forms: ${formula}`) + plural(...slots), { language }),
  ).toEqual(forms);
});

test('with no formula, takes the slots only if there are as many as an export has', async () => {
  expect(await textsRead('de.po', plural('A', 'B'))).toEqual({ n_one: 'A', n_other: 'B' });
  expect((await read('fr.po', plural('A', 'B'), { language: 'fr' })).entries[0].unreadable).toMatch(
    '2 plural forms where 3',
  );
});

test('a fuzzy mark holds back its own entry, and no other', async () => {
  const po =
    `# Comment\n#, max-length:11, fuzzy\n#| msgid "Old"\n${HIT}\n` +
    '#, fuzzy\n#~ msgid "Gone"\n#~ msgstr "Weg"\n\nmsgctxt "action.stand"\nmsgid "Stand"\nmsgstr ""\n"Ha"\n  "lt"';
  const { texts, leftOut } = await imported('de.po', po);
  expect([texts, kindsOf(leftOut)]).toEqual([{ 'action.stand': 'Halt' }, ['action.hit for-review']]);
  expect((await imported('de.po', po, { acceptReview: true })).texts['action.hit']).toBe('Karte');
});

test('takes the msgid as the key where there is no context, in the charset of the header', async () => {
  const po = `${header('Content-Type: text/plain; charset=ISO-8859-2')}msgid "action.hit"\r\nmsgstr "Kart\xea"`;
  expect((await imported('pl.po', Buffer.from(po, 'latin1'), { language: 'pl' })).texts).toEqual({
    'action.hit': 'Kartę',
  });
  expect(await textsRead('pl.po', Buffer.from(po, 'latin1'), { encoding: 'cp1252' })).toEqual({
    'action.hit': 'Kartê',
  });
});

test.each([
  ['a bare quote', HIT.replace('Karte', 'Eine "Karte"'), /Line 3 has a stray "/],
  ['a missing quote', HIT.replace('Karte"', 'Karte'), /Line 3 is not valid PO/],
  ['two texts for one entry', `${HIT}msgstr "Zieh"`, /Line 4 is not valid PO/],
  ['no end', `${HIT}\nmsgid "Stand"`, /line 5 has no msgstr/],
  [
    'code for a formula',
    header('Plural-Forms: nplurals=2; plural=f(n);') + plural('A', 'B'),
    /cannot be read/,
  ],
  [
    'too few slots',
    header('Plural-Forms: nplurals=1; plural=n!=1;') + plural('A'),
    /more forms than its nplurals/,
  ],
])('refuses a file with %s', async (_, po, message) => {
  await expect(read('de.po', po)).rejects.toThrow(message);
});

test('a formula with too few forms for the language does not copy one text over the others', async () => {
  const po = header('Plural-Forms: nplurals=2; plural=n != 1;') + plural('A', 'B');
  expect((await read('ro.po', po, { language: 'ro' })).entries[0].unreadable).toMatch('"few" and "other"');
});

test('a text in a plural slot of a plain entry is reported, not lost', async () => {
  const { leftOut } = await imported('de.po', HIT.replace('msgstr', 'msgstr[0]'));
  expect(kindsOf(leftOut)).toEqual(['action.hit unreadable']);
});
