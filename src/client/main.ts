import type { Config } from '../protocol/config.ts';
import type { ErrorReply } from '../protocol/errors.ts';
import type { Adapter } from './adapters/adapter.ts';
import { Audio } from './audio/audio.ts';
import type { Presenter } from './game/cues.ts';
import { Game } from './game/game.ts';
import { inForce, PACE, type Settings } from './game/settings.ts';
import { workerAdviser } from './hint/adviser.ts';
import { createWords } from './i18n/words.ts';
import { layoutFor } from './layout/layout.ts';
import { element, showFault, showProgress } from './page/cover.ts';
import { loadConfig, loadTranslation } from './page/downloads.ts';
import { Fault, faultFor, type FaultKind } from './page/fault.ts';
import { loadFonts } from './page/fonts.ts';
import { readLaunch } from './page/launch.ts';
import { loadSettings, saveSettings } from './page/stored-settings.ts';
import { watchViewport, type Viewport } from './page/viewport.ts';
import { feltTitles } from './scene/art/print.ts';
import { createRenderer } from './scene/renderer.ts';
import { Scene, type Look } from './scene/scene.ts';
import { announce } from './ui/announcer.ts';
import { removeApp, renderApp } from './ui/app.tsx';
import { commentOn } from './ui/commentary.ts';

/** What the page knows beside the game's own state. */
interface Status {
  readonly chosen: Settings;
  readonly reconnecting: boolean;
  readonly alarm: string | null;
  readonly stopped: boolean;
}

async function start(): Promise<void> {
  const language = document.documentElement.lang;
  const launch = readLaunch(location.search);
  let status: Status = { chosen: loadSettings(), reconnecting: false, alarm: null, stopped: false };
  let showControls = (): void => undefined;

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
      onAlarm: (alarm) => update({ alarm }),
      onIdle: () => stop(new Fault('expired', [])),
    });
  }

  const seated = loadConfig()
    .then(adapterFor)
    .then(async (adapter) => [adapter, await adapter.open()] as const);
  const [[adapter, session], translation, renderer] = await Promise.all([
    seated,
    loadTranslation(language),
    createRenderer(),
  ]);
  if ('error' in session) throw faultFor(session);
  const words = await createWords(language, translation, session.table.currency);
  await loadFonts(JSON.stringify(translation) + words.money(0), Object.values(feltTitles(words)).join());
  showProgress(1);

  const sized = ({ width, height, pixelRatio }: Viewport): Pick<Look, 'layout' | 'pixelRatio'> => ({
    layout: layoutFor(width, height),
    pixelRatio,
  });
  const viewport = watchViewport(element('table'), (next) => restyle(sized(next)));
  let look: Look = { table: session.table, words, ...sized(viewport) };
  function restyle(change: Partial<Look>): void {
    look = { ...look, ...change };
    scene.restyle(look);
    showControls();
  }

  const settings = (): Settings => inForce(status.chosen, look.table.settings);
  const audio = new Audio(settings());
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  const scene = new Scene(renderer, look, () => ({
    pace: PACE[settings().speed],
    reduced: reducedMotion.matches,
  }));
  const presenter: Presenter = {
    show: (view) => scene.show(view),
    async play(cue, view) {
      audio.play(cue, view);
      await scene.play(cue, view);
      announce(element('commentary'), commentOn(words, cue, view));
    },
  };
  const game = new Game({
    adapter,
    session,
    presenter,
    adviser: workerAdviser(),
    onChange: ({ table }) => (table === look.table ? showControls() : restyle({ table })),
    onShutOut: (refusal: ErrorReply) => stop(faultFor(refusal)),
    onFailure: stop,
  });

  function onSettings(change: Partial<Settings>): void {
    update({ chosen: { ...status.chosen, ...change } });
    saveSettings(status.chosen);
    audio.apply(settings());
  }

  showControls = () => {
    if (status.stopped) return;
    renderApp(element('controls'), {
      ...status,
      mode: launch.mode,
      state: game.state,
      game,
      words,
      layout: look.layout,
      settings: settings(),
      onSettings,
      history: adapter.history?.bind(adapter),
      onAlarmRead: () => update({ alarm: null }),
    });
  };

  for (const comingBack of ['focus', 'visibilitychange']) {
    addEventListener(comingBack, () => {
      if (!document.hidden && !status.stopped) game.catchUp();
    });
  }
  scene.canvas.ariaHidden = 'true';
  element('table').prepend(scene.canvas);
  showControls();
  await scene.finishLoading();
}

function report(error: unknown, otherwise: FaultKind): void {
  if (!(error instanceof Fault)) console.error(error);
  showFault(error instanceof Fault ? error.kind : otherwise, error instanceof Error ? error.message : '');
}

start().catch((error: unknown) => report(error, 'load'));
