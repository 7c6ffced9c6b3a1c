import * as v from 'valibot';
import type { Config } from '../../config/page.ts';
import { resolveTable, type TableConfig } from '../../config/table.ts';
import type { Rules } from '../../engine/rules.ts';
import { faultInMainReturn, mayFavourPlayer } from '../../odds/favour.ts';
import { LocalAdapter } from '../adapters/local.ts';
import { cryptoRandom, freshShoes } from '../adapters/shoes.ts';
import { mainGameReturn } from '../game/analyser.ts';
import type { Backend } from '../page.ts';
import { FatalError } from './fatal-error.ts';
import { CONFIG_FILE } from './files.ts';
import type { Launch } from './launch.ts';
import { keepForTab, readForTab } from './storage.ts';
import { resumedMoney } from './upgrade.ts';

const whole = v.pipe(v.number(), v.safeInteger());
const FunLimitsSchema = v.object({
  minutes: whole,
  loss: whole,
  lost: whole,
  beganAt: whole,
  breakMs: whole,
  dealtAt: whole,
});

/** The play-money table that the configuration describes, in the currency that the address asks for. */
export async function funBackend(config: Config, launch: Launch): Promise<Backend> {
  if (launch.mode === 'preview' && !config.preview) {
    throw new FatalError('address', [
      'mode=preview is off here. Set "preview": true in config.json to allow it.',
    ]);
  }
  const configured = tableAskedFor(config, launch.table);
  const resolved = resolveTable(configured, 'fun', launch.currency);
  if ('faults' in resolved) throw new FatalError('address', resolved.faults);
  await refuseIfPlayerFavoured(resolved.table.rules);
  const table = { ...resolved.table, links: { ...resolved.table.links, ...launch.links } };
  const shoes = freshShoes(table.rules.decks, cryptoRandom(), launch.cards);
  const adapter = new LocalAdapter(table, resolved.funBalance, shoes, configured.closed);
  const money = resumedMoney(table);
  if (money) adapter.resume(money);
  if (table.jurisdiction.sessionLimits)
    keepLimitsInTab(
      adapter,
      `blackjack-table.limits.${launch.mode}.${launch.table ?? ''}.${table.currency.code}`,
    );
  return { adapter };
}

/** So that a reload does not lift them. */
function keepLimitsInTab(adapter: LocalAdapter, key: string): void {
  const stored = readForTab(key);
  adapter.keepLimits(v.is(FunLimitsSchema, stored) ? stored : undefined, (limits) => keepForTab(key, limits));
}

/** The one check of a table that is too slow for its schema. A server makes it for its own tables. */
async function refuseIfPlayerFavoured(rules: Rules): Promise<void> {
  const fault = mayFavourPlayer(rules) && faultInMainReturn(await mainGameReturn(rules));
  if (fault) throw new FatalError('config', [`${CONFIG_FILE}: This table's rules ${fault}.`]);
}

function tableAskedFor({ table, tables }: Config, name: string | undefined): TableConfig {
  const found = name === undefined ? table : new Map(Object.entries(tables)).get(name);
  if (found) return found;
  throw new FatalError('address', [
    `table is ${JSON.stringify(name)}, which is not under "tables" in config.json.`,
  ]);
}
