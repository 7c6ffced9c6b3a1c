import type { Config } from '../config/page.ts';
import type { ErrorReply } from '../protocol/errors.ts';
import type { Handled } from '../protocol/host.ts';
import type { Table } from '../config/table.ts';
import type { Adapter } from './adapters/adapter.ts';
import { TableAudio } from './audio/audio.ts';
import { loadLogo, type SceneContext } from './scene/context.ts';
import { paletteFor } from './scene/palette.ts';
import type { Presenter } from './game/cues.ts';
import { Game } from './game/game.ts';
import { inForce, PACE, shownAt, type Settings } from './game/settings.ts';
import { workerAdviser } from './hint/adviser.ts';
import { obey } from './host/commands.ts';
import { Host } from './host/host.ts';
import { Reporter } from './host/reporter.ts';
import { waysOut } from './host/ways.ts';
import { stripPartsFor } from './layout/controls.ts';
import { layoutFor } from './layout/layout.ts';
import { element, showFault, showProgress, wordCover } from './page/cover.ts';
import { loadConfig } from './page/downloads.ts';
import { Fault, faultFor, type FaultKind } from './page/fault.ts';
import { Languages } from './page/languages.ts';
import { readLaunch } from './page/launch.ts';
import { ownLanguage } from './page/own-language.ts';
import { loadSettings, saveSettings } from './page/stored-settings.ts';
import { sittingStore } from './page/stored-sitting.ts';
import { watchViewport } from './page/viewport.ts';
import { languageChanger, wordsAt } from './page/wording.ts';
import { createRenderer } from './scene/renderer.ts';
import { Scene } from './scene/scene.ts';
import { announce } from './ui/announcer.ts';
import { removeApp, renderApp } from './ui/app.tsx';
import { commentOn } from './ui/commentary.ts';

/** What the page knows beside the game's own state. */
interface Status {
  readonly chosen: Settings;
  readonly reconnecting: boolean;
  /** What rounds have returned and the wallet has not yet been given. */
  readonly pending: number;
  readonly alarm: string | null;
  readonly stopped: boolean;
  /** Not saved, since the player did not choose it. */
  readonly byHost: Partial<Settings>;
  readonly handled: readonly Handled[];
}

