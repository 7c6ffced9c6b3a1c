import type { Config } from '../../config/page.ts';
import { resolveTable, type TableConfig } from '../../config/table.ts';
import { LocalAdapter } from '../adapters/local.ts';
import { cryptoRandom, freshShoes } from '../adapters/shoes.ts';
import type { Backend } from '../page.ts';
import { FatalError } from './fatal-error.ts';
import type { Launch } from './launch.ts';

/** The play-money table that the configuration describes, in the currency that the address asks for. */
export function funBackend(config: Config, launch: Launch): Backend {
  if (launch.mode === 'preview' && !config.preview) {
    throw new FatalError('address', [
      'mode=preview is off here. Set "preview": true in config.json to allow it.',
    ]);
  }
  const configured = tableAskedFor(config, launch.table);
  const resolved = resolveTable(configured, 'fun', launch.currency);
  if ('faults' in resolved) throw new FatalError('address', resolved.faults);
  const table = { ...resolved.table, links: { ...resolved.table.links, ...launch.links } };
  const shoes = freshShoes(table.rules.decks, cryptoRandom(), launch.cards);
  return { adapter: new LocalAdapter(table, resolved.funBalance, shoes, configured.closed) };
}

function tableAskedFor({ table, tables }: Config, name: string | undefined): TableConfig {
  const found = name === undefined ? table : new Map(Object.entries(tables)).get(name);
  if (found) return found;
  throw new FatalError('address', [
    `table is ${JSON.stringify(name)}, which is not under "tables" in config.json.`,
  ]);
}
