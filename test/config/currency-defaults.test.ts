import iso4217 from 'currency-codes';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { ExpandedConfigSchema } from '../../src/config/expanded.ts';
import { ConfigSchema } from '../../src/config/page.ts';
import { TITLE_NAMES } from '../../src/config/titles.ts';
import { pageConfig, ServerConfigSchema } from '../../src/server/config.ts';
import { faultsInCurrencies } from '../../src/server/wallets/hub88/wallet.ts';
import { check } from '../../src/validation/check.ts';

const currenciesOf = (currencies) => v.parse(ConfigSchema, { table: { currencies } }).table.currencies;

test('a currency needs only its code', () => {
  expect(currenciesOf({ CAD: {}, sek: {}, JPY: {}, KWD: {}, IDR: {} })).toMatchObject({
    CAD: currenciesOf({ EUR: {} }).EUR,
    sek: { decimals: 2, min: 1000, max: 500_000, funBalance: 1_000_000 },
    JPY: { decimals: 0, min: 100, max: 50_000 },
    KWD: { decimals: 3, min: 1000, max: 500_000 },
    IDR: { decimals: 2, min: 1_000_000 },
  });
  expect(currenciesOf({ SEK: { max: 10_000 } }).SEK.chips).toEqual([500, 1000, 5000, 10_000]);
});

test('a currency that gives its decimals keeps the defaults that it always had', () => {
  expect(currenciesOf({ SEK: { decimals: 2 } }).SEK).toEqual(currenciesOf({ EUR: {} }).EUR);
});

test('every currency that has a minor unit can be played at every title, and through Hub88', () => {
  const codes = iso4217.codes();
  const refused = codes.filter((code) => !v.is(ConfigSchema, { currencies: { [code]: {} } }));
  expect(refused.join(' ')).toBe('UYI XAG XAU XBA XBB XBC XBD XDR XPD XPT XSU XTS XUA XXX');
  const config = v.parse(ServerConfigSchema, {
    currencies: Object.fromEntries(codes.filter((code) => !refused.includes(code)).map((code) => [code, {}])),
    tables: Object.fromEntries(TITLE_NAMES.map((game) => [game, { game }])),
  });
  expect(faultsInCurrencies(config)).toEqual([]);
});

const shared = { SEK: { min: 2000 }, mBTC: { decimals: 5, max: 2000 } };

test.each([
  ['page', ConfigSchema],
  ['server', ServerConfigSchema],
])("the %s's tables share the top-level currencies, and may change them", (_file, schema) => {
  const tables = { main: {}, low: { currencies: { SEK: { max: 5000 }, BRL: {} } } };
  const { main, low } = v.parse(schema, { currencies: shared, tables }).tables;
  expect(main).toMatchObject({ currency: 'SEK', currencies: currenciesOf(shared) });
  expect(Object.keys(low.currencies)).toEqual(['SEK', 'BRL']);
  expect(low.currencies.SEK).toMatchObject({ min: 2000, max: 5000, chips: [500, 1000, 5000] });

  const alone = v.parse(schema, { currencies: shared });
  expect((alone.table ?? alone.tables.main).currencies).toEqual(main.currencies);
  expect(check(schema, { currencies: { SEK: { min: 1 } }, tables }).faults).toEqual([
    expect.stringMatching(/^currencies\.SEK\.min must be/),
  ]);
});

test("the server's file for the page is written out, so the page needs no library", () => {
  const served = pageConfig(v.parse(ServerConfigSchema, { currencies: shared }), false);
  expect(v.parse(ExpandedConfigSchema, JSON.parse(JSON.stringify(served)))).toEqual(served);
  expect(v.is(ExpandedConfigSchema, { currencies: shared })).toBe(false);
});
