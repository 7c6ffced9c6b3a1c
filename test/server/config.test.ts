import { expect, test } from 'vitest';
import { check } from '../../src/protocol/check.ts';
import { ServerConfigSchema } from '../../src/server/config.ts';

test('the first table is the default', () => {
  expect(check(ServerConfigSchema, { tables: { low: {}, high: {} } }).value.defaultTable).toBe('low');
});

// prettier-ignore
test.each([
  [{ table: {} }, 'table is not a known field. Use one of: tables, defaultTable, preview, limits, trustedProxies.'],
  [{ tables: {} }, 'tables must hold at least one table, such as { "main": {} }.'],
  [{ tables: { vip: { rules: { decks: 1 } } } }, 'tables.vip.rules.decks must be a whole number from 2 to 8, not 1.'],
  [{ defaultTable: 'vip' }, 'defaultTable is "vip", which is not under tables. Use one of: main.'],
  [{ tables: { a: {}, b: { currencies: { EUR: { decimals: 0 } } } } }, 'tables give EUR 2 decimals, and then 0 in "b". Make them the same.'],
  [{ limits: { bodyBytes: 10 } }, 'limits.bodyBytes must be a whole number from 512 to 8192, not 10.'],
  [{ trustedProxies: ['10.0.0.0/33'] }, 'trustedProxies[0] must be an address or a range, such as "10.0.0.0/8", not "10.0.0.0/33".'],
])('%j names the field and the fix', (config, fault) => {
  expect(check(ServerConfigSchema, config)).toEqual({ faults: [fault] });
});
