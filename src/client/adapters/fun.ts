import type { Config } from '../../protocol/config.ts';
import { Fault } from '../page/fault.ts';
import type { Launch } from '../page/launch.ts';
import type { Adapter } from './adapter.ts';
import { cryptoRandom } from './crypto-random.ts';
import { LocalAdapter } from './local.ts';
import { freshShoes } from './shoes.ts';

/** The play-money table that the configuration describes, in the currency that the address asks for. */
export function funAdapter({ table, preview }: Config, launch: Launch): Adapter {
  if (launch.mode === 'preview' && !preview) {
    throw new Fault('address', ['mode=preview is off here. Set "preview": true in config.json to allow it.']);
  }
  const asked = launch.currency ?? table.currency;
  const found = Object.entries(table.currencies).find(([code]) => code.toUpperCase() === asked.toUpperCase());
  if (!found) {
    const offered = Object.keys(table.currencies).join(', ');
    throw new Fault('address', [`currency must be one of ${offered}, not ${JSON.stringify(asked)}.`]);
  }
  const [code, { decimals, min, max, chips, funBalance }] = found;
  const { rules, settings, hint = true } = table;
  return new LocalAdapter(
    { rules, currency: { code, decimals }, limits: { min, max }, chips, settings, hint },
    funBalance,
    freshShoes(rules.decks, cryptoRandom(), launch.cards),
  );
}
