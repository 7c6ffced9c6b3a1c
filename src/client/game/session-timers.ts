import type { AdapterStatus } from '../adapters/adapter.ts';
import { FatalError } from '../boot/fatal-error.ts';
import type { GameState } from './state.ts';
import type { Store } from './store.ts';

type ConnectedStore = Store<GameState & { readonly adapterStatus: AdapterStatus }>;

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const FIRST_POLL_MS = 2000;
const LAST_POLL_MS = 300_000;
const POLL_BACKOFF = 1.5;

/** Ends the game once the table's idle period has passed with no request. Asking the server would restart it. */
export function expireWhenIdle(store: ConnectedStore): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function restart(): void {
    const { table, adapterStatus } = store.state;
    clearTimeout(timer);
    if (!table.periods || adapterStatus.connection !== 'idle') return;
    timer = setTimeout(
      () => store.update({ fatalError: new FatalError('expired', []) }),
      Math.min(table.periods.idleMinutes * 60_000, LONGEST_TIMER_MS),
    );
  }
  store.subscribe((state, previous) => {
    if (state.adapterStatus !== previous.adapterStatus || state.table !== previous.table) restart();
  });
  restart();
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
