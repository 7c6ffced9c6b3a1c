import { expect, test } from 'vitest';
import { money } from '../../../src/apps/console/format.ts';

test.each([
  ['9007199254740993123', 'EUR', 2, '€90,071,992,547,409,931.23'],
  ['-5', 'EUR', 2, '−€0.05'],
  [150, 'USDT', 6, 'USDT\u00a00.000150'],
  [5000, 'RON', null, '5,000 minor units of RON'],
])('%s in %s with %s decimals is %s', (amount, currency, decimals, text) => {
  expect(money(amount, { currency, decimals })).toBe(text);
});
