import * as v from 'valibot';
import { DEFAULT_RULES, MAX_DECKS, MIN_DECKS } from '../engine/rules.ts';
import {
  crossCheck,
  amount,
  anyObject,
  flag,
  mustBe,
  strictObject,
  webAddress,
  wholeNumber,
} from '../validation/check.ts';
import { BRAND, BrandSchema, LINKS, LinksSchema, SAFETY_LINKS } from './brand.ts';
import { CurrenciesSchema, CurrencyCodeSchema, DEFAULT_CURRENCIES } from './currency.ts';
import { JurisdictionSchema, SwitchesSchema } from './jurisdiction.ts';
import { OriginsSchema } from './origins.ts';

export const RulesSchema = strictObject({
  decks: v.optional(wholeNumber(MIN_DECKS, MAX_DECKS), DEFAULT_RULES.decks),
  dealerHitsSoft17: v.optional(flag, DEFAULT_RULES.dealerHitsSoft17),
  doubleAfterSplit: v.optional(flag, DEFAULT_RULES.doubleAfterSplit),
});

const ShownSettingsSchema = strictObject({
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

const PeriodsSchema = strictObject({
  idleMinutes: v.optional(period(60 * HOURS_IN_A_YEAR), 30),
  unfinishedHours: v.optional(period(HOURS_IN_A_YEAR), 24),
});

export const TableConfigSchema = v.pipe(
  strictObject({
    rules: v.optional(RulesSchema, {}),
    currency: v.optional(CurrencyCodeSchema),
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
  crossCheck(
    'currency',
    ({ currency, currencies }) =>
      !Object.hasOwn(currencies, currency) &&
      `is "${currency}", which is not under currencies. Add it there, or use one of: ${Object.keys(currencies).join(', ')}`,
  ),
  crossCheck('links', ({ links, jurisdiction }) => {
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

export type TableConfig = v.InferOutput<typeof TableConfigSchema>;

const positive = v.pipe(v.number(), v.gtValue(0));

/** The table that a session plays at: a configured table, in one of its currencies. */
export const TableSchema = v.object({
  rules: RulesSchema,
  currency: v.object({ code: v.string(), decimals: wholeNumber(0, 8) }),
  limits: v.object({ min: amount, max: amount }),
  chips: v.array(amount),
  settings: ShownSettingsSchema,
  hint: v.optional(v.boolean(), false),
  periods: v.optional(v.object({ idleMinutes: positive, unfinishedHours: positive })),
  termsUrl: v.optional(webAddress),
  jurisdiction: v.optional(SwitchesSchema, {}),
  brand: v.optional(v.object(BRAND), {}),
  links: v.optional(v.object(LINKS), {}),
  parentOrigins: v.optional(OriginsSchema, []),
});

export type Table = v.InferOutput<typeof TableSchema>;

export interface ResolvedTable {
  readonly table: Table;
  /** What play money starts at. */
  readonly funBalance: number;
}

/** A configured table in one of its currencies, named in any letter case, or the fault if it has no such. */
export function resolveTable(
  config: TableConfig,
  money: 'fun' | 'real',
  currency = config.currency,
): ResolvedTable | { readonly faults: readonly string[] } {
  const found = Object.entries(config.currencies).find(
    ([code]) => code.toUpperCase() === currency.toUpperCase(),
  );
  if (!found) {
    const offered = Object.keys(config.currencies).join(', ');
    return { faults: [`currency must be one of ${offered}, not ${JSON.stringify(currency)}.`] };
  }
  const [code, { decimals, min, max, chips, funBalance }] = found;
  const { rules, settings, hint = money === 'fun', periods, termsUrl, jurisdiction, brand, links } = config;
  const table = {
    rules,
    currency: { code, decimals },
    limits: { min, max },
    chips,
    settings,
    hint,
    ...(money === 'real' && { periods }),
    ...(termsUrl && { termsUrl }),
    jurisdiction: v.parse(SwitchesSchema, jurisdiction),
    brand,
    links,
    parentOrigins: config.parentOrigins,
  };
  return { table, funBalance };
}
