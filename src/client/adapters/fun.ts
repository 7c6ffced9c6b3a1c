import type { Config } from '../../protocol/config.ts';
import { tableIn } from '../../protocol/table.ts';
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
  const seating = tableIn(config.table, 'fun', launch.currency);
  if ('faults' in seating) throw new Fault('address', seating.faults);
  const { table, funBalance } = seating;
  return new LocalAdapter(table, funBalance, freshShoes(table.rules.decks, cryptoRandom(), launch.cards));
}
