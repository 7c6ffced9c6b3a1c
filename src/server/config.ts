import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import * as v from 'valibot';
import { anyObject, checkJson, flag, mustBe, onlyFields, wholeNumber } from '../protocol/check.ts';
import { agrees, TableConfigSchema, type TableConfig } from '../protocol/config.ts';
import { encodingOf } from '../protocol/encoding.ts';
import { OperatorError } from './operator-error.ts';

const tableName = mustBe('a name of up to 40 letters, digits and hyphens that starts with a letter');
const TableNameSchema = v.pipe(v.string(tableName), v.regex(/^[A-Za-z][A-Za-z0-9-]{0,39}$/, tableName));

const proxy = mustBe('an address or a range, such as "10.0.0.0/8"');
const ProxySchema = v.pipe(v.string(proxy), v.check(isAddressOrRange, proxy));

const LimitsSchema = onlyFields({
  windowSeconds: v.optional(wholeNumber(1, 3600), 10),
  requestsPerToken: v.optional(wholeNumber(1, 1e9), 1000),
  requestsPerAddress: v.optional(wholeNumber(1, 1e9), 10_000),
  bodyBytes: v.optional(wholeNumber(512, 8192), 4096),
  walletTimeoutMs: v.optional(wholeNumber(10, 60_000), 5000),
});

export const ServerConfigSchema = v.pipe(
  onlyFields({
    tables: v.optional(
      v.pipe(
        anyObject,
        v.record(TableNameSchema, TableConfigSchema),
        v.minEntries(1, 'must hold at least one table, such as { "main": {} }'),
      ),
      { main: {} },
    ),
    defaultTable: v.optional(TableNameSchema),
    preview: v.optional(flag, false),
    limits: v.optional(LimitsSchema, {}),
    trustedProxies: v.optional(v.array(ProxySchema, mustBe('a list of addresses')), []),
  }),
  v.transform((config) => ({
    ...config,
    defaultTable: config.defaultTable ?? Object.keys(config.tables)[0] ?? '',
  })),
  agrees(
    'defaultTable',
    ({ defaultTable, tables }) =>
      !Object.hasOwn(tables, defaultTable) &&
      `is "${defaultTable}", which is not under tables. Use one of: ${Object.keys(tables).join(', ')}`,
  ),
  agrees('tables', ({ tables }) => faultInDecimals(tables)),
);

export type ServerConfig = v.InferOutput<typeof ServerConfigSchema>;

export function tableNamed({ tables }: ServerConfig, name: string): TableConfig | undefined {
  return Object.hasOwn(tables, name) ? tables[name] : undefined;
}

/** With no file, every default. */
export async function readConfig(file?: string): Promise<ServerConfig> {
  if (file === undefined) return v.parse(ServerConfigSchema, {});
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new OperatorError(`Cannot read the configuration ${file}`, error);
  });
  const config = checkJson(ServerConfigSchema, new TextDecoder(encodingOf(bytes)).decode(bytes));
  if ('faults' in config) throw new OperatorError([`${file} cannot be used:`, ...config.faults].join('\n  '));
  return config.value;
}

/** A player has one balance in a currency, so its minor unit must be the same at every table. */
function faultInDecimals(tables: Record<string, TableConfig>): string | false {
  const seen = new Map<string, number>();
  for (const [name, { currencies }] of Object.entries(tables)) {
    for (const [code, { decimals }] of Object.entries(currencies)) {
      const earlier = seen.get(code.toUpperCase()) ?? decimals;
      if (earlier !== decimals) {
        return `give ${code} ${earlier} decimals, and then ${decimals} in "${name}". Make them the same`;
      }
      seen.set(code.toUpperCase(), decimals);
    }
  }
  return false;
}

function isAddressOrRange(text: string): boolean {
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  const version = isIP(address);
  return version !== 0 && Number(bits) <= (version === 4 ? 32 : 128);
}
