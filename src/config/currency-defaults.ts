// Writes out each table's currencies, from the file's top-level `currencies` and from ISO 4217.
// It is not in the game's first load: the page fetches it only for a file that needs it.
import iso4217 from 'currency-codes';
import * as v from 'valibot';
import { anyObject } from '../validation/check.ts';
import { CurrenciesSchema, DEFAULT_AMOUNTS, DEFAULT_CHIPS } from './currency.ts';

type Fields = Record<string, unknown>;

/**
 * The currencies whose default stakes are 10, 100, 1,000 or more times those of the euro, which keeps the least bet
 * at very roughly one euro. These are not exchange rates. Never move a code: that would change a table's limits.
 */
const BY_MAGNITUDE = [
  '',
  'BOB BRL BWP CNY CUP CZK DKK EGP ERN GHS GTQ HKD HNL LSL MAD MDL MOP MRU MUR MVR MXN NAD NIO NOK SBD SCR SEK SLE SRD STN SVC SZL THB TJS TRY TTD TWD UAH UYU ZAR ZMW ZWG',
  'AFN ALL AMD BDT BTN CVE DJF DOP DZD ETB GMD GYD HTG HUF INR ISK JMD JPY KES KGS KMF KZT LKR LRD MKD MZN NPR PHP PKR RSD RUB VES VUV XPF YER',
  'AOA ARS BIF CDF CLP COP CRC IQD KHR KPW KRW MGA MMK MNT MWK NGN RWF SDG SOS SSP TZS UGX XAF XOF',
  'GNF IDR LAK PYG SYP UZS VND',
  'IRR LBP',
];

function isoDefaults(code: string): Fields | undefined {
  const found = iso4217.code(code);
  if (!found) return undefined;
  const magnitude = BY_MAGNITUDE.findIndex((codes) => codes.includes(found.code));
  const scale = 10 ** (found.digits + Math.max(magnitude, 0) - 2);
  // What is left is gold and the like, to which the standard gives no minor unit and the library gives 0 decimals.
  if (scale < 1) return undefined;
  const { min, max, funBalance } = DEFAULT_AMOUNTS;
  return {
    decimals: found.digits,
    min: min * scale,
    max: max * scale,
    funBalance: funBalance * scale,
    chips: DEFAULT_CHIPS.map((chip) => chip * scale),
  };
}

/** Anything that is not an object is left for the schema to refuse. */
function mapValues(input: unknown, change: (value: Fields, key: string) => Fields): unknown {
  if (!v.is(anyObject, input)) return input;
  return Object.fromEntries(
    Object.entries(input).map(([key, value]) => [key, v.is(anyObject, value) ? change(value, key) : value]),
  );
}

function writeOut(currencies: unknown, shared: Readonly<Record<string, Fields>>): unknown {
  return mapValues(currencies, (own, code) => {
    const common = Object.entries(shared).find(([other]) => other.toUpperCase() === code.toUpperCase())?.[1];
    // Amounts in another unit are of no use. Without `common`, a currency that gives its decimals means what it always has.
    const hasOwnUnit = own.decimals !== undefined && own.decimals !== common?.decimals;
    if (hasOwnUnit) return own;
    const { chips = [], ...inherited } = common ?? isoDefaults(code) ?? {};
    const { max } = { ...inherited, ...own };
    const usable = (chips as number[]).filter((chip) => chip <= Number(max));
    return { ...inherited, ...(usable.length > 0 && { chips: usable }), ...own };
  });
}

const SharedSchema = v.looseObject({
  currencies: v.optional(
    v.pipe(
      v.unknown(),
      v.transform((currencies) => writeOut(currencies, {})),
      CurrenciesSchema,
    ),
  ),
});

function expand({ currencies: shared, ...file }: v.InferOutput<typeof SharedSchema>): unknown {
  const expandTable = (table: Fields): Fields => ({
    ...table,
    currencies: table.currencies === undefined ? shared : writeOut(table.currencies, shared ?? {}),
  });
  const hasNoTable = file.table === undefined && Object.keys(file.tables ?? {}).length === 0;
  const table = hasNoTable && shared ? {} : file.table;
  return {
    ...file,
    table: v.is(anyObject, table) ? expandTable(table) : table,
    tables: mapValues(file.tables, expandTable),
  };
}

/** Lets the page's or the server's file have top-level `currencies`, and leave out what ISO 4217 gives. */
export function withCurrencyDefaults<Config>(
  schema: v.GenericSchema<unknown, Config>,
): v.GenericSchema<unknown, Config> {
  return v.pipe(anyObject, SharedSchema, v.transform(expand), schema);
}
