import { expect, test } from 'vitest';
import { languageChain, mergeLayers, validTexts } from '../../src/locale/layers.ts';
import { flattenTexts, placeholdersOf } from '../../src/locale/texts.ts';
import { localeOf } from '../client/setting.ts';

const [ENGLISH, GERMAN] = ['en', 'de'].map((code) => flattenTexts(localeOf(code)));
const PLACEHOLDERS = placeholdersOf(ENGLISH);

test.each([
  ['en', 'en'],
  ['en-GB', 'en-GB en'],
  ['de', 'de en'],
  ['de-AT', 'de-AT de en'],
  ['pt-PT', 'pt-PT pt pt-BR en'],
  ['hu', 'hu en'],
  ['zh-Hant-HK', 'zh-Hant-HK zh-Hant en'],
  ['sr-Latn', 'sr-Latn en'],
])('%s takes its texts from %s', (language, chain) => {
  expect(languageChain(language, ['en', 'de', 'pt-BR', 'zh', 'sr']).join(' ')).toBe(chain);
});

test('each text comes from the closest layer that has a valid one', () => {
  const layers = [
    { language: 'de-AT', texts: { 'action.hit': 'Noch eine', 'action.stand': 'Genug {{n}}' } },
    { language: 'de', texts: { 'action.hit': 'Ziehen', 'action.split': 'Trennen' } },
    { language: 'de', texts: { ...GERMAN, 'action.deal': 'Geben&nbsp;' } },
    { language: 'en', texts: ENGLISH },
  ];
  const { texts, origins } = mergeLayers('de-AT', layers, PLACEHOLDERS);
  const keys = ['action.hit', 'action.split', 'action.stand', 'action.deal'];
  expect(keys.map((key) => [texts[key], layers.indexOf(origins.get(key))])).toEqual([
    ['Noch eine', 0],
    ['Trennen', 1],
    [GERMAN['action.stand'], 2],
    ['Deal', 3],
  ]);
});

test("an operator's English for many does not stand in for the shipped English for one", () => {
  const layers = [
    { language: 'en', texts: { 'rules.game.shoe_other': '{{count}} packs' } },
    { language: 'en', texts: ENGLISH },
  ];
  expect(mergeLayers('pl', layers, PLACEHOLDERS).texts).toMatchObject({
    'rules.game.shoe_one': ENGLISH['rules.game.shoe_one'],
    'rules.game.shoe_few': '{{count}} packs',
  });
});

test('a text that could misstate a figure, has lost a letter or shows markup is not used', () => {
  const sound = {
    'felt.min': 'Min & max; <3',
    'rules.game.shoe_one': 'Eén spel',
    'offer.insuranceCost': 'Kost {{ amount }}',
  };
  const unsound = {
    'felt.blackjack': 'Blackjack betaalt {{kans}}',
    'felt.insurance': 'Verzekering betaalt {{odds}}}',
    'rules.game.shoe_other': 'Acht spellen',
    'rules.game.shoe_few': '{{count} spellen',
    'action.hit': 'Kaart {{count}}',
    'action.stand': 'Meg\ufffdllok',
    'action.undo': 'l&apos;ultima',
    'action.clear': 'l&#39;ultima',
    'action.deal': 'l&#x27;ultima',
  };
  expect(validTexts({ ...sound, ...unsound }, PLACEHOLDERS)).toEqual(sound);
});
