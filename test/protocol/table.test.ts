import { expect, test } from 'vitest';
import { check } from '../../src/protocol/check.ts';
import { TableConfigSchema } from '../../src/protocol/config.ts';
import { tableIn } from '../../src/protocol/table.ts';

const termsUrl = 'https://casino.example/terms';
const config = check(TableConfigSchema, { termsUrl, periods: { idleMinutes: 0.5 } }).value;

test('real money has the periods and the terms, and no hint unless asked', () => {
  const periods = { idleMinutes: 0.5, unfinishedHours: 24 };
  expect(tableIn(config, 'real').table).toMatchObject({ hint: false, periods, termsUrl });
  expect(tableIn({ ...config, hint: true }, 'real').table.hint).toBe(true);
});

test('play money has the hint and the terms, and no periods', () => {
  const { hint, periods, termsUrl } = tableIn(config, 'fun').table;
  expect([hint, periods, termsUrl]).toEqual([true, undefined, 'https://casino.example/terms']);
});

test('a currency is found in any letter case, and an unknown one names the choices', () => {
  expect(tableIn(config, 'fun', 'ron').table.currency).toEqual({ code: 'RON', decimals: 2 });
  expect(tableIn(config, 'fun', 'SEK').faults).toEqual([
    'currency must be one of EUR, GBP, RON, USD, not "SEK".',
  ]);
});
