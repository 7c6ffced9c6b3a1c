import { expect, test } from 'vitest';
import { jsonOf, textsOf } from '../../src/l10n/index.ts';
import { imported, kindsOf, read, textsRead } from './support.ts';

const current = { 'action.hit': 'Karte', retired: 'Alt' };
const csv = (rows) => `key,english,translation\n${rows}`;

test.each([
  ['action.hit,Hit,', []],
  ['action.hit,Hit,"  "', []],
  ['action.hti,Hit,Zieh', ['action.hti unknown']],
  ['action.hit,Draw,Zieh', ['action.hit english-changed']],
  ['action.hit,Hit,Zieh\naction.hit,Hit,Nimm', ['action.hit repeated', 'action.hit repeated']],
  ['action.hit,Hit,Zieh {{card}}', ['action.hit placeholders']],
  ['action.hit,Hit,Z\ufffdge', ['action.hit unreadable']],
  ['offer.insuranceCost,,Für {{Betrag}}', ['offer.insuranceCost placeholders']],
  ['rules.game.shoe_plural,,{{count}} Decks', ['rules.game.shoe_plural old-plural']],
])('%j changes nothing, and reports %j', (rows, findings) => {
  const { texts, changed, leftOut } = imported('de.csv', csv(rows), { current });
  expect([texts, changed, kindsOf(leftOut)]).toEqual([current, [], findings]);
});

test('takes good rows beside bad ones, in the order of the English, and keeps what the file lacks', () => {
  const rows =
    "rules.game.aim,Don't  go over.,Ziel\nnew,,Neu\naction.stand,,Halt\naction.stand,,Halt\naction.stand,,";
  const { texts, changed } = imported('de.csv', csv(rows), { current });
  expect(Object.keys(texts)).toEqual(['action.hit', 'action.stand', 'rules.game.aim', 'retired']);
  expect(changed).toEqual(['rules.game.aim', 'action.stand']);
});

test('takes a translation of other English when told to', () => {
  expect(imported('de.csv', csv('action.hit,Draw,Zieh'), { acceptOutdated: true }).changed).toEqual([
    'action.hit',
  ]);
});

test('takes a long text, with a warning', () => {
  const { changed, warnings } = imported('de.csv', csv('action.hit,Hit,Noch eine Karte'));
  expect([changed, kindsOf(warnings)]).toEqual([['action.hit'], ['action.hit too-long']]);
});

test.each([
  ['ro', 'Ș ț ș', ['action.hit cedilla']],
  ['tr', 'Ş ţ s\u0327', []],
])('in %s, cedillas come in as %s', (language, text, findings) => {
  const { texts, warnings } = imported('a.csv', csv('action.hit,Hit,Ş ţ s\u0327'), { language });
  expect([texts['action.hit'], kindsOf(warnings)]).toEqual([text, findings]);
});

test('JSON is read nested or flat, with every suffix and brace as it stands', () => {
  const json = '{"a": {"b_male_few": "{count}", "c__d": null}, "a.e_one": "{{time}}"}';
  expect(textsRead('ru.json', json)).toEqual({
    'a.b_male_few': '{count}',
    'a.c__d': '',
    'a.e_one': '{{time}}',
  });
});

test.each([
  ['a.json', '{\n"a": "b",\n}', /Line 3 is not valid JSON: property name expected/],
  ['a.json', '["a"]', /one JSON object/],
  ['a.docx', 'a', /Use one of .xlf/],
])('refuses %s holding %j', (name, content, message) => {
  expect(() => read(name, content)).toThrow(message);
});

test('refuses endless nesting, and endless entries', () => {
  expect(() => read('a.json', '{"a":'.repeat(50_000))).toThrow('nested too deeply');
  expect(() => read('a.csv', csv('a,b,c\n'.repeat(10_001)))).toThrow('limit is 10000 entries');
});

test('writing JSON keeps the order of keys, and loses none that is both a text and a group', () => {
  const texts = new Map([
    ['rank.A', 'a'],
    ['rank.2', 'b'],
    ['odds.x', 'c'],
    ['odds', 'd'],
    ['__proto__.e', 'e'],
  ]);
  expect([...textsOf(JSON.parse(jsonOf(texts)))].sort()).toEqual([...texts].sort());
  expect(Object.keys(textsRead('a.json', jsonOf(texts)))).toEqual([...texts.keys()]);
});
