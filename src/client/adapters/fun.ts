import type { Config } from '../../config/page.ts';
import { resolveTable, type TableConfig } from '../../config/table.ts';
import { Fault } from '../page/fault.ts';
import type { Launch } from '../page/launch.ts';
import type { Adapter } from './adapter.ts';
import { cryptoRandom } from './crypto-random.ts';
import { LocalAdapter } from './local.ts';
import { freshShoes } from './shoes.ts';

/** The play-money table that the configuration describes, in the currency that the address asks for. */
export function funAdapter(config: Config, launch: Launch): Adapter {
  if (launch.mode === 'preview' && !config.preview) {
    throw new Fault('address', ['mode=preview is off here. Set "preview": true in config.json to allow it.']);
  }
  const configured = tableAskedFor(config, launch.table);
  const seating = resolveTable(configured, 'fun', launch.currency);
  if ('faults' in seating) throw new Fault('address', seating.faults);
  const table = { ...seating.table, links: { ...seating.table.links, ...launch.links } };
  const shoes = freshShoes(table.rules.decks, cryptoRandom(), launch.cards);
  return new LocalAdapter(table, seating.funBalance, shoes, configured.closed);
}

function tableAskedFor({ table, tables }: Config, name: string | undefined): TableConfig {
  const found = name === undefined ? table : new Map(Object.entries(tables)).get(name);
  if (found) return found;
  throw new Fault('address', [
    `table is ${JSON.stringify(name)}, which is not under "tables" in config.json.`,
  ]);
}
