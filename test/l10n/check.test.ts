import { expect, test } from 'vitest';
import { checkLanguage } from '../../src/l10n/index.ts';
import { ENGLISH, read } from './support.ts';

const RO = `{
  "action": { "hit": "Carte", "stand": "Stai" },
  "offer": { "insuranceCost": "Costă {{amount}}" },
  "rules": { "game": {
    "aim": "Țintă",
    "shoe_one": "{{count}} pachet", "shoe_few": "{{count}} pachete", "shoe_other": "{{count}} de pachete"
  } }
}`;

const check = async (from, to) =>
  checkLanguage(ENGLISH, 'ro', (await read('ro.json', RO.replace(from, to))).entries);

test.each([
  ['"hit": "Carte", ', '', 'action.hit', 'missing', 'Add a translation of "Hit"'],
  ['Carte', ' ', 'action.hit', 'empty', 'Translate "Hit"'],
  ['"hit"', '"fold": "Pas", "hit"', 'action.fold', 'unknown', 'Remove it'],
  ['"hit"', '"Hit": "Ia", "hit"', 'action.Hit', 'unknown', 'Rename it to action.hit'],
  ['"hit"', '"hit": "Ia",\n"hit"', 'action.hit', 'repeated', 'repeated from line 2. Keep one'],
  ['"rules"', '"action": {}, "rules"', 'action', 'unreadable', 'group is repeated'],
  ['"Carte"', '["Carte"]', 'action.hit', 'unreadable', 'not a text'],
  [
    '{{amount}}',
    '{{suma}}',
    'offer.insuranceCost',
    'placeholders',
    'Put back {{amount}}, untranslated. Remove {{suma}}',
  ],
  ['{{amount}}', '{amount}', 'offer.insuranceCost', 'placeholders', 'Put back {{amount}}'],
  ['{{amount}}', '{{{amount}}}', 'offer.insuranceCost', 'placeholders', 'Put back {{amount}}'],
  ['{{count}} pachete', 'pachete', 'rules.game.shoe_few', 'placeholders', 'Put back {{count}}'],
  ['"shoe_few": "{{count}} pachete",', '', 'rules.game.shoe_few', 'plural-form', 'for a count of 2, 3, 4, 5'],
  ['"aim"', '"shoe_two": "a", "aim"', 'rules.game.shoe_two', 'unknown', 'no such plural form'],
  [
    '"aim"',
    '"shoe_plural": "a", "aim"',
    'rules.game.shoe_plural',
    'old-plural',
    'shoe_one, rules.game.shoe_few,',
  ],
  ['"aim"', '"shoe_2": "a", "aim"', 'rules.game.shoe_2', 'old-plural', 'Replace it with rules.game.shoe_one'],
  ['{{amount}}', '{{amount}}}', 'offer.insuranceCost', 'markup', 'two braces on each side'],
  ['Țintă', 'Ţintă', 'rules.game.aim', 'cedilla', 'Write ș and ț: "Țintă"'],
  ['Carte', 'Încă o carte', 'action.hit', 'too-long', '12 characters, over the limit of 11'],
])('with %s as %j, names %s as %s', async (from, to, key, kind, fix) => {
  expect(await check(from, to)).toMatchObject([{ key, kind, message: expect.stringContaining(fix) }]);
});

test.each([
  ['{{amount}}', '{{ amount }}'],
  ['{{count}} pachet"', 'Un pachet"'],
  ['"aim"', '"shoe_zero": "Niciunul", "aim"'],
  ['Carte', 'Carte noua\u0306!'],
])('with %s as %j, finds nothing', async (from, to) => {
  expect(await check(from, to)).toEqual([]);
});
