// For play money, and for a server that keeps no sitting.
import * as v from 'valibot';
import { showsSitting } from '../../config/jurisdiction.ts';
import type { Table } from '../../config/table.ts';
import { newSitting, type Sitting } from '../game/sitting.ts';
import type { GameState } from '../game/state.ts';
import type { Store } from '../game/store.ts';
import type { Launch } from './launch.ts';
import { keepForTab, readForTab } from './storage.ts';

const VERSION = 1;
const IDLE_MINUTES = 30;

const whole = v.pipe(v.number(), v.safeInteger());
const StoredSchema = v.object({
  seenAt: whole,
  beganAt: whole,
  checkedAt: whole,
  dealAt: whole,
  net: whole,
  totals: v.optional(v.object({ openingBalance: whole, staked: whole, won: whole, lost: whole })),
  checkMinutes: v.optional(v.number()),
});

/** The sitting as an earlier page in this tab left it, or a new one after the idle period. */
export function loadSitting(launch: Launch, table: Table): Sitting {
  const now = Date.now();
  const key = keyFor(launch, table);
  if (!key) return newSitting(now);
  const stored = v.safeParse(StoredSchema, readForTab(key));
  const idleMs = (table.periods?.idleMinutes ?? IDLE_MINUTES) * 60_000;
  const age = stored.success ? now - stored.output.seenAt : -1;
  return stored.success && age >= 0 && age < idleMs ? stored.output : newSitting(now);
}

export function saveSittingOnChange(launch: Launch, store: Store<GameState>): void {
  const key = keyFor(launch, store.state.table);
  if (!key) return;
  const save = (): void => keepForTab(key, { ...store.state.sitting, version: VERSION, seenAt: Date.now() });
  store.subscribe(({ sitting }, previous) => {
    if (sitting !== previous.sitting) save();
  });
  addEventListener('pagehide', save);
  save();
}

/** Nothing is stored for a table that makes no use of the sitting. */
function keyFor({ mode, table = '' }: Launch, { currency, jurisdiction }: Table): string | undefined {
  const used = showsSitting(jurisdiction) || jurisdiction.minRoundSeconds > 0;
  return used ? `blackjack-table.sitting.${mode}.${table}.${currency.code}` : undefined;
}
