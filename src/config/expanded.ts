// The page's `config.json` with every currency written out, as `serve` and `site` write it. page.ts reads any other.
import * as v from 'valibot';
import { flag, mustBe, strictObject, webAddress } from '../validation/check.ts';
import { LanguageCodeSchema } from './languages.ts';
import { NamedTablesSchema, TableConfigSchema } from './table.ts';

const PageConfigSchema = strictObject({
  table: v.optional(TableConfigSchema),
  /** Further fun tables, for the launch parameter `table`. */
  tables: v.optional(NamedTablesSchema, {}),
  currencies: v.optional(v.never()),
  preview: v.optional(flag, false),
  apiUrl: v.optional(webAddress),
  /** Files under locales/, for the page to offer beside those that it was built with. */
  languages: v.optional(v.array(LanguageCodeSchema, mustBe('a list of language codes, such as ["da"]'))),
});

export const ExpandedConfigSchema = v.pipe(
  PageConfigSchema,
  // Never the default table in place of an operator's: it has no jurisdiction.
  v.transform((config) => ({
    ...config,
    table: config.table ?? Object.values(config.tables)[0] ?? v.parse(TableConfigSchema, {}),
  })),
);

export type Config = v.InferOutput<typeof ExpandedConfigSchema>;
