import type { TFunction } from 'i18next';
import { act } from 'preact/test-utils';
import * as v from 'valibot';
import { element, showFatalError, translateLoadingScreen } from '../../../client/boot/loading-screen.ts';
import type { TableView } from '../../../client/game/presenter.ts';
import { SettingsSchema } from '../../../client/game/settings.ts';
import { tableViewOf, type GameState } from '../../../client/game/state.ts';
import { loadTranslator } from '../../../client/i18n/languages.ts';
import type { Translator } from '../../../client/i18n/translator.ts';
import { stripPartsFor } from '../../../client/layout/controls.ts';
import { layoutFor } from '../../../client/layout/layout.ts';
import type { SceneContext } from '../../../client/scene/context.ts';
import { paletteFor } from '../../../client/scene/palette.ts';
import { createRenderer } from '../../../client/scene/renderer.ts';
import { Scene } from '../../../client/scene/scene.ts';
import { removeApp, renderApp, type AppProps } from '../../../client/ui/app.tsx';
import { loadDialogContents, loadReview } from '../../../client/ui/dialogs.tsx';
import type { FitReport, RenderRequest } from '../frame-messages.ts';
import { stateOf, type StateSetup } from '../states/builders.ts';
import { PREVIEW_STATES } from '../states/catalogue.ts';
import { coachAfter } from '../states/coach.ts';
import { checkTextFit, outlineIssues } from './check-fit.ts';

/** Sooner than a notice goes away by itself. */
const RENEW_NOTICE_MS = 2000;

/** Shows any state with the game's own scene and controls, and measures its text. */
export class StateRenderer {
  #language: { readonly json: string; readonly keyTracker: KeyTracker } | undefined;
  #scene: Scene | undefined;
  #paintedKey = '';
  #noticeTimer: ReturnType<typeof setInterval> | undefined;

