import { withCurrencyDefaults } from './currency-defaults.ts';
import { ExpandedConfigSchema } from './expanded.ts';

export type { Config } from './expanded.ts';

/** The page's `config.json`, as an operator may write it. */
export const ConfigSchema = withCurrencyDefaults(ExpandedConfigSchema);
