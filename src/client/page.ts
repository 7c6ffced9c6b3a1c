import type { Table } from '../config/table.ts';
import type { HandledEvent } from '../protocol/host.ts';
import { IDLE_STATUS, type Adapter, type AdapterStatus } from './adapters/adapter.ts';
import { messageOf } from './boot/fatal-error.ts';
import type { Viewport } from './boot/viewport.ts';
import type { HistorySource } from './fairness/checker.ts';
import type { Failure } from './fairness/failure.ts';
import {
  effectiveSettings,
  loadSettings,
  saveSettings,
  visibleSettings,
  type Settings,
} from './game/settings.ts';
import type { GameState } from './game/state.ts';
import type { Store } from './game/store.ts';
import type { HostChannel } from './host/channel.ts';
import type { Translator } from './i18n/translator.ts';

/** Whoever deals: the page itself in fun mode, or a server, which also keeps a history. */
export interface Backend {
  readonly adapter: Adapter;
  readonly history?: HistorySource;
}

/** The part of the state that exists before the session is open. */
export interface StartupState {
  /** As the player chose them. `activeSettings` gives those that apply. */
  readonly settings: Settings;
  readonly adapterStatus: AdapterStatus;
  /** Why a round failed its fairness check, until the player has read it. */
  readonly alarm: Failure | null;
  /** A finished round is still waiting for its fairness check. */
  readonly unchecked: boolean;
  /** Not saved, since the player did not choose it. */
  readonly mutedByHost: boolean | null;
  readonly handledByHost: readonly HandledEvent[];
}

/** Everything in the store. `Game` writes its own part, and the screen and the host only read. */
export interface PageState extends StartupState, GameState {
  readonly translator: Translator;
  readonly viewport: Viewport;
  readonly logo?: HTMLImageElement;
}

export function startupState(settings: Settings): StartupState {
  return {
    settings,
    adapterStatus: IDLE_STATUS,
    alarm: null,
    unchecked: false,
    mutedByHost: null,
    handledByHost: [],
  };
}

export function activeSettings({ settings, mutedByHost, table }: PageState): Settings {
  return effectiveSettings({ ...settings, muted: mutedByHost ?? settings.muted }, visibleSettings(table));
}

interface PreferencesOptions {
  readonly store: Store<PageState>;
  readonly host: Pick<HostChannel, 'send'>;
  /** The `lang` that the page was launched with. */
  readonly launchLanguage: string;
  readonly loadLanguage: (code: string, table: Table) => Promise<Translator>;
}

/** Changes the settings and the language, for the player or the host. */
export class Preferences {
  readonly #options: PreferencesOptions;
  #lastRequested = 0;
  #lastApplied = 0;

  constructor(options: PreferencesOptions) {
    this.#options = options;
  }

  /** The player's own press of Mute outranks the host's last command. */
  changeSettings(change: Partial<Settings>): void {
    const { store } = this.#options;
    const settings = { ...store.state.settings, ...change };
    store.update({ settings, ...('muted' in change && { mutedByHost: null }) });
    saveSettings(change);
  }

  /** For when another tab has saved a change. */
  reloadSettings(): void {
    this.#options.store.update({ settings: loadSettings() });
  }

  /** The player's own choice, which is remembered. Resolves to whether the language changed. */
  async chooseLanguage(language: string): Promise<boolean> {
    const changed = await this.showLanguage(language);
    if (changed) this.changeSettings({ language, launchLanguage: this.#options.launchLanguage });
    return changed;
  }

  /** For this page only. Of several languages on their way, the last one asked for stands. */
  async showLanguage(code: string): Promise<boolean> {
    const { store, host, loadLanguage } = this.#options;
    const request = ++this.#lastRequested;
    try {
      const translator = await loadLanguage(code, store.state.table);
      if (request < this.#lastApplied) return false;
      this.#lastApplied = request;
      store.update({ translator });
      return true;
    } catch (error) {
      console.warn(messageOf(error));
      host.send({ type: 'error', code: 'language', message: messageOf(error), fatal: false, lang: code });
      return false;
    }
  }
}
