import * as v from 'valibot';
import type { TableConfig } from './config.ts';
import { SwitchesSchema } from './jurisdiction.ts';
import type { Table } from './replies.ts';

export interface Seating {
  readonly table: Table;
  /** What play money starts at. */
  readonly funBalance: number;
}

/** A configured table in one of its currencies, named in any letter case, or the fault if it has no such. */
export function tableIn(
  config: TableConfig,
  money: 'fun' | 'real',
  currency = config.currency,
): Seating | { readonly faults: readonly string[] } {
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
