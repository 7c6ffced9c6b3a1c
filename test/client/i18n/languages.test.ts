import { expect, test } from 'vitest';
import { createTranslator } from '../../../src/client/i18n/translator.ts';
import { rememberedLanguage } from '../../../src/client/boot/storage.ts';
import { mergeLayers, missingKeys, validTexts } from '../../../src/locale/layers.ts';
import { flattenTexts, placeholdersOf } from '../../../src/locale/texts.ts';
import { LANGUAGES } from '../../l10n/support.ts';
import { localeOf, TABLE } from '../setting.ts';

const ENGLISH = flattenTexts(localeOf('en'));

test.each([
  [{ language: 'de', launchLanguage: 'en' }, 'en', 'de'],
  [{ language: 'de', launchLanguage: 'en' }, '', 'de'],
  [{ language: 'de', launchLanguage: 'en' }, 'ro', ''],
  [{ language: 'de', launchLanguage: '' }, 'en', ''],
  [{ version: 1, speed: 'fast' }, '', ''],
  [{ language: 7 }, '', ''],
])('with %j stored and lang=%j, the player has chosen %j', (stored, lang, own) => {
  expect(rememberedLanguage(stored, lang)).toBe(own);
});

test.each(LANGUAGES)('%s never needs the English', (language) => {
  expect(
    missingKeys(
      validTexts(flattenTexts(localeOf(language)), placeholdersOf(ENGLISH)),
      language,
      Object.keys(ENGLISH),
    ),
  ).toEqual([]);
});

test('a missing plural form is English, and those that are there are kept', async () => {
  const texts = flattenTexts({ rules: { game: { shoe_few: '{{count}} talie', shoe_many: null } } });
  const layers = [
    { language: 'pl', texts },
    { language: 'en', texts: ENGLISH },
  ];
  const { t } = await createTranslator(
    'pl',
    mergeLayers('pl', layers, placeholdersOf(ENGLISH)).texts,
    TABLE.currency,
  );
  expect(t('rules.game.shoe', { count: 2 })).toBe('2 talie');
  expect(t('rules.game.shoe', { count: 6 })).toMatch(/^The shoe holds 6 decks/);
});

test('from right to left, amounts are isolated and keep the digits of the cards', async () => {
  const { t, figure } = await createTranslator(
    'ar-EG',
    { sitting: { net: 'الصافي {{amount}}' } },
    TABLE.currency,
  );
  expect(t('sitting.net', { amount: figure(1200) })).toBe('الصافي \u206812\u2069');
});

test("from right to left, a currency's letters and sign stay together", async () => {
  const { money } = await createTranslator('ar', {}, { code: 'USD', decimals: 2 });
  expect(money(100)).toContain('\u2068US$\u2069');
});
