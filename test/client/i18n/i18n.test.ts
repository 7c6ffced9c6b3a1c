import { expect, test } from 'vitest';
import { chooseLanguage, regionalLocale } from '../../../src/locale/language.ts';
import { moneyFormats } from '../../../src/client/i18n/money.ts';
import { dateText } from '../../../src/client/i18n/phrases.ts';
import { localeOf, settingFor } from '../setting.ts';

test.each([
  [['ro'], 'ro'],
  [['RO'], 'ro'],
  [['ro-RO'], 'ro'],
  [['ro_RO'], 'ro'],
  [['ron'], 'ro'],
  [['en-US', 'ro'], 'en'],
  [[null, 'hu', 'ro-MD'], 'ro'],
  [['../x', ''], 'en'],
])('%j is served in %s', (wishes, language) => {
  expect(chooseLanguage(wishes, ['en', 'ro'])).toBe(language);
});

test.each([
  ['es', 'es-MX', ['es-ES'], 'es-MX'],
  ['es', 'ES_mx', [], 'es-MX'],
  ['es', 'es', ['en-US', 'es', 'es-419'], 'es-419'],
  ['en', 'hu-HU', ['en-US'], 'hu-HU'],
  ['pt-BR', 'pt', ['pt-PT'], 'pt-PT'],
  ['ro', 'ro', ['en-US'], 'ro'],
  ['en', 'ar-EG', [], 'en'],
  ['en', 'xx-YY', ['../x'], 'en'],
])(
  'words in %s, launched as %s in a browser set to %j, go with the amounts of %s',
  (language, given, browser, locale) => {
    expect(regionalLocale(language, given, browser)).toBe(locale);
  },
);

test.each([
  ['es', 'es-MX', '14 de marzo de 2026'],
  ['en', 'fi-FI', '14.3.2026'],
])('words in %s have the dates of %s, and no month’s name in another language', (language, locale, date) => {
  expect(dateText({ language, locale }, new Date(2026, 2, 14), 'long')).toContain(date);
});

test.each([
  ['es-MX', 'MXN', 2, 'money', 1234550, '$12,345.50'],
  ['en', 'EUR', 2, 'money', 123456, '€1,234.56'],
  ['ro', 'RON', 2, 'money', 89500, '895,00 RON'],
  ['ro', 'EUR', 2, 'money', 5, '0,05 EUR'],
  ['en', 'JPY', 0, 'money', 1500, '¥1,500'],
  ['en', 'HUF', 2, 'money', 150, 'HUF 1.50'],
  ['en', 'KWD', 3, 'money', 1005, 'KWD 1.005'],
  ['en', 'BTC', 8, 'money', 15000, 'BTC 0.00015000'],
  ['ro', 'USDT', 2, 'money', 250, '2,50 USDT'],
  ['en', 'EUR', 2, 'money', Number.MAX_SAFE_INTEGER, '€90,071,992,547,409.91'],
  ['ro', 'RON', 2, 'shortMoney', 50000, '500 RON'],
  ['en', 'EUR', 2, 'shortMoney', 50, '€0.50'],
  ['ro', 'EUR', 2, 'figure', 125, '1,25'],
  ['en', 'BTC', 8, 'figure', 15000, '0.00015'],
  ['en', 'EUR', 2, 'chipFigure', 250000, '2.5K'],
  ['en', 'EUR', 2, 'chipFigure', 123400, '1,234'],
  ['de', 'JPY', 0, 'chipFigure', 12500, '12,5K'],
])('%s, %s with %i decimals: %s of %i is %s', (language, code, decimals, format, amount, text) => {
  expect(moneyFormats(language, { code, decimals })[format](amount).replace(/\s/g, ' ')).toBe(text);
});

test('Romanian uses the fixed terms, and commas below its letters', async () => {
  const { t } = (await settingFor(390, 844, 'ro')).translator;
  expect([t('term.insurance'), t('odds', { pays: 3, to: 2 }), t('term.win')]).toEqual([
    'Asigurare',
    '3 la 2',
    'Câștig',
  ]);
  expect(JSON.stringify(localeOf('ro'))).not.toMatch(/[şţ]/i);
});
