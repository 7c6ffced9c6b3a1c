import * as v from 'valibot';
import { mustBe, strictObject, webAddress, type Checked } from '../validation/check.ts';
import { resolveTable, type ResolvedTable } from '../config/table.ts';
import { tableNamed, type ServerConfig } from './config.ts';

const name = mustBe('a name of 1 to 255 characters, with no control characters');
export const NameSchema = v.pipe(v.string(name), v.regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u, name));

// The message does not quote the value, which is a secret.
const token = 'must be text of 1 to 2048 characters, with no control characters';
export const WalletTokenSchema = v.pipe(v.string(token), v.regex(/^[^\p{Cc}\p{Cs}]{1,2048}$/u, token));

export const LinkSchema = v.pipe(
  webAddress,
  v.transform((link) => new URL(link).href),
);

export const LaunchSchema = strictObject({
  player: NameSchema,
  currency: v.string(mustBe('a code, such as "EUR"')),
  table: v.optional(v.string(mustBe("a table's name"))),
  operator: v.optional(NameSchema),
  walletToken: v.optional(WalletTokenSchema),
  lobbyUrl: v.optional(LinkSchema),
  depositUrl: v.optional(LinkSchema),
});

export type Launch = v.InferOutput<typeof LaunchSchema>;

interface LaunchTable extends ResolvedTable {
  readonly tableName: string;
  /** As accounts spell it. */
  readonly currency: string;
}

/** The table and currency that a launch asks for, with the defaults for what it leaves out. */
export function tableForLaunch(
  config: ServerConfig,
  asked: Partial<Pick<Launch, 'table' | 'currency'>>,
): Checked<LaunchTable> {
  const { table: tableName = config.defaultTable } = asked;
  const table = tableNamed(config, tableName);
  if (!table) {
    if (config.defaultTable === '')
      return { faults: ['This wallet has no table, since operators list them all.'] };
    const offered = Object.keys(config.tables).join(', ');
    return { faults: [`table must be one of ${offered}, not ${JSON.stringify(tableName)}.`] };
  }
  const resolved = resolveTable(table, 'real', asked.currency);
  if ('faults' in resolved) return resolved;
  return { value: { ...resolved, tableName, currency: resolved.table.currency.code.toUpperCase() } };
}
