import { funAdapter } from './adapters/fun.ts';
import { Audio } from './audio/audio.ts';
import type { Presenter } from './game/cues.ts';
import { Game } from './game/game.ts';
import { inForce, PACE, type Settings } from './game/settings.ts';
import { workerAdviser } from './hint/adviser.ts';
import { createWords } from './i18n/words.ts';
import { layoutFor } from './layout/layout.ts';
import { element, showFault, showProgress } from './page/cover.ts';
import { loadConfig, loadTranslation } from './page/downloads.ts';
import { Fault, type FaultKind } from './page/fault.ts';
import { loadFonts } from './page/fonts.ts';
import { readLaunch } from './page/launch.ts';
import { loadSettings, saveSettings } from './page/stored-settings.ts';
import { watchViewport, type Viewport } from './page/viewport.ts';
import { feltTitles } from './scene/art/print.ts';
import { createRenderer } from './scene/renderer.ts';
import { Scene, type Look } from './scene/scene.ts';
import { announce } from './ui/announcer.ts';
import { renderApp } from './ui/app.tsx';
import { commentOn } from './ui/commentary.ts';

async function start(): Promise<void> {
  const language = document.documentElement.lang;
  const launch = readLaunch(location.search);
  const [config, translation, renderer] = await Promise.all([
    loadConfig(),
    loadTranslation(language),
    createRenderer(),
  ]);
  const adapter = funAdapter(config, launch);
  const session = await adapter.open();
  if ('error' in session) throw new Fault('load', [session.error.message]);
  const { table } = session;
  const words = await createWords(language, translation, table.currency);
  await loadFonts(
    JSON.stringify(translation) + words.money(table.limits.max),
    Object.values(feltTitles(words)).join(),
  );
  showProgress(1);

  let chosen = loadSettings();
  const settings = (): Settings => inForce(chosen, table.settings);
  const audio = new Audio(settings());

  const lookFor = ({ width, height, pixelRatio }: Viewport): Look => ({
    table,
    words,
    layout: layoutFor(width, height),
    pixelRatio,
  });
  let look = lookFor(
    watchViewport(element('table'), (viewport) => {
      look = lookFor(viewport);
      scene.restyle(look);
      showControls();
    }),
  );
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
  let stopped = false;
  const game = new Game({
    adapter,
    session,
    presenter,
    adviser: workerAdviser(),
    onChange: showControls,
    onFailure(error) {
      stopped = true;
      report(error, 'crash');
    },
  });

  function onSettings(change: Partial<Settings>): void {
    chosen = { ...chosen, ...change };
    saveSettings(chosen);
    audio.apply(settings());
    showControls();
  }

  function showControls(): void {
    if (stopped) return;
    const preview = launch.mode === 'preview';
    const props = {
      state: game.state,
      game,
      words,
      layout: look.layout,
      preview,
      settings: settings(),
      onSettings,
    };
    renderApp(element('controls'), props);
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
