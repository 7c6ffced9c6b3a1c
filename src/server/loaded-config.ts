// Makes a configuration ready to serve, at start-up and at each reload. Nothing here needs the database.
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { tablesOfHub88 } from '../config/hub88.ts';
import { parseSecrets, type Secrets } from '../protocol/signature.ts';
import type { Checked } from '../validation/check.ts';
import { decodeText } from '../validation/decode.ts';
import type { ServerConfig } from './config.ts';
import type { OperatorConfig } from './operator-config.ts';
import { configError } from './operator-error.ts';
import { DEMO_WALLET } from './wallets/demo-ledger.ts';
import { faultsInCurrencies, HUB88_WALLET } from './wallets/hub88/wallet.ts';

export interface LoadedOperator extends OperatorConfig {
  readonly secrets: Secrets;
}

export interface LoadedConfig {
  readonly config: ServerConfig;
  readonly operators: ReadonlyMap<string, LoadedOperator>;
}

/** Reads the operators' secrets, or throws every fault. A relative `secretFile` is in `folder`. */
export async function loadConfig(
  config: ServerConfig,
  walletName: string,
  folder = '.',
): Promise<LoadedConfig> {
  const faults = faultsForMainWallet(config, walletName);
  const operators = new Map<string, LoadedOperator>();
  const holders = new Map<string, string>();
  for (const [id, operator] of Object.entries(config.operators)) {
    const { secretEnv = '', secretFile } = operator;
    const text =
      secretFile === undefined
        ? { value: process.env[secretEnv] ?? '' }
        : await readSecretFile(resolve(folder, secretFile));
    const secrets = 'faults' in text ? text : parseSecrets(text.value);
    if ('faults' in secrets) {
      const source = secretFile === undefined ? `secretEnv: ${secretEnv}` : `secretFile: ${secretFile}`;
      faults.push(...secrets.faults.map((fault) => `operators.${id}.${source} ${fault}`));
      continue;
    }
    operators.set(id, { ...operator, secrets: secrets.value });
    for (const fingerprint of secrets.value.map((secret) => secret.sign('', new Date(0), ''))) {
      const holder = holders.get(fingerprint) ?? id;
      holders.set(fingerprint, holder);
      if (holder !== id) {
        faults.push(
          `operators.${id} has the same secret as ${holder}, so each could launch the other's players and pay into the other's wallet. Give each its own.`,
        );
      }
    }
  }
  if (faults.length > 0) throw configError('The configuration', new Set(faults));
  return { config, operators };
}

async function readSecretFile(path: string): Promise<Checked<string>> {
  try {
    const text = decodeText(await readFile(path));
    if ('faults' in text) return { faults: ['is not text.'] };
    return text.value.trim() === '' ? { faults: ['is empty, and must hold a secret.'] } : text;
  } catch (error) {
    return { faults: [`cannot be read: ${(error as Error).message}.`] };
  }
}

/** The configuration as one wallet sees it: with these tables alone, and no word of any operator. */
export function withOnlyTables(
  config: ServerConfig,
  names: readonly string[],
  defaultTable = names[0] ?? '',
): ServerConfig {
  const tables = Object.entries(config.tables)
    .filter(([name]) => names.includes(name))
    .sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
  return { ...config, tables: Object.fromEntries(tables), defaultTable, operators: {} };
}

/** For the main wallet, which is the one that the flags or `serve()` give, and for play money. There may be none. */
export function withPublicTables(config: ServerConfig): ServerConfig {
  const names = Object.keys(config.tables).filter((name) => operatorOfTable(config, name) === undefined);
  return withOnlyTables(
    config,
    names,
    names.find((name) => name === config.defaultTable),
  );
}

function operatorOfTable({ operators }: ServerConfig, name: string): string | undefined {
  return Object.entries(operators).find(([, { tables }]) => tables.includes(name))?.[0];
}

/** A real-money player is never moved to another table in silence, since it may have another jurisdiction. */
function faultsForMainWallet(config: ServerConfig, walletName: string): string[] {
  if (walletName === '' || walletName === DEMO_WALLET) return [];
  const isHub88 = walletName === HUB88_WALLET;
  const wanted = [
    ['defaultTable', config.defaultTable] as const,
    ...(isHub88 ? tablesOfHub88(config.hub88) : []).map((name) => ['hub88', name] as const),
  ];
  const taken = wanted.flatMap(([field, name]) => {
    const operator = operatorOfTable(config, name);
    return operator === undefined
      ? []
      : `${field} would seat players of the wallet "${walletName}" at "${name}", which is a table of the operator ${operator}. Name a table that no operator lists.`;
  });
  return [...taken, ...(isHub88 ? faultsInCurrencies(withPublicTables(config)) : [])];
}
