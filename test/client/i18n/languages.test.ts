import { expect, test } from 'vitest';
import { codesFor, directionOf, matchLanguage } from '../../../src/locale/language.ts';
import { filledIn, gapsIn, soundOf } from '../../../src/client/i18n/gaps.ts';
import { createWords } from '../../../src/client/i18n/words.ts';
import { ownLanguage } from '../../../src/client/page/own-language.ts';
import { placeholdersOf } from '../../../src/locale/placeholders.ts';
import { textsIn } from '../../../src/locale/texts.ts';
import { LANGUAGES } from '../../l10n/support.ts';
import { localeOf, TABLE } from '../setting.ts';

const ENGLISH = textsIn(localeOf('en'));

test.each([
  ['nl', ['nl']],
  ['NL_be', ['nl-BE', 'nl']],
  ['zh-hant-tw-u-nu-hanidec', ['zh-Hant-TW', 'zh-Hant', 'zh']],
  ['../config', []],
  ['english', []],
  ['', []],
])('the file for %j may be %j', (wish, codes) => {
  expect(codesFor(wish)).toEqual(codes);
});

test.each([
  ['pt-PT', 'pt'],
  ['pt_br', 'pt-BR'],
  ['zh-Hant-TW', 'zh-Hant'],
  ['zh-TW', 'zh-Hant'],
  ['zh-HK', 'zh-Hant'],
  ['zh-CN', 'zh'],
  ['sr', 'sr-Latn'],
  ['no', 'nb'],
  ['es-MX', 'es-419'],
])('%s gets the closest language, %s', (wish, code) => {
  expect(matchLanguage(wish, ['pt-BR', 'pt', 'zh', 'zh-Hant', 'sr-Latn', 'nb', 'es-419'])).toBe(code);
});

test.each([
  [{ language: 'de', launchLanguage: 'en' }, 'en', 'de'],
  [{ language: 'de', launchLanguage: 'en' }, '', 'de'],
  [{ language: 'de', launchLanguage: 'en' }, 'ro', ''],
  [{ language: 'de', launchLanguage: '' }, 'en', ''],
  [{ version: 1, speed: 'fast' }, '', ''],
  [{ language: 7 }, '', ''],
])('with %j stored and lang=%j, the player has chosen %j', (stored, lang, own) => {
  expect(ownLanguage(stored, lang)).toBe(own);
});

test.each(LANGUAGES)('%s never needs the English', (language) => {
  expect(
    gapsIn(soundOf(textsIn(localeOf(language)), placeholdersOf(ENGLISH)), language, Object.keys(ENGLISH)),
  ).toEqual([]);
});

test('a missing plural form is English, and those that are there are kept', async () => {
  const texts = textsIn({ rules: { game: { shoe_few: '{{count}} talie', shoe_many: null } } });
  const { t } = await createWords('pl', filledIn(texts, 'pl', ENGLISH), TABLE.currency);
  expect(t('rules.game.shoe', { count: 2 })).toBe('2 talie');
  expect(t('rules.game.shoe', { count: 6 })).toMatch(/^The shoe holds 6 decks/);
});

test('direction follows the script', () => {
  const rightToLeft = ['ar', 'he', 'fa', 'ur', 'pa', 'pa-Arab', 'ro', 'xx'].filter(
    (code) => directionOf(code) === 'rtl',
  );
  expect(rightToLeft).toEqual(['ar', 'he', 'fa', 'ur', 'pa-Arab']);
});

test('from right to left, amounts are isolated and keep the digits of the cards', async () => {
  const { t, figure } = await createWords('ar-EG', { sitting: { net: 'الصافي {{amount}}' } }, TABLE.currency);
  expect(t('sitting.net', { amount: figure(1200) })).toBe('الصافي \u206812\u2069');
});

test("from right to left, a currency's letters and sign stay together", async () => {
  const { money } = await createWords('ar', {}, { code: 'USD', decimals: 2 });
  expect(money(100)).toContain('\u2068US$\u2069');
});

test('a text that could misstate a figure, or has lost a letter, is not shown', () => {
  const sound = {
    'felt.min': 'Min',
    'rules.game.shoe_one': 'Eén spel',
    'offer.insuranceCost': 'Kost {{ amount }}',
  };
  const unsound = {
    'felt.blackjack': 'Blackjack betaalt {{kans}}',
    'felt.insurance': 'Verzekering betaalt 3 tegen 1',
    'rules.game.shoe_other': 'Acht spellen',
    'action.hit': 'Kaart {{count}}',
    'action.stand': 'Meg\ufffdllok',
  };
  expect(soundOf({ ...sound, ...unsound }, placeholdersOf(ENGLISH))).toEqual(sound);
});
