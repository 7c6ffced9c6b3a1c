import * as v from 'valibot';
import { showsSitting } from '../../config/jurisdiction.ts';
import type { Table } from '../../config/table.ts';
import type { Sitting } from '../game/sitting.ts';
import type { Launch } from './launch.ts';
import { attempt } from './storage.ts';

const VERSION = 1;
const IDLE_MINUTES = 30;

const time = v.pipe(v.number(), v.safeInteger());
const StoredSchema = v.object({ seenAt: time, beganAt: time, checkedAt: time, dealAt: time, net: time });

export interface SittingStore {
  readonly earlier: Sitting | undefined;
  keep(sitting: Sitting): void;
}

/** For play money, and for a server that keeps no sitting. The tab's history serves where storage is blocked. */
export function sittingStore(
  { mode, table = '' }: Launch,
  { currency, jurisdiction, periods }: Table,
): SittingStore {
  if (!showsSitting(jurisdiction) && jurisdiction.minRoundSeconds === 0)
    return { earlier: undefined, keep: () => undefined };
  const key = `blackjack-table.sitting.${mode}.${table}.${currency.code}`;
  const stored = v.safeParse(
    StoredSchema,
    attempt(() => JSON.parse(sessionStorage.getItem(key) ?? 'null')) ??
      (history.state as Record<string, unknown> | null)?.[key],
  );
  const idleMs = (periods?.idleMinutes ?? IDLE_MINUTES) * 60_000;
  const age = stored.success ? Date.now() - stored.output.seenAt : -1;
  let kept: Sitting | undefined;
  function write(): void {
    const value = { ...kept, version: VERSION, seenAt: Date.now() };
    attempt(() => sessionStorage.setItem(key, JSON.stringify(value)));
    attempt(() => history.replaceState({ [key]: value }, ''));
  }
  addEventListener('pagehide', write);
  return {
    earlier: stored.success && age >= 0 && age < idleMs ? stored.output : undefined,
    keep(sitting) {
      if (sitting === kept) return;
      kept = sitting;
      write();
    },
  };
}
