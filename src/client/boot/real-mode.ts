// Fetched in place of fun-mode.ts, so that a real-money page holds no shuffle and no dealer.
import type { Config } from '../../config/page.ts';
import { RemoteAdapter } from '../adapters/remote.ts';
import { FairnessMonitor } from '../fairness/monitor.ts';
import type { Store } from '../game/store.ts';
import type { Backend, StartupState } from '../page.ts';
import type { Launch } from './launch.ts';

/** The operator's server, with each of its rounds checked. */
export function realBackend(config: Config, { token }: Launch, store: Store<StartupState>): Backend {
  const remote = new RemoteAdapter({
    apiUrl: config.apiUrl ?? new URL(location.href).origin,
    token,
    onStatus: (adapterStatus) => store.update({ adapterStatus }),
  });
  const monitor = new FairnessMonitor(remote, {
    seedWords: () => store.state.settings.seedWords,
    onAlarm: (alarm) => store.update({ alarm }),
    onUnchecked: (unchecked) => store.update({ unchecked }),
  });
  return { adapter: monitor, history: (cursor) => monitor.history(cursor) };
}
