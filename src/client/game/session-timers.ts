import type { AdapterStatus } from '../adapters/adapter.ts';
import type { GameState } from './state.ts';
import type { Store } from './store.ts';

type ConnectedStore = Store<GameState & { readonly adapterStatus: AdapterStatus }>;

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** So that a server whose clock runs a little slow has ended the session too. */
const EXPIRY_MARGIN_MS = 500;
const FIRST_POLL_MS = 2000;
const LAST_POLL_MS = 300_000;
const POLL_BACKOFF = 1.5;

/**
 * Asks whether the session has ended, once the table's idle period has passed with no request from this tab or
 * from those on `tabs`. Only the server knows, since the token may be in use elsewhere. Asking renews a live
 * session, so the question itself starts no further period: two unused pages would keep each other alive.
 */
export function checkWhenIdle(
  store: ConnectedStore,
  ask: () => Promise<void>,
  tabs?: BroadcastChannel,
): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let asking = false;
  function restart(): void {
    const { table, adapterStatus, fatalError } = store.state;
    const waitMs = (table.periods?.idleMinutes ?? Infinity) * 60_000 + EXPIRY_MARGIN_MS;
    clearTimeout(timer);
    if (waitMs > LONGEST_TIMER_MS || adapterStatus.connection !== 'idle' || fatalError) return;
    timer = setTimeout(() => {
      asking = true;
      void ask().then(() => (asking = false));
    }, waitMs);
  }
  function onRequest(): void {
    tabs?.postMessage(null);
    restart();
  }
  store.subscribe((state, previous) => {
    if (!asking && (state.adapterStatus !== previous.adapterStatus || state.table !== previous.table))
      onRequest();
  });
  tabs?.addEventListener('message', restart);
  onRequest();
}

/**
 * Has the game's other tabs ask for their session when this one has seen limits set, or a stop. A message says
 * nothing itself, since another tab may be another player's.
 */
export function shareStops(store: Store<GameState>, ask: () => void, tabs: BroadcastChannel): void {
  store.subscribe(({ stop }, previous) => {
    if (stop !== previous.stop) tabs.postMessage(null);
  });
  tabs.addEventListener('message', ask);
}

/** Polls ever less often, and in the end not at all, since each request keeps an idle session alive. */
export function pollWhileReturnPending(store: ConnectedStore, poll: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function schedule(delayMs: number): void {
    clearTimeout(timer);
    if (store.state.adapterStatus.pendingReturn === 0) return;
    timer = setTimeout(() => {
      if (delayMs < LAST_POLL_MS) schedule(delayMs * POLL_BACKOFF);
      poll();
    }, delayMs);
  }
  store.subscribe((state, previous) => {
    if (state.adapterStatus.pendingReturn !== previous.adapterStatus.pendingReturn) schedule(FIRST_POLL_MS);
  });
  schedule(FIRST_POLL_MS);
}
