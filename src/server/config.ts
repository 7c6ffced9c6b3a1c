import { isIP } from 'node:net';
import * as v from 'valibot';
import { checkConfigJson, crossCheck, flag, mustBe, strictObject, wholeNumber } from '../validation/check.ts';
import { NamedTablesSchema, TableConfigSchema, TableNameSchema, type TableConfig } from '../config/table.ts';
import { withCurrencyDefaults } from '../config/currency-defaults.ts';
import { Hub88Schema, tablesOfHub88 } from '../config/hub88.ts';
import type { Config } from '../config/page.ts';
import { rulesOfTitle, TITLE_NAMES } from '../config/titles.ts';
import { mainGameKey } from '../engine/rules.ts';
import { faultInReturn } from '../odds/return.ts';
import { readFile } from 'node:fs/promises';
import { decodeText } from '../validation/decode.ts';
import { faultInOperatorTables, OperatorsSchema } from './operator-config.ts';
import { OperatorError, configError } from './operator-error.ts';

const proxy = mustBe('an address or a range, such as "10.0.0.0/8"');
const ProxySchema = v.pipe(v.string(proxy), v.check(isAddressOrRange, proxy));

const LimitsSchema = strictObject({
  windowSeconds: v.optional(wholeNumber(1, 3600), 10),
  requestsPerToken: v.optional(wholeNumber(1, 1e9), 1000),
  requestsPerAddress: v.optional(wholeNumber(1, 1e9), 10_000),
  bodyBytes: v.optional(wholeNumber(512, 8192), 4096),
  walletTimeoutMs: v.optional(wholeNumber(10, 60_000), 5000),
  databaseConnections: v.optional(wholeNumber(1, 1000), 10),
  keepAliveSeconds: v.optional(wholeNumber(1, 3600), 72),
  keepDays: v.optional(wholeNumber(1, 36_500), 30),
});

const ExpandedSchema = v.pipe(
  strictObject({
    /** As in the page's file, so that one file can serve both. */
    table: v.optional(TableConfigSchema),
    tables: v.optional(
      v.pipe(NamedTablesSchema, v.minEntries(1, 'must hold at least one table, such as { "main": {} }')),
    ),
    currencies: v.optional(v.never()),
    defaultTable: v.optional(TableNameSchema),
    preview: v.optional(flag, false),
    limits: v.optional(LimitsSchema, {}),
    trustedProxies: v.optional(v.array(ProxySchema, mustBe('a list of addresses')), []),
    hub88: v.optional(Hub88Schema, {}),
    operators: v.optional(OperatorsSchema, {}),
  }),
  crossCheck(
    'table',
    ({ table, tables }) =>
      table !== undefined &&
      tables?.main !== undefined &&
      'is the table "main", which is also under tables. Keep one of them',
  ),
  v.transform(({ table, tables: named, ...config }) => {
    const tables: Record<string, TableConfig> = {
      ...((table ?? !named) && { main: table ?? v.parse(TableConfigSchema, {}) }),
      ...named,
    };
    return { ...config, tables, defaultTable: config.defaultTable ?? Object.keys(tables)[0] ?? '' };
  }),
  crossCheck(
    'defaultTable',
    ({ defaultTable, tables }) =>
      !Object.hasOwn(tables, defaultTable) &&
      `is "${defaultTable}", which is not under tables. Use one of: ${Object.keys(tables).join(', ')}`,
  ),
  crossCheck('hub88', ({ hub88, tables }) => {
    const unknown = tablesOfHub88(hub88).find((name) => !Object.hasOwn(tables, name));
    return (
      unknown !== undefined &&
      `gives a casino the table "${unknown}", which is not under tables. Use one of: ${Object.keys(tables).join(', ')}`
    );
  }),
  crossCheck('operators', ({ operators, tables }) => faultInOperatorTables(operators, Object.keys(tables))),
  crossCheck('tables', ({ tables }) => faultInDecimals(tables)),
);

export const ServerConfigSchema = withCurrencyDefaults(ExpandedSchema);

export type ServerConfig = v.InferOutput<typeof ServerConfigSchema>;

export function tableNamed({ tables }: ServerConfig, name: string): TableConfig | undefined {
  return Object.hasOwn(tables, name) ? tables[name] : undefined;
}

/** The page's `config.json`: every table can be played for fun. */
export function pageConfig(config: ServerConfig, demo: boolean): Config {
  // Where operators list every table, play money has the classic one.
  const table = tableNamed(config, config.defaultTable) ?? v.parse(TableConfigSchema, {});
  return { table, tables: config.tables, preview: demo || config.preview };
}

/** With no file, every default. */
export function readConfig(file?: string, encoding?: string): Promise<ServerConfig> {
  return readConfigFile(ServerConfigSchema, file, encoding);
}

/** Refuses a table whose main game favours the player. The schema cannot, since every page runs that. */
export function checkReturns(
  { table, tables }: Pick<Config, 'tables'> & Partial<Pick<Config, 'table'>>,
  source = 'The configuration',
): void {
  const named = Object.entries(tables).map(([name, config]) => [`tables.${name}`, config] as const);
  // The titles' returns are tested, so starting need not wait for them.
  const known = new Map<string, string | undefined>(
    TITLE_NAMES.map((title) => [mainGameKey(rulesOfTitle(title)), undefined]),
  );
  const alone = table && !Object.values(tables).includes(table) ? [['table', table] as const] : [];
  const faults = [...alone, ...named].flatMap(([field, { rules }]) => {
    const key = mainGameKey(rules);
    const fault = known.has(key) ? known.get(key) : faultInReturn(rules);
    known.set(key, fault);
    return fault === undefined ? [] : `${field}.rules ${fault}.`;
  });
  if (faults.length > 0) throw configError(source, faults);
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

/** An operator's JSON file, or with no file every default. */
export async function readConfigFile<Schema extends v.GenericSchema>(
  schema: Schema,
  file: string | undefined,
  encoding?: string,
): Promise<v.InferOutput<Schema>> {
  if (file === undefined) return v.parse(schema, {});
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new OperatorError(`Cannot read the configuration ${file}`, error);
  });
  const text = decodeText(bytes, encoding);
  const config = 'faults' in text ? text : checkConfigJson(schema, text.value);
  if ('faults' in config) throw configError(file, config.faults);
  return config.value;
}

/** Where a server listens. */
export interface Addresses {
  readonly host?: string;
  readonly port?: number;
  readonly metricsHost?: string;
  /** Without it, no metrics are served. */
  readonly metricsPort?: number;
  readonly officeHost?: string;
  /** Without it, the back office's console and API are not served. */
  readonly officePort?: number;
}
