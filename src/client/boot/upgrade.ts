// An upgrade of the site may remove scripts that an open page has yet to fetch. The page then reloads itself
// between rounds, and hands the new page what no server or storage holds.
import type { Table } from '../../config/table.ts';
import type { Session } from '../../protocol/replies.ts';
import type { Coach, CoachRecord } from '../coach/coach.ts';
import type { Settings } from '../game/settings.ts';
import { isInPlay, slipToRepeat, type GameState } from '../game/state.ts';
import type { Store } from '../game/store.ts';
import type { PageState } from '../page.ts';
import { onImportFailure } from './retryable-import.ts';
import { readFromTab, tryStorage, writeToTab } from './storage.ts';

const KEY = 'blackjack-table.upgrade';

/** Raise it when the shape of `Handover['play']` changes. The next page then takes only the play money. */
const VERSION = 1;

/** The table must have been still for this long, so that a result is read and no press is cut off. */
const STILL_MS = 2000;

/** While servers are being replaced, a reload can bring the old release again. */
const LEAST_MS_AFTER_RELOAD = 5 * 60_000;

const MAIN_SCRIPT = /assets\/index-[\w-]+\.js/;

interface Handover {
  readonly version: number;
  readonly currency: string;
  readonly balance: number;
  readonly revision: number;
  readonly play: {
    /** What the bets were made under. */
    readonly terms: string;
    readonly bets: Pick<GameState, 'slip' | 'lastSlip' | 'rail'>;
    readonly recent: GameState['recent'];
    readonly coach: CoachRecord;
    /** For a page that may not store them. */
    readonly settings: Settings;
  };
}

const currencyOf = ({ currency }: Table): string => `${currency.code} ${currency.decimals}`;
const termsOf = ({ rules, limits, chips }: Table): string => JSON.stringify([rules, limits, chips]);

const storedHandover = (): Partial<Handover> => readFromTab(KEY) ?? {};

/**
 * A sandboxed frame loses its history entry in a reload, so that entry travels in the frame's name.
 * Call this before anything reads it.
 */
export function restoreTab(): void {
  if (!window.name.startsWith(KEY) || self.origin !== 'null') return;
  tryStorage(() => {
    const [name, state] = JSON.parse(window.name.slice(KEY.length)) as [string, unknown];
    window.name = name;
    history.replaceState(state, '');
  });
}

/** The play money that the last page in this tab left, unless the table's currency has since changed. */
export function resumedMoney(table: Table): Pick<Handover, 'balance' | 'revision'> | undefined {
  const { currency, balance = 0, revision = 0 } = storedHandover();
  return currency === currencyOf(table) ? { balance, revision } : undefined;
}

export function resumedSettings(): Settings | undefined {
  const { version, play } = storedHandover();
  return version === VERSION ? play?.settings : undefined;
}

/** The rest of a handover, as far as it still holds in this session. */
export function resumedPlay({ table, round, revision }: Session): {
  state?: Partial<GameState>;
  coach?: CoachRecord;
} {
  const { version, play } = storedHandover();
  const money = resumedMoney(table);
  if (version !== VERSION || !play || !money) return {};
  const unchanged = money.revision === revision && !round && play.terms === termsOf(table);
  return { state: { recent: play.recent, ...(unchanged && play.bets) }, coach: play.coach };
}

/** Call it once the table has taken up any handover, which is then dropped. */
export function reloadAfterUpgrades(store: Store<PageState>, coach: Coach): void {
  if (readFromTab(KEY)) writeToTab(KEY, {});
  let noticed = false;
  onImportFailure(async () => {
    if (noticed || hasJustReloaded()) return;
    noticed = true;
    if (await siteHasChanged()) whenStill(store, () => reload(store, coach));
    else noticed = false;
  });
}

/** The browser's own word for it, so that no loop can come of a storage that fails. */
function hasJustReloaded(): boolean {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return visit?.type === 'reload' && performance.now() < LEAST_MS_AFTER_RELOAD;
}

/** A download that fails for any other reason is no cause to reload. */
async function siteHasChanged(): Promise<boolean> {
  try {
    const response = await fetch(location.pathname, { cache: 'no-cache' });
    const [script] = MAIN_SCRIPT.exec(await response.text()) ?? [];
    return response.ok && script !== undefined && !document.querySelector(`script[src$="${script}"]`);
  } catch {
    return false;
  }
}

function whenStill(store: Store<GameState>, run: () => void): void {
  let before = store.state;
  const timer = setInterval(() => {
    const still = store.state === before;
    before = store.state;
    if (!still || !isBetweenRounds(before)) return;
    clearInterval(timer);
    run();
  }, STILL_MS);
}

/** A dialog that is being read or answered holds the reload back, but not one that failed to load. */
function isBetweenRounds(state: GameState): boolean {
  const dialog = document.querySelector('dialog[open]');
  if (dialog && !dialog.querySelector('[data-action="try-again"]')) return false;
  // A host that writes its own messages may not pause the new page.
  if (state.hostPause !== 'none') return false;
  return !(isInPlay(state) || state.busy || state.stakeInDoubt || state.playback || state.fatalError);
}

function reload(store: Store<PageState>, coach: Coach): void {
  const { state } = store;
  const { table, balance, revision, round, slip, lastSlip, rail, recent, settings } = state;
  const bets = round ? { slip: [], lastSlip: slipToRepeat(state), rail } : { slip, lastSlip, rail };
  const play = { terms: termsOf(table), bets, recent, coach: coach.record, settings };
  writeToTab(KEY, {
    version: VERSION,
    currency: currencyOf(table),
    balance,
    revision,
    play,
  } satisfies Handover);
  // A missing dialog or sound is better than lost play money.
  if (!storedHandover().play) return;
  if (self.origin === 'null') window.name = KEY + JSON.stringify([window.name, history.state]);
  // The page lives on until the new one arrives, and must take no bet meanwhile.
  store.update({ busy: true });
  location.reload();
}
