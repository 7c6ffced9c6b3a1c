import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { check } from '../../src/validation/check.ts';
import { ConfigSchema } from '../../src/config/page.ts';
import { rulesOfTitle, TITLE_NAMES } from '../../src/config/titles.ts';
import { faultInReturn } from '../../src/odds/return.ts';
import { checkReturns, pageConfig, readConfig, ServerConfigSchema } from '../../src/server/config.ts';
import { demoConfig } from '../../src/server/demo.ts';
import { faultsInCurrencies } from '../../src/server/wallets/hub88/wallet.ts';
import { temporaryFolder } from './support/serve-process.ts';

test('the first table is the default', () => {
  expect(check(ServerConfigSchema, { tables: { low: {}, high: {} } }).value.defaultTable).toBe('low');
});

// prettier-ignore
test.each([
  [{ table: {}, tables: { main: {} } }, 'table is the table "main", which is also under tables. Keep one of them.'],
  [{ tabel: {} }, 'tabel is not a known field. Use one of: table, tables, currencies, defaultTable, preview, limits, trustedProxies, hub88, operators.'],
  [{ tables: {} }, 'tables must hold at least one table, such as { "main": {} }.'],
  [{ tables: { vip: { rules: { decks: 9 } } } }, 'tables.vip.rules.decks must be a whole number from 1 to 8, not 9.'],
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

test("the demo has a table for each title, also in the page's file, and production has the classic one alone", async () => {
  const served = v.parse(ConfigSchema, JSON.parse(JSON.stringify(pageConfig(demoConfig(), true))));
  for (const game of TITLE_NAMES)
    expect(served.tables[game]).toMatchObject({ game, rules: rulesOfTitle(game) });
  expect([demoConfig().defaultTable, served.table.game]).toEqual(['main', undefined]);
  expect(Object.keys((await readConfig()).tables)).toEqual(['main']);
});

test('a main game that returns 100% or more is refused by its table, and no title does', () => {
  const generous = { rules: { decks: 1 } };
  const faultIn = (schema, config) => () => checkReturns(v.parse(schema, config));
  expect(faultIn(ServerConfigSchema, { tables: { main: {}, one: generous, too: generous } })).toThrow(
    /tables.one.rules make the main game return 100.14%.*\n.*tables.too.rules/,
  );
  expect(faultIn(ConfigSchema, { table: generous })).toThrow(' table.rules make');
  expect(TITLE_NAMES.flatMap((title) => faultInReturn(rulesOfTitle(title)) ?? [])).toEqual([]);
});

test.each([
  ['classic', { max: 3e9 }, undefined],
  ['multihand', { max: 3e9 }, 'max is 3000000000'],
  ['side-bets', { max: 3e9, sideMax: 1e6 }, undefined],
  [
    'side-bets',
    { max: 3e9 },
    'sideMax is 300000000, which could win too much to send exactly. Lower it to 11999980 ',
  ],
])('Hub88 can be sent the largest win of %s with %j, or the limit is named', (game, limits, fault) => {
  const table = { game, currencies: { IDR: { decimals: 0, ...limits } } };
  expect(faultsInCurrencies(v.parse(ServerConfigSchema, { table }))).toEqual(
    fault ? [expect.stringContaining(`tables.main.currencies.IDR.${fault}`)] : [],
  );
});
