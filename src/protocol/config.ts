import * as v from 'valibot';
import { BrandSchema, LinksSchema, SAFETY_LINKS } from './brand.ts';
import { anyObject, flag, languageTag, mustBe, onlyFields, webAddress, wholeNumber } from './check.ts';
import { JurisdictionSchema } from './jurisdiction.ts';
import { OriginsSchema } from './origins.ts';
import { evenAmount, RulesSchema } from './record.ts';

const DEFAULT_CHIPS = [50, 100, 500, 1000, 2500, 5000, 10000, 50000];
const DEFAULT_CURRENCIES = { EUR: {}, GBP: {}, RON: {}, USD: {} };
export const MAX_FUN_BALANCE = 1_000_000_000_000_000;

/** The least that chips of one value can put on a box without falling short of `min`. */
export function smallestBet(chips: readonly number[], min: number): number {
  return Math.min(...chips.map((chip) => Math.ceil(min / chip) * chip));
}

/** Checks one field against the others, once each is right by itself. */
export function agrees<Value>(
  field: string,
  fault: (value: Value) => string | false,
): v.RawCheckAction<Value & Record<string, unknown>> {
  return v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed || dataset.issues) return;
    const input = dataset.value;
    const message = fault(input);
    if (message === false) return;
    addIssue({
      message,
      path: [{ type: 'object', origin: 'value', input, key: field, value: input[field] }],
    });
  });
}

const chipList = mustBe('a list of chip values, such as [100, 500]');

const CurrencySchema = v.pipe(
  onlyFields({
    decimals: wholeNumber(0, 8),
    min: v.optional(evenAmount(2), 100),
    max: v.optional(evenAmount(2), 50000),
    chips: v.optional(v.pipe(v.array(evenAmount(2), chipList), v.nonEmpty(chipList))),
    funBalance: v.optional(wholeNumber(2, MAX_FUN_BALANCE, 'a whole number of minor units'), 100000),
  }),
  v.transform(({ chips, ...currency }) => ({
    ...currency,
    chips: [...new Set(chips ?? DEFAULT_CHIPS.filter((chip) => chip <= currency.max))].sort((a, b) => a - b),
  })),
  agrees('min', ({ min, max }) => min > max && `is ${min}, above max (${max}). Lower min or raise max`),
  agrees('chips', ({ chips, min, max }) => {
    const tooLarge = chips.find((chip) => chip > max);
    if (tooLarge !== undefined) return `holds ${tooLarge}, above max (${max}). Remove it or raise max`;
    return (
      smallestBet(chips, min) > max &&
      `is [${chips.join(', ')}], which makes no bet from ${min} to ${max}. Give a list with ${min} in it`
    );
  }),
  agrees('funBalance', ({ funBalance, chips, min }) => {
    const least = smallestBet(chips, min);
    return funBalance < least && `is ${funBalance}, too little for one bet. Raise it to ${least} or more`;
  }),
);

const codeMessage = mustBe('a code of 2 to 8 letters or digits, such as "EUR"');
const CodeSchema = v.pipe(v.string(codeMessage), v.regex(/^[A-Za-z][A-Za-z0-9]{1,7}$/, codeMessage));

/** Only the shipped currencies have default decimals: a guess for another would misstate every amount. */
function withKnownDecimals(currencies: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(currencies).map(([code, currency]) => [
      code,
      v.is(anyObject, currency)
        ? { decimals: Object.hasOwn(DEFAULT_CURRENCIES, code.toUpperCase()) ? 2 : undefined, ...currency }
        : currency,
    ]),
  );
}

const CurrenciesSchema = v.pipe(
  anyObject,
  v.transform(withKnownDecimals),
  v.record(CodeSchema, CurrencySchema),
  v.minEntries(1, 'must hold at least one currency, such as { "EUR": {} }'),
);

export const ShownSettingsSchema = onlyFields({
  speed: v.optional(flag, true),
  soundtrack: v.optional(flag, true),
  history: v.optional(flag, true),
  language: v.optional(flag, true),
});

function period(max: number): v.GenericSchema<number> {
  const message = mustBe(`a number above 0, up to ${max}`);
  return v.pipe(v.number(message), v.gtValue(0, message), v.maxValue(max, message));
}

const HOURS_IN_A_YEAR = 8760;

const PeriodsSchema = onlyFields({
  idleMinutes: v.optional(period(60 * HOURS_IN_A_YEAR), 30),
  unfinishedHours: v.optional(period(HOURS_IN_A_YEAR), 24),
});

export const TableConfigSchema = v.pipe(
  onlyFields({
    rules: v.optional(RulesSchema, {}),
    currency: v.optional(CodeSchema),
    currencies: v.optional(CurrenciesSchema, DEFAULT_CURRENCIES),
    settings: v.optional(ShownSettingsSchema, {}),
    // Left out, it is on for play money and off for real money.
    hint: v.optional(flag),
    periods: v.optional(PeriodsSchema, {}),
    termsUrl: v.optional(webAddress),
    jurisdiction: v.optional(JurisdictionSchema, {}),
    brand: v.optional(BrandSchema, {}),
    links: v.optional(LinksSchema, {}),
    parentOrigins: v.optional(OriginsSchema, []),
    closed: v.optional(flag, false),
  }),
  v.transform((table) => ({ ...table, currency: table.currency ?? Object.keys(table.currencies)[0] ?? '' })),
  agrees(
    'currency',
    ({ currency, currencies }) =>
      !Object.hasOwn(currencies, currency) &&
      `is "${currency}", which is not under currencies. Add it there, or use one of: ${Object.keys(currencies).join(', ')}`,
  ),
  agrees('links', ({ links, jurisdiction }) => {
    const missing = SAFETY_LINKS.filter((name) => jurisdiction.safetyLinks && !links[name]);
    return (
      missing.length > 0 &&
      `lacks ${missing.join(', ')}, which the jurisdiction keeps in view. Give each an address`
    );
  }),
);

const tableName = mustBe('a name of up to 40 letters, digits and hyphens that starts with a letter');
export const TableNameSchema = v.pipe(
  v.string(tableName),
  v.regex(/^[A-Za-z][A-Za-z0-9-]{0,39}$/, tableName),
);
export const NamedTablesSchema = v.pipe(anyObject, v.record(TableNameSchema, TableConfigSchema));

const PageConfigSchema = onlyFields({
  table: v.optional(TableConfigSchema),
  /** Further fun tables, for the launch parameter `table`. */
  tables: v.optional(NamedTablesSchema, {}),
  preview: v.optional(flag, false),
  apiUrl: v.optional(webAddress),
  /** Files under locales/, for the page to offer beside those that it was built with. */
  languages: v.optional(v.array(languageTag, mustBe('a list of language codes, such as ["nl"]'))),
});

export const ConfigSchema = v.pipe(
  PageConfigSchema,
  // Never the default table in place of an operator's: it has no jurisdiction.
  v.transform((config) => ({
    ...config,
    table: config.table ?? Object.values(config.tables)[0] ?? v.parse(TableConfigSchema, {}),
  })),
);

export type TableConfig = v.InferOutput<typeof TableConfigSchema>;
export type Config = v.InferOutput<typeof ConfigSchema>;
