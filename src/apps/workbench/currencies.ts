import iso4217 from 'currency-codes';
import * as v from 'valibot';
import { DEFAULT_AMOUNTS, DEFAULT_CHIPS } from '../../config/currency.ts';
import { ConfigSchema, type Config } from '../../config/page.ts';
import type { Currency } from './states/builders.ts';

/** One of each kind, by what it tries. */
export const SAMPLE_CURRENCIES: Readonly<Record<string, string>> = {
  EUR: '2 decimals',
  JPY: 'no decimals',
  KWD: '3 decimals',
  BTC: '8 decimals',
  USDT: 'a long code',
  IDR: 'huge amounts',
};

/** ISO 4217 gives these no stakes. Any other that it leaves without, such as gold, gets the euro's. */
const OWN_STAKES: Readonly<Record<string, object>> = { BTC: scaled(8, 10), USDT: scaled(2, 1) };

export const ISO_CURRENCIES = new Map(iso4217.data.map(({ code, currency }) => [code, currency]));

function scaled(decimals: number, scale: number): object {
  const amounts = Object.entries(DEFAULT_AMOUNTS).map(([name, amount]) => [name, amount * scale] as const);
  return { decimals, ...Object.fromEntries(amounts), chips: DEFAULT_CHIPS.map((chip) => chip * scale) };
}

/** As the site's first table that has it sets it up. */
export function siteCurrencies({ table, tables }: Config): Map<string, Currency> {
  const all = [table, ...Object.values(tables)].flatMap(({ currencies }) => Object.entries(currencies));
  return new Map(all.reverse().map(([code, amounts]) => [code, { ...amounts, code }]));
}

/** With the limits and chips that a table gets by naming the code alone. */
export function defaultCurrency(code: string): Currency {
  const tableWith = (amounts: object): object => ({ table: { currencies: { [code]: amounts } } });
  const named = v.safeParse(ConfigSchema, tableWith(OWN_STAKES[code] ?? {}));
  const currency = siteCurrencies(
    named.success ? named.output : v.parse(ConfigSchema, tableWith(scaled(2, 1))),
  ).get(code);
  if (!currency) throw new Error(`There is no currency ${code}.`);
  return currency;
}
