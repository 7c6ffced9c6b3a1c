import { expect, test } from 'vitest';
import { check } from '../../src/validation/check.ts';
import { ConfigSchema } from '../../src/config/page.ts';

const euro = (currency) => ({ table: { currencies: { EUR: currency } } });

test('an empty file is the default table, with preview off', () => {
  const { table, preview } = check(ConfigSchema, {}).value;
  expect(preview).toBe(false);
  expect(table.rules).toEqual({ decks: 6, dealerHitsSoft17: false, doubleAfterSplit: true });
  expect(table.currency).toBe('EUR');
  expect(table.currencies.EUR).toEqual({
    decimals: 2,
    min: 100,
    max: 50000,
    chips: [50, 100, 500, 1000, 2500, 5000, 10000, 50000],
    funBalance: 100000,
  });
});

test('the default chips follow a lower max, and given chips are put in order', () => {
  const chips = (currency) => check(ConfigSchema, euro(currency)).value.table.currencies.EUR.chips;
  expect(chips({ max: 1000 })).toEqual([50, 100, 500, 1000]);
  expect(chips({ chips: [1000, 200, 1000, 50] })).toEqual([50, 200, 1000]);
});

test('the first currency is the default', () => {
  const currencies = { JPY: { decimals: 0 }, EUR: {} };
  expect(check(ConfigSchema, { table: { currencies } }).value.table.currency).toBe('JPY');
});

// prettier-ignore
test.each([
  [[], 'The top level must be an object, not [].'],
  [{ tabel: {} }, 'tabel is not a known field. Use one of: table, tables, currencies, preview, apiUrl, languages.'],
  [{ apiUrl: '/api' }, 'apiUrl must be a full address that starts with https:// or http://, not "/api".'],
  [{ table: { termsUrl: 'javascript:alert(1)' } }, 'table.termsUrl must be a full address that starts with https:// or http://, not "javascript:alert(1)".'],
  [{ table: { periods: { idleMinutes: 0 } } }, 'table.periods.idleMinutes must be a number above 0, up to 525600, not 0.'],
  [{ preview: 'yes' }, 'preview must be true or false, not "yes".'],
  [{ table: { rules: { decks: 9 } } }, 'table.rules.decks must be a whole number from 1 to 8, not 9.'],
  [{ table: { settings: { speed: 0 } } }, 'table.settings.speed must be true or false, not 0.'],
  [{ table: { currency: 'SEK' } }, 'table.currency is "SEK", which is not under currencies. Add it there, or use one of: EUR, GBP, RON, USD.'],
  [{ table: { currencies: {} } }, 'table.currencies must hold at least one currency, such as { "EUR": {} }.'],
  [{ table: { currencies: { BTC: {} } } }, 'table.currencies.BTC.decimals must be a whole number from 0 to 8, not nothing.'],
  [{ table: { currencies: { '€': { decimals: 2 } } } }, 'table.currencies.€ must be a code of 2 to 8 letters or digits, such as "EUR", not "€".'],
  [euro({ min: 101 }), 'table.currencies.EUR.min must be even, so that 3 to 2 and half a bet are exact, not 101.'],
  [euro({ min: 0.5 }), 'table.currencies.EUR.min must be a whole number of minor units from 2 to 100000000000000, not 0.5.'],
  [euro({ min: 60000 }), 'table.currencies.EUR.min is 60000, above max (50000). Lower min or raise max.'],
  [euro({ chips: [] }), 'table.currencies.EUR.chips must be a list of chip values, such as [100, 500], not [].'],
  [euro({ chips: [100, 25] }), 'table.currencies.EUR.chips[1] must be even, so that 3 to 2 and half a bet are exact, not 25.'],
  [euro({ chips: [100, 60000] }), 'table.currencies.EUR.chips holds 60000, above max (50000). Remove it or raise max.'],
  [euro({ min: 120, max: 140 }), 'table.currencies.EUR.chips is [50, 100], which makes no bet from 120 to 140. Give a list with 120 in it.'],
  [euro({ funBalance: 50 }), 'table.currencies.EUR.funBalance is 50, too little for one bet. Raise it to 100 or more.'],
  [{ table: { jurisdiction: { realityCheckChoice: true } } }, 'table.jurisdiction.realityCheckChoice needs realityCheckMinutes, which is the longest interval that a player may choose.'],
  [{ table: { jurisdiction: 'UK' } }, 'table.jurisdiction.profile must be one of GB, SE, MT, RO, NL, ES, CA-ON, not "UK".'],
  [{ table: { jurisdiction: 'SE', links: { limits: 'https://a.example/' } } }, 'table.links lacks selfTest, selfExclusion, which the jurisdiction keeps in view. Give each an address.'],
  [{ table: { links: { lobby: 'javascript:alert(1)' } } }, 'table.links.lobby must be a full address that starts with https:// or http://, not "javascript:alert(1)".'],
  [{ table: { brand: { felt: 'red' } } }, 'table.brand.felt must be a colour of six hexadecimal digits, such as "#147452", not "red".'],
  [{ table: { brand: { logo: 'javascript:1' } } }, 'table.brand.logo must be an http or https address, a path such as "logo.svg", or a data:image/ address, not "javascript:1".'],
  [{ table: { parentOrigins: ['https://a.example; x'] } }, 'table.parentOrigins[0] must be an origin in lower case with no path, such as "https://casino.example" or "https://*.casino.example", not "https://a.example; x".'],
])('%j names the field and the fix', (config, fault) => {
  expect(check(ConfigSchema, config)).toEqual({ faults: [fault] });
});
