import { expect, test } from 'vitest';
import { plainAmount, readAmount, readWholeNumber } from '../../../src/client/i18n/typed-amount.ts';

test.each([
  ['50', 'en', 2, 5000],
  ['12.50', 'en', 2, 1250],
  ['12,50', 'en', 2, 1250],
  ['12.5', 'de', 2, 1250],
  [' 12, ', 'de', 2, 1200],
  [',5', 'de', 2, 50],
  ['1.000,00', 'de', 2, 100_000],
  ['1,000.5', 'de', 2, 100_050],
  ['1.000.000', 'ro', 0, 1_000_000],
  ['1\u202f000,25', 'fr', 2, 100_025],
  ['1’000.25', 'de-CH', 2, 100_025],
  ['1,00,000', 'en-IN', 2, 10_000_000],
  ['\u200f١٢٫٥٠', 'ar', 2, 1250],
  ['١٬٠٠٠', 'ar', 2, 100_000],
  ['۱۲۳', 'ar', 2, 12_300],
  ['１２．５', 'en', 2, 1250],
  ['0.500', 'de', 2, 50],
  ['12.505', 'en', 3, 12_505],
  ['0,00000001', 'de', 8, 1],
])('%s in %s with %i decimals is %i', (typed, locale, decimals, amount) => {
  expect(readAmount(typed, locale, decimals)).toEqual({ amount });
});

test.each([
  ['1.000', 'de', 2, [100, 100_000]],
  ['1.000', 'en', 2, [100, 100_000]],
  ['12,500', 'en', 2, [1250, 1_250_000]],
  ['12.505', 'de', 2, [1_250_500]],
  ['12.505', 'de', 3, [12_505, 12_505_000]],
  ['1,000', 'en', 0, [1, 1000]],
])('%s in %s with %i decimals must be asked about, once', (typed, locale, decimals, readings) => {
  expect(readAmount(typed, locale, decimals)).toEqual({ readings });
  for (const amount of readings)
    expect(readAmount(plainAmount(amount, locale, decimals), locale, decimals)).toEqual({ amount });
});

test('what is no exact amount is refused, and never rounded or cut', () => {
  const texts = '|.|-5|1e3|0x10|50k|12.505|12 50|1.2.3|1.000.50|10,00.5|1234,567|99999999999999999'.split(
    '|',
  );
  for (const typed of texts) expect(readAmount(typed, 'en', 2), typed).toEqual({ readings: [] });
  expect(['٩٠', ' 45', '1.5', '1:30', ''].map(readWholeNumber)).toEqual([90, 45, ...Array(3)]);
});
