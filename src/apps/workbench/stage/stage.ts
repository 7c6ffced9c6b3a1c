import { act } from 'preact/test-utils';
import { paletteFor } from '../../../client/scene/palette.ts';
import type { TableView } from '../../../client/game/presenter.ts';
import { tableViewOf, type GameState } from '../../../client/game/state.ts';
import { stripPartsFor } from '../../../client/layout/controls.ts';
import { layoutFor } from '../../../client/layout/layout.ts';
import { element, showFatalError, translateLoadingScreen } from '../../../client/boot/loading-screen.ts';
import { loadTranslator } from '../../../client/i18n/languages.ts';
import type { SceneContext } from '../../../client/scene/context.ts';
import { createRenderer } from '../../../client/scene/renderer.ts';
import { Scene } from '../../../client/scene/scene.ts';
import { removeApp, renderApp, type AppProps } from '../../../client/ui/app.tsx';
import { inspect } from '../inspect/inspect.ts';
import type { Report, Shot } from '../shot.ts';
import { SITUATIONS } from '../situations/index.ts';
import type { Arrangement } from '../situations/situation.ts';
import { outline } from './outlines.ts';
import { propsFor } from './props.ts';
import { Transcript } from './transcript.ts';

/** Sooner than a notice goes away by itself. */
const RENEW_NOTICE_MS = 2000;

/** Shows any state with the game's own scene and controls, and measures its text. */
export class Stage {
  #wording: { readonly of: string; readonly transcript: Transcript } | undefined;
  #scene: Scene | undefined;
  #paintedFor = '';
  #noticeTimer: ReturnType<typeof setInterval> | undefined;

  async take(shot: Shot): Promise<Report> {
    const arrangement = SITUATIONS.find(({ id }) => id === shot.situation)?.arrange();
    if (!arrangement) throw new Error(`There is no state "${shot.situation}".`);
    const { table } = arrangement.state;
    const of = JSON.stringify([shot.language, shot.texts]);
    if (this.#wording?.of !== of)
      this.#wording = { of, transcript: new Transcript(await loadTranslator(table, shot)) };
    const { transcript } = this.#wording;
    transcript.clear();
    const look: SceneContext = {
      table,
      words: transcript.words,
      layout: layoutFor(shot.width, shot.height, stripPartsFor(table.jurisdiction)),
      pixelRatio: devicePixelRatio,
      palette: paletteFor(table.brand),
    };
    const view = viewOf(arrangement.state);
    if (shot.show !== 'unseen' && !arrangement.cover)
      await this.#paint(look, view, JSON.stringify([of, look.layout, table]));
    await this.#arrange(arrangement, look);

    const { inks, troubles } = inspect(look, view);
    outline(shot.show === 'outlined' ? troubles : []);
    return {
      flags: troubles.map(({ ink: { text }, ...flag }) => ({
        ...flag,
        text,
        key: transcript.keysOf(text)[0],
      })),
      keys: [...new Set(inks.flatMap(({ text }) => transcript.keysOf(text)))],
    };
  }

  async #paint(look: SceneContext, view: TableView, paintedFor: string): Promise<void> {
    if (!this.#scene) {
      this.#scene = new Scene(await createRenderer(), look, () => ({
        pace: 1,
        reduced: true,
        fullDuration: false,
      }));
      this.#scene.canvas.ariaHidden = 'true';
      element('table').prepend(this.#scene.canvas);
      await this.#scene.finishLoading();
    } else if (paintedFor !== this.#paintedFor) this.#scene.restyle(look);
    this.#paintedFor = paintedFor;
    this.#scene.show(view);
  }

  async #arrange(arrangement: Arrangement, look: SceneContext): Promise<void> {
    const { cover, presses = [] } = arrangement;
    const { language, t } = look.words;
    clearInterval(this.#noticeTimer);
    removeApp(element('controls'));
    document.querySelectorAll('[data-flag]').forEach((old) => old.removeAttribute('data-flag'));
    translateLoadingScreen(language, (key) => t(`cover.${key}`));
    if (cover === 'loading') document.documentElement.dataset.phase = 'loading';
    else if (cover) showFatalError(cover, '');
    if (cover) return;

    // The controls fit their words as they are drawn, which they cannot do behind the cover.
    document.documentElement.dataset.phase = 'busy';
    const props = propsFor(arrangement, look);
    await settled(() => renderApp(element('controls'), props));
    for (const selector of presses) await settled(() => press(selector));
    if (props.state.notice) this.#noticeTimer = setInterval(() => renewNotice(props), RENEW_NOTICE_MS);
  }
}

function viewOf(state: GameState): TableView {
  return state.playback ? { slip: [], rail: null, round: state.playback.round } : tableViewOf(state);
}

function renewNotice({ state, ...props }: AppProps): void {
  renderApp(element('controls'), {
    ...props,
    state: { ...state, notice: state.notice && { ...state.notice } },
  });
}

function press(selector: string): void {
  const target = document.querySelector(selector);
  if (!(target instanceof HTMLElement)) throw new Error(`There is no ${selector} to press.`);
  if (target instanceof HTMLSelectElement) target.dispatchEvent(new Event('change'));
  else target.click();
}

/** Runs the effects of a change at once, and then draws what their promises bring. */
async function settled(change: () => void): Promise<void> {
  await act(change);
  await new Promise((resolve) => {
    // A timer would be slowed in a tab that is out of sight.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
