import { ExpandedConfigSchema } from './expanded.ts';

export type { Config } from './expanded.ts';

/** The page's `config.json`. */
export const ConfigSchema = ExpandedConfigSchema;