  async render(request: RenderRequest): Promise<FitReport> {
    const setup = PREVIEW_STATES.find(({ id }) => id === request.stateId)?.setUp();
    if (!setup) throw new Error(`There is no state "${request.stateId}".`);
    const state = stateOf(setup);
    const { table } = state;
    const json = JSON.stringify([request.language, request.texts]);
    if (this.#language?.json !== json)
      this.#language = { json, keyTracker: new KeyTracker(await loadTranslator(table, request)) };
    const { keyTracker } = this.#language;
    keyTracker.clear();
    const context: SceneContext = {
      table,
      translator: keyTracker.translator,
      layout: layoutFor(request.width, request.height, stripPartsFor(table.jurisdiction), table.rules),
      pixelRatio: devicePixelRatio,
      palette: paletteFor(table.brand, undefined, table.game),
    };
    const view = tableViewOf(state);
    if (request.show !== 'hidden' && !setup.loadingScreen)
      await this.#paint(context, view, JSON.stringify([json, context.layout, table]));
    await this.#renderControls(setup, propsFor(state, setup, context));

    const { texts, issues } = checkTextFit(context, view);
    outlineIssues(request.show === 'outlined' ? issues : []);
    return {
      issues: issues.map(({ measured: { text }, ...issue }) => ({
        ...issue,
        text,
        key: keyTracker.keysOf(text)[0],
      })),
      keys: [...new Set(texts.flatMap(({ text }) => keyTracker.keysOf(text)))],
    };
  }

  async #paint(context: SceneContext, view: TableView, paintedKey: string): Promise<void> {
    if (!this.#scene) {
      const still = { pace: 1, reduced: true, fullDuration: false };
      this.#scene = new Scene(await createRenderer(), context, () => still);
      this.#scene.canvas.ariaHidden = 'true';
      element('table').prepend(this.#scene.canvas);
      await this.#scene.finishLoading();
    } else if (paintedKey !== this.#paintedKey) this.#scene.restyle(context);
    this.#paintedKey = paintedKey;
    this.#scene.show(view);
  }

  async #renderControls({ loadingScreen, presses = [] }: StateSetup, props: AppProps): Promise<void> {
    const { state, translator } = props;
    clearInterval(this.#noticeTimer);
    removeApp(element('controls'));
    document.querySelectorAll('[data-flag]').forEach((old) => old.removeAttribute('data-flag'));
    translateLoadingScreen(translator.language, (key) => translator.t(`cover.${key}`));
    if (loadingScreen === 'loading') document.documentElement.dataset.phase = 'loading';
    else if (loadingScreen) showFatalError(loadingScreen, '');
    if (loadingScreen) return;
    await Promise.all([loadDialogContents(), loadReview()]);

    // The controls fit their text as they are drawn, which they cannot do behind the loading screen.
    document.documentElement.dataset.phase = 'busy';
    await flushEffects(() => renderApp(element('controls'), props));
    for (const selector of presses) await flushEffects(() => press(selector));
    const renewed = (): GameState => ({ ...state, notice: state.notice && { ...state.notice } });
    const renew = (): void => renderApp(element('controls'), { ...props, state: renewed() });
    if (state.notice) this.#noticeTimer = setInterval(renew, RENEW_NOTICE_MS);
  }
}

function press(selector: string): void {
  const target = document.querySelector(selector);
  if (!(target instanceof HTMLElement)) throw new Error(`There is no ${selector} to press.`);
  if (target instanceof HTMLSelectElement) target.dispatchEvent(new Event('change'));
  else target.click();
}

/** Runs the effects of a change at once, and then draws what their promises bring. */
async function flushEffects(change: () => void): Promise<void> {
  await act(change);
  await new Promise((resolve) => {
    // A timer would be slowed in a tab that is out of sight.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

const noop = (): void => undefined;

/** The controls of a game that stands still. */
function propsFor(state: GameState, { props }: StateSetup, context: SceneContext): AppProps {
  return {
    mode: 'fun',
    state,
    game: {
      press: noop,
      lockControls: noop,
      placeChip: noop,
      toggleEnlarged: noop,
      pickChip: noop,
      scrollChips: noop,
      askForHint: noop,
      playBack: noop,
      endPlayback: noop,
      acknowledgeRealityCheck: noop,
    },
    ...context,
    reconnecting: false,
    alarm: null,
    onAlarmRead: noop,
    onLeft: noop,
    history: undefined,
    coach: coachAfter([], state),
    // Both exit links, which leaves the bar the least room.
    exitLinks: {
      available: ['cashier', 'exit'],
      canSave: true,
      follow: noop,
      onLink: (event) => event.preventDefault(),
    },
    settings: v.parse(SettingsSchema, {}),
    onSettings: noop,
    languages: [context.translator.language],
    onLanguage: noop,
    onChooseLanguage: () => Promise.resolve(false),
    ...props,
  };
}

interface TrackedText {
  readonly key: string;
  /** In capitals, as the felt would have it. */
  readonly text: string;
  /** What was set into it, as a box's name is. */
  readonly parts: readonly string[];
}

/** Wraps a translator and notes each text that it gives, so that a text on the screen can be traced to its key. */
class KeyTracker {
  readonly translator: Translator;
  #texts: TrackedText[] = [];

  constructor(translator: Translator) {
    const translate = translator.t as unknown as (key: string, values?: object) => string;
    const t = (key: string, values?: object): string => {
      const text = translate(key, values);
      const parts = Object.values(values ?? {}).map(String);
      this.#texts.push({ key, text: text.toLocaleUpperCase(translator.language), parts });
      return text;
    };
    this.translator = { ...translator, t: t as unknown as TFunction };
  }

  clear(): void {
    this.#texts = [];
  }

  /** Every key that gave this text, or a part of it. Its own come first. */
  keysOf(text: string): string[] {
    const capitals = text.toLocaleUpperCase(this.translator.language);
    const own = this.#texts.filter((tracked) => tracked.text === capitals);
    const parts = own.flatMap(({ parts }) => parts.filter((part) => part.length < text.length));
    return [...own.map(({ key }) => key), ...[...new Set(parts)].flatMap((part) => this.keysOf(part))];
  }
}
