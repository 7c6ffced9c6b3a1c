import * as v from 'valibot';
import { shortRules } from '../engine/rules.ts';
import {
  crossCheck,
  amount,
  anyObject,
  flag,
  mustBe,
  oneOf,
  strictObject,
  webAddress,
  wholeNumber,
} from '../validation/check.ts';
import { BRAND, BrandSchema, LINKS, LinksSchema, SAFETY_LINKS } from './brand.ts';
import {
  CurrenciesSchema,
  CurrencyCodeSchema,
  DEFAULT_CURRENCIES,
  faultInAmounts,
  sideLimitsOf,
} from './currency.ts';
import { JurisdictionSchema, switchesOf, SwitchesSchema } from './jurisdiction.ts';
import { OriginsSchema } from './origins.ts';
import { faultInTableRules, PartialRulesSchema, RulesSchema } from './rules.ts';
import { rulesOfTitle, TITLE_NAMES } from './titles.ts';

export const TitleSchema = oneOf(TITLE_NAMES);

const shownName = mustBe('one line of 1 to 40 characters');
const ShownNameSchema = v.pipe(v.string(shownName), v.trim(), v.regex(/^\P{Cc}{1,40}$/u, shownName));

const SHOWN_SETTINGS = {
  speed: v.optional(flag, true),
  soundtrack: v.optional(flag, true),
  history: v.optional(flag, true),
  language: v.optional(flag, true),
};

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
    game: v.optional(TitleSchema),
    name: v.optional(ShownNameSchema),
    rules: v.optional(PartialRulesSchema, {}),
    currency: v.optional(CurrencyCodeSchema),
    currencies: v.optional(CurrenciesSchema, DEFAULT_CURRENCIES),
    settings: v.optional(strictObject(SHOWN_SETTINGS), {}),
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
  v.transform((table) => ({
    ...table,
    // Not in their short form: a server hands this result to the page, and a title's rule must stay overridden.
    rules: rulesOfTitle(table.game ?? 'classic', table.rules),
    currency: table.currency ?? Object.keys(table.currencies)[0] ?? '',
  })),
  crossCheck('rules', ({ rules }) => faultInTableRules(rules) ?? false),
  crossCheck(
    'currencies',
    ({ currencies, rules }) =>
      Object.entries(currencies)
        .map(([code, currency]) => faultInAmounts(code, currency, rules))
        .find(Boolean) ?? false,
  ),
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

const LimitsSchema = v.object({ min: amount, max: amount });
const positive = v.pipe(v.number(), v.gtValue(0));

/** The table that a session plays at: a configured table, in one of its currencies. */
export const TableSchema = v.object({
  game: v.optional(TitleSchema),
  /** Shown instead of the title's own name. */
  name: v.optional(ShownNameSchema),
  rules: RulesSchema,
  currency: v.object({ code: v.string(), decimals: wholeNumber(0, 8) }),
  limits: LimitsSchema,
  /** Of each side bet, where the rules have any. */
  sideLimits: v.optional(LimitsSchema),
  chips: v.array(amount),
  /** `sessionLimits` repeats the jurisdiction's switch where a page that cannot ask for limits will refuse it. */
  settings: strictObject({ ...SHOWN_SETTINGS, sessionLimits: v.optional(flag) }),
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
  const rules = shortRules(config.rules);
  const {
    game,
    name,
    settings,
    hint = money === 'fun',
    periods,
    termsUrl,
    jurisdiction,
    brand,
    links,
  } = config;
  const table = {
    ...(game && { game }),
    ...(name && { name }),
    rules,
    currency: { code, decimals },
    limits: { min, max },
    ...(rules.sideBets && { sideLimits: sideLimitsOf(found[1]) }),
    chips,
    settings: { ...settings, ...(jurisdiction.sessionLimits && { sessionLimits: true }) },
    hint,
    ...(money === 'real' && { periods }),
    ...(termsUrl && { termsUrl }),
    jurisdiction: switchesOf(jurisdiction),
    brand,
    links,
    parentOrigins: config.parentOrigins,
  };
  return { table, funBalance };
}