async function start(): Promise<void> {
  const launch = readLaunch(location.search);
  const host = new Host(launch.mode);
  let status: Status = {
    chosen: loadSettings(),
    reconnecting: false,
    pending: 0,
    alarm: null,
    stopped: false,
    byHost: {},
    handled: [],
  };
  let showControls = (): void => undefined;
  let catchUp = (): void => undefined;

  function update(change: Partial<Status>): void {
    status = { ...status, ...change };
    showControls();
  }

  function stop(error: unknown): void {
    update({ stopped: true });
    removeApp(element('controls'));
    report(error, 'crash');
  }

  /** Each is fetched alone: the real-money page holds no shuffle and no dealer. */
  async function adapterFor(config: Config): Promise<Adapter> {
    if (launch.mode !== 'real') return (await import('./adapters/fun.ts')).funAdapter(config, launch);
    return new (await import('./adapters/remote.ts')).RemoteAdapter({
      apiUrl: config.apiUrl ?? new URL(location.href).origin,
      token: launch.token,
      seedWords: () => status.chosen.seedWords,
      onReconnecting: (reconnecting) => update({ reconnecting }),
      onPending: (pending) => update({ pending }),
      onLookAgain: () => catchUp(),
      onAlarm: (alarm) => update({ alarm }),
      onIdle: () => stop(new Fault('expired', [])),
    });
  }

  const config = await loadConfig();
  const languages = new Languages(config.languages ?? []);
  const { lang = '' } = launch;
  const own = ownLanguage(status.chosen, lang);
  const [[adapter, session], translation, renderer] = await Promise.all([
    adapterFor(config).then(async (adapter) => [adapter, await adapter.open()] as const),
    languages.first([own, lang]).then((found) => {
      wordCover(found.language, (key) => found.texts[`cover.${key}`] ?? '');
      return found;
    }),
    createRenderer(),
  ]);
  if ('error' in session) throw faultFor(session);
  if (launch.mode === 'real') await host.admit(session.table.parentOrigins);
  const overruled = own !== '' && !session.table.settings.language;
  const words = await wordsAt(session.table, overruled ? await languages.first([lang]) : translation);
  wordCover(words.language, (key) => words.t(`cover.${key}`));
  showProgress(1);

  let viewport = watchViewport(element('table'), (next) => {
    viewport = next;
    restyle(fitted(look.table));
  });
  const fitted = (table: Table): Omit<SceneContext, 'words'> => ({
    table,
    layout: layoutFor(viewport.width, viewport.height, stripPartsFor(table.jurisdiction)),
    pixelRatio: viewport.pixelRatio,
    palette: paletteFor(table.brand, launch.theme),
  });
  let look: SceneContext = { words, ...fitted(session.table) };
  function restyle(change: Partial<SceneContext>): void {
    look = { ...look, ...change };
    scene.restyle(look);
    showControls();
  }

  const settings = (): Settings => inForce({ ...status.chosen, ...status.byHost }, shownAt(look.table));
  const audio = new TableAudio(settings());
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  const scene = new Scene(renderer, look, () => ({
    pace: PACE[settings().speed],
    reduced: reducedMotion.matches,
    fullDuration: look.table.jurisdiction.fixedSpeed,
  }));
  const presenter: Presenter = {
    show: (view) => scene.show(view),
    async play(cue, view) {
      audio.play(cue, view);
      await scene.play(cue, view);
      announce(element('commentary'), commentOn(look.words, cue, view));
    },
  };
  const reporter = new Reporter();
  const sittings = sittingStore(launch, session.table);
  const game = new Game({
    adapter,
    session,
    sitting: sittings.earlier,
    presenter,
    adviser: workerAdviser(),
    onChange(state) {
      if (status.stopped) return;
      if (state.table === look.table) showControls();
      else restyle(fitted(state.table));
      sittings.keep(state.sitting);
      for (const event of reporter.follow(state)) host.tell(event);
    },
    onShutOut: (refusal: ErrorReply) => stop(faultFor(refusal)),
    onFailure: stop,
  });

  function onSettings(change: Partial<Settings>): void {
    update({ chosen: { ...status.chosen, ...change }, ...('muted' in change && { byHost: {} }) });
    saveSettings(status.chosen);
    audio.apply(settings());
  }

  const changeLanguage = languageChanger(languages, () => look.table, {
    onWords(next) {
      wordCover(next.language, (key) => next.t(`cover.${key}`));
      restyle({ words: next });
    },
    onFailure(message) {
      console.warn(message);
      host.tell({ type: 'error', code: 'language', message, fatal: false });
    },
  });
  const setLanguage = (code: string): void => void changeLanguage(code);
  async function onChooseLanguage(language: string): Promise<boolean> {
    const changed = await changeLanguage(language);
    if (changed) onSettings({ language, launchLanguage: lang });
    return changed;
  }

  function setMuted(muted: boolean): void {
    update({ byHost: { muted } });
    audio.apply(settings());
  }

  showControls = () => {
    if (status.stopped) return;
    renderApp(element('controls'), {
      ...status,
      mode: launch.mode,
      state: game.state,
      game,
      words: look.words,
      layout: look.layout,
      palette: look.palette,
      ways: waysOut(host, look.table.links, status.handled),
      languages: languages.known,
      onLanguage: setLanguage,
      onChooseLanguage,
      settings: settings(),
      onSettings,
      history: adapter.history?.bind(adapter),
      onAlarmRead: () => update({ alarm: null }),
    });
  };

  catchUp = () => {
    if (!document.hidden && !status.stopped) game.catchUp();
  };
  for (const comingBack of ['focus', 'visibilitychange']) addEventListener(comingBack, catchUp);
  scene.canvas.ariaHidden = 'true';
  element('table').prepend(scene.canvas);
  showControls();
  sittings.keep(game.state.sitting);
  host.serve({
    onConnect: () => reporter.greet(game.state, look.words.language).forEach((event) => host.tell(event)),
    onCommand(command) {
      if (status.stopped) return;
      const setHandled = (handled: readonly Handled[]): void => update({ handled });
      obey(command, { game, setLanguage, setHandled, setMuted });
    },
  });
  const { logo } = session.table.brand;
  if (logo) void loadLogo(logo).then((image) => restyle({ logo: image }));
  await scene.finishLoading();
}

function report(error: unknown, otherwise: FaultKind): void {
  if (!(error instanceof Fault)) console.error(error);
  showFault(error instanceof Fault ? error.kind : otherwise, error instanceof Error ? error.message : '');
}

start().catch((error: unknown) => report(error, 'load'));
