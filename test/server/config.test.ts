import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { check } from '../../src/validation/check.ts';
import { ConfigSchema } from '../../src/config/page.ts';
import { pageConfig, readConfig, ServerConfigSchema } from '../../src/server/config.ts';
import { temporaryFolder } from './support/serve-process.ts';

test('the first table is the default', () => {
  expect(check(ServerConfigSchema, { tables: { low: {}, high: {} } }).value.defaultTable).toBe('low');
});

// prettier-ignore
test.each([
  [{ table: {}, tables: { main: {} } }, 'table is the table "main", which is also under tables. Keep one of them.'],
  [{ tabel: {} }, 'tabel is not a known field. Use one of: table, tables, defaultTable, preview, limits, trustedProxies, hub88.'],
  [{ tables: {} }, 'tables must hold at least one table, such as { "main": {} }.'],
  [{ tables: { vip: { rules: { decks: 1 } } } }, 'tables.vip.rules.decks must be a whole number from 2 to 8, not 1.'],
  [{ defaultTable: 'vip' }, 'defaultTable is "vip", which is not under tables. Use one of: main.'],
  [{ tables: { a: {}, b: { currencies: { EUR: { decimals: 0 } } } } }, 'tables give EUR 2 decimals, and then 0 in "b". Make them the same.'],
  [{ limits: { bodyBytes: 10 } }, 'limits.bodyBytes must be a whole number from 512 to 8192, not 10.'],
  [{ trustedProxies: ['10.0.0.0/33'] }, 'trustedProxies[0] must be an address or a range, such as "10.0.0.0/8", not "10.0.0.0/33".'],
])('%j names the field and the fix', (config, fault) => {
  expect(check(ServerConfigSchema, config)).toEqual({ faults: [fault] });
});

test("a page's file and a server's mean the same table to both", () => {
  const table = { jurisdiction: 'GB' };
  for (const file of [{ table }, { tables: { britain: table } }]) {
    const served = pageConfig(v.parse(ServerConfigSchema, file), false);
    expect(served.table.jurisdiction.profile).toBe('GB');
    expect(v.parse(ConfigSchema, file).table).toEqual(served.table);
  }
});

test.each([
  [
    'a table pasted twice',
    '{ "tables": {\n"uk": { "jurisdiction": "GB" },\n"uk": {} } }',
    'tables.uk is given twice',
  ],
  [
    'a key repeated in another spelling',
    '{ "table": { "hint": false, "h\\u0069nt": true } }',
    'table.hint is given twice',
  ],
  [
    'deep nesting',
    `{ "table": ${'['.repeat(20_000)}${']'.repeat(20_000)} }`,
    'nested more than 64 levels deep',
  ],
])('a file with %s is refused', async (_name, json, fault) => {
  const file = join(temporaryFolder(), 'config.json');
  writeFileSync(file, json);
  await expect(readConfig(file)).rejects.toThrow(fault);
});

test('keys in different objects, and what looks like a key inside a text, are no repeats', async () => {
  const table = { brand: { words: { en: { 'felt.blackjack': '}"hint": "hint": {\\' } } }, hint: true };
  const file = join(temporaryFolder(), 'config.json');
  writeFileSync(file, JSON.stringify({ tables: { a: table, b: table } }));
  expect(Object.keys((await readConfig(file)).tables)).toEqual(['a', 'b']);
});
