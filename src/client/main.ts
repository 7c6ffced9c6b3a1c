// The page's wiring. A bet goes from ui/buttons.tsx to game/game.ts, and game/exchange.ts sends it through an
// adapter: adapters/local.ts for play money, or fairness/monitor.ts and adapters/remote.ts for real money. The
// game has ui/screen.ts play the reply's events, and writes the result to the store, which the controls show.
import { asFatalError, FatalError } from './boot/fatal-error.ts';
import { readLaunch } from './boot/launch.ts';
import { load } from './boot/load.ts';
import { element, showFatalError } from './boot/loading-screen.ts';
import { SETTINGS_KEY, tryStorage } from './boot/storage.ts';
import { loadSitting, saveSittingOnChange } from './boot/stored-sitting.ts';
import { isBrowserTooOld } from './boot/support.ts';
import { reloadAfterUpgrades, restoreTab, resumedPlay, resumedSettings } from './boot/upgrade.ts';
import { watchViewport } from './boot/viewport.ts';
import { Coach } from './coach/coach.ts';
import type { HistorySource } from './fairness/checker.ts';
import { workerAdviser, workerAnalyser } from './game/analyser.ts';
import { Game } from './game/game.ts';
import { checkWhenIdle, pollWhileReturnPending, shareStops } from './game/session-timers.ts';
import { initialGameState } from './game/session.ts';
import { confirmsMoves, loadSettings } from './game/settings.ts';
import { createStore, type Store } from './game/store.ts';
import { connectHost } from './host/bridge.ts';
import { HostChannel } from './host/channel.ts';
import { exitLinksFor } from './host/exit-links.ts';
import { Preferences, startupState, type PageState } from './page.ts';
import { loadLogo } from './scene/context.ts';
import { Screen } from './ui/screen.ts';

async function start(): Promise<void> {
  restoreTab();
  const launch = readLaunch(location.search);
  const host = new HostChannel(launch.mode);
  const startup = createStore(startupState({ ...loadSettings(), ...resumedSettings() }));
  const { adapter, history, session, languages, translator, renderer } = await load(launch, host, startup);

  const resumed = resumedPlay(session);
  const store: Store<PageState> = startup.extend({
    ...initialGameState(session, adapter.refill !== undefined, loadSitting(launch, session.table)),
    ...resumed.state,
    translator,
    viewport: watchViewport(element('table'), (viewport) => store.update({ viewport })),
  });
  const screen = new Screen(store, renderer, launch.theme);
  const coach = new Coach(store, workerAnalyser(), resumed.coach);
  const game = new Game({
    store,
    adapter: coach.watch(adapter),
    presenter: screen,
    adviser: workerAdviser(),
    confirmsMoves: () => confirmsMoves(store.state.settings, launch.mode),
  });
  const preferences = new Preferences({
    store,
    host,
    launchLanguage: launch.lang,
    loadLanguage: (code, table) => languages.loadTranslator(code, table),
  });
  addEventListener('storage', ({ key }) => key === SETTINGS_KEY && preferences.reloadSettings());
  stopOnFatalErrors(store);

  // A server counts a session request towards the sitting, and need not count a page of history.
  const readHistory = (source: HistorySource) => (cursor?: string) => {
    game.refreshBalance();
    return source(cursor);
  };

  screen.mount(({ table, handledByHost }) => ({
    mode: launch.mode,
    game,
    coach,
    history: history && readHistory(history),
    exitLinks: exitLinksFor(host, table.links, handledByHost),
    languages: languages.known,
    onSettings: (change) => preferences.changeSettings(change),
    onLanguage: (code) => void preferences.showLanguage(code),
    onChooseLanguage: (code) => preferences.chooseLanguage(code),
  }));
  adapter.shown?.();
  saveSittingOnChange(launch, store);
  reloadAfterUpgrades(store, coach);
  connectHost(host, { store, game, preferences });

  function catchUp(): void {
    if (!document.hidden) game.catchUp();
  }
  addEventListener('focus', catchUp);
  addEventListener('visibilitychange', catchUp);
  pollWhileReturnPending(store, catchUp);
  if (launch.mode === 'real') {
    const tabs = tryStorage(() => new BroadcastChannel(`blackjack-table.${launch.token}`));
    checkWhenIdle(store, () => game.stopIfSessionEnded(), tabs ?? undefined);
    const allTabs = tryStorage(() => new BroadcastChannel('blackjack-table.stops'));
    if (allTabs) shareStops(store, catchUp, allTabs);
  }
  if (session.stakePending) game.watchPendingStake();

  // A round at another table wears that table's brand, and the player's own may have another.
  store.subscribe(({ table: { brand }, translator: { language } }, previous) => {
    if (brand === previous.table.brand || JSON.stringify(brand) === JSON.stringify(previous.table.brand))
      return;
    void preferences.showLanguage(language);
    void showLogo(store);
  });
  if (session.table.brand.logo) void showLogo(store);
  await screen.finishLoading();
}

async function showLogo(store: Store<PageState>): Promise<void> {
  const { logo: address } = store.state.table.brand;
  const logo = address ? await loadLogo(address) : undefined;
  if (store.state.table.brand.logo === address) store.update({ logo });
}

/** A canvas can be refused at any time, as when the screen is turned or a card is painted ahead of need. */
function stopOnFatalErrors(store: Store<PageState>): void {
  function stop(error: unknown): void {
    if (error instanceof FatalError && !store.state.fatalError) store.update({ fatalError: error });
  }
  addEventListener('error', ({ error }) => stop(error));
  addEventListener('unhandledrejection', ({ reason }) => stop(reason));
}

// The inline script has told a browser that is too old.
if (!isBrowserTooOld()) {
  start().catch((error: unknown) => {
    const { kind, message } = asFatalError(error, 'load');
    showFatalError(kind, message);
  });
}
