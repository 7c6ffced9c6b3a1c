import { expect, test } from 'vitest';
import { writeJson } from '../../src/l10n/index.ts';
import { flattenTexts } from '../../src/locale/texts.ts';
import { imported, kindsOf, read, textsRead } from './support.ts';

const current = { 'action.hit': 'Karte', retired: 'Alt' };
const csv = (rows) => `key,english,translation\n${rows}`;

test.each([
  ['action.hit,Hit,', []],
  ['action.hit,Hit,"  "', []],
  ['action.hit,Hit,\u200f\u200b', []],
  ['action.hti,Hit,Zieh', ['action.hti unknown']],
  ['action.hit,Draw,Zieh', ['action.hit english-changed']],
  ['action.hit,Hit,Zieh\naction.hit,Hit,Nimm', ['action.hit repeated', 'action.hit repeated']],
  ['action.hit,Hit,Zieh {{card}}', ['action.hit placeholders']],
  ['offer.insuranceCost,,Für {{Betrag}}', ['offer.insuranceCost placeholders']],
  ['offer.insuranceCost,,Für {{amount}}}', ['offer.insuranceCost markup']],
  ['rules.game.shoe_one,,{{count} Deck', ['rules.game.shoe_one markup']],
  ['action.hit,Hit,l&apos;ultima', ['action.hit markup']],
  ['action.hit,Hit,l&#39;as', ['action.hit markup']],
  ['action.hit,Hit,<b>Zieh</b>', ['action.hit markup']],
  ['action.hit,Hit,Z\\u00fcge', ['action.hit markup']],
  ['rules.game.shoe_plural,,{{count}} Decks', ['rules.game.shoe_plural old-plural']],
])('%j changes nothing, and reports %j', async (rows, findings) => {
  const { texts, changed, leftOut } = await imported('de.csv', csv(rows), { current });
  expect([texts, changed, kindsOf(leftOut)]).toEqual([current, [], findings]);
});

test('takes good rows beside bad ones, in the order of the English, and keeps what the file lacks', async () => {
  const rows =
    "rules.game.aim,Don't  go over.,Ziel\nnew,,Neu\naction.stand,,Halt\naction.stand,,Halt\naction.stand,,";
  const { texts, changed } = await imported('de.csv', csv(rows), { current });
  expect(Object.keys(texts)).toEqual(['action.hit', 'action.stand', 'rules.game.aim', 'retired']);
  expect(changed).toEqual(['rules.game.aim', 'action.stand']);
});

test('takes a translation of other English when told to', async () => {
  expect((await imported('de.csv', csv('action.hit,Draw,Zieh'), { acceptOutdated: true })).changed).toEqual([
    'action.hit',
  ]);
});

test('takes a long text, with a warning', async () => {
  const { changed, warnings } = await imported('de.csv', csv('action.hit,Hit,Noch eine Karte'));
  expect([changed, kindsOf(warnings)]).toEqual([['action.hit'], ['action.hit too-long']]);
});

test.each([
  ['ro', 'Ș ț ș', ['action.hit cedilla']],
  ['tr', 'Ş ţ s\u0327', []],
])('in %s, cedillas come in as %s', async (language, text, findings) => {
  const { texts, warnings } = await imported('a.csv', csv('action.hit,Hit,Ş ţ s\u0327'), { language });
  expect([texts['action.hit'], kindsOf(warnings)]).toEqual([text, findings]);
});

test('JSON is read nested or flat, with every suffix and brace as it stands', async () => {
  const json = '{"a": {"b_male_few": "{count}", "c__d": null}, "a.e_one": "{{time}}"}';
  expect(await textsRead('ru.json', json)).toEqual({
    'a.b_male_few': '{count}',
    'a.c__d': '',
    'a.e_one': '{{time}}',
  });
});

test.each([
  ['a.json', '{\n"a": "b",\n}', /Line 3 is not valid JSON: property name expected/],
  ['a.json', '["a"]', /one JSON object/],
  ['a.docx', 'a', /Use one of .xlf/],
])('refuses %s holding %j', async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

test('refuses endless nesting, and endless entries', async () => {
  await expect(read('a.json', '{"a":'.repeat(50_000))).rejects.toThrow('nested too deeply');
  await expect(read('a.csv', csv('a,b,c\n'.repeat(10_001)))).rejects.toThrow('limit is 10000 entries');
});

test('writing JSON keeps the order of keys, and loses none that is both a text and a group', async () => {
  const texts = { 'rank.A': 'a', 'rank.2': 'b', 'odds.x': 'c', odds: 'd', '__proto__.e': 'e' };
  expect(flattenTexts(JSON.parse(writeJson(texts)))).toEqual(texts);
  expect(Object.keys(await textsRead('a.json', writeJson(texts)))).toEqual(Object.keys(texts));
});

test.each([
  ['de', 'ZurÃ¼ck', 'Schließen'],
  ['pl', 'WyczyĹ›Ä‡', 'PÓŁ'],
  ['ro', 'CÄƒrÈ›i', 'Încă'],
  ['ar', 'ط³ط\u00adط¨', 'طاولة'],
  ['fr', 'Lâ€™as', 'GAGNÉ\u00a0!'],
  ['ar', '???', 'توقف؟'],
  ['pl', 'Wyczy??', 'Pas?'],
  ['ro', 'C?r?i', 'Stai?'],
])('in %s, leaves out %s and takes %s beside it', async (language, damaged, sound) => {
  const file = csv(`action.hit,Hit,${damaged}\naction.stand,Stand,${sound}`);
  const { texts, leftOut } = await imported('a.csv', file, { language });
  expect([texts, kindsOf(leftOut)]).toEqual([{ 'action.stand': sound }, ['action.hit unreadable']]);
});

test('a text that only looks garbled is taken once its encoding is named', async () => {
  expect((await imported('a.csv', csv('action.hit,Hit,“IRMÃ”'), { encoding: 'utf-8' })).changed).toHaveLength(
    1,
  );
});

test('the English does not replace a translation unasked, and a whole sentence of it gets a warning', async () => {
  const json = '{"action.hit": "Hit", "action.stand": "Stand", "rules.game.aim": "Don’t go over."}';
  const { changed, leftOut, warnings } = await imported('de.json', json, { current });
  expect(changed).toEqual(['action.stand', 'rules.game.aim']);
  expect([leftOut, warnings].map(kindsOf)).toEqual([
    ['action.hit for-review'],
    ['rules.game.aim for-review'],
  ]);
  expect((await imported('de.json', json, { current, acceptReview: true })).leftOut).toEqual([]);
  expect((await imported('de.json', json, { current, language: 'en-GB' })).leftOut).toEqual([]);
  expect((await imported('de.json', json, { current: JSON.parse(json) })).leftOut).toEqual([]);
});

test.each([
  ['action.hit,Zieh,', [], 'english-changed'],
  ['action.hit,Hit,"Zieh\n"', ['action.hit'], 'spacing'],
  ['action.hit,Hit,Zieh\x1b', ['action.hit'], 'markup'],
  ['action.hit,Hit, Zieh', ['action.hit'], 'spacing'],
])('%j changes %j, with a warning', async (row, keys, kind) => {
  const { changed, warnings } = await imported('de.csv', csv(row), { current });
  expect([changed, kindsOf(warnings)]).toEqual([keys, [`action.hit ${kind}`]]);
});
