import { expect, test } from 'vitest';
import { check } from '../../src/validation/check.ts';
import { TableConfigSchema, resolveTable } from '../../src/config/table.ts';

const termsUrl = 'https://casino.example/terms';
const config = check(TableConfigSchema, { termsUrl, periods: { idleMinutes: 0.5 } }).value;

test('real money has the periods and the terms, and no hint unless asked', () => {
  const periods = { idleMinutes: 0.5, unfinishedHours: 24 };
  expect(resolveTable(config, 'real').table).toMatchObject({ hint: false, periods, termsUrl });
  expect(resolveTable({ ...config, hint: true }, 'real').table.hint).toBe(true);
});

test('play money has the hint and the terms, and no periods', () => {
  const { hint, periods, termsUrl } = resolveTable(config, 'fun').table;
  expect([hint, periods, termsUrl]).toEqual([true, undefined, 'https://casino.example/terms']);
});

test('a currency is found in any letter case, and an unknown one names the choices', () => {
  expect(resolveTable(config, 'fun', 'ron').table.currency).toEqual({ code: 'RON', decimals: 2 });
  expect(resolveTable(config, 'fun', 'SEK').faults).toEqual([
    'currency must be one of EUR, GBP, RON, USD, not "SEK".',
  ]);
});
