// Makes this page the game's, and shows any state with the game's own scene and controls.
import * as v from 'valibot';
import gamePage from '../../../../index.html?raw';
import { element, showFatalError, translateLoadingScreen } from '../../../client/boot/loading-screen.ts';
import { mainGameReturn } from '../../../client/game/analyser.ts';
import type { TableView } from '../../../client/game/presenter.ts';
import { SettingsSchema } from '../../../client/game/settings.ts';
import { phaseOf, shownTableOf, tableViewOf, type GameState } from '../../../client/game/state.ts';
import { stripPartsFor } from '../../../client/layout/controls.ts';
import { layoutFor, type Layout } from '../../../client/layout/layout.ts';
import type { SceneContext } from '../../../client/scene/context.ts';
import { paletteFor } from '../../../client/scene/palette.ts';
import { createRenderer } from '../../../client/scene/renderer.ts';
import { Scene } from '../../../client/scene/scene.ts';
import { removeApp, renderApp, type AppProps } from '../../../client/ui/app.tsx';
import { loadDialogContents, loadReview } from '../../../client/ui/dialogs.tsx';
import type { Table } from '../../../config/table.ts';
import { DEFAULT_RULES } from '../../../engine/rules.ts';
import { stateOf, type StateSetup } from '../states/builders.ts';
import { coachAfter } from '../states/coach.ts';
import { checkPageFit, checkRulesFit, checkTableFit, type Fit } from './check-fit.ts';
import { openFrame, renderAndPress, type Showing } from './frame.ts';
import { measureDomText, remembered } from './measure-text.ts';

/** Sooner than a notice goes away by itself. */
const RENEW_NOTICE_MS = 2000;

/** Stands in for the analyser's worker, which would take seconds over a return that is only for show. */
class IdleWorker extends EventTarget {
  static fails = false;

  postMessage(): void {
    if (IdleWorker.fails) this.dispatchEvent(new ErrorEvent('error'));
  }

  terminate(): void {
    // It never started.
  }
}

class GameScreen {
  #scene: Scene | undefined;
  #last: Pick<Showing, 'stateId' | 'translator'> | undefined;
  #painted: readonly unknown[] = [];
  #noticeTimer: ReturnType<typeof setInterval> | undefined;

  async show({ setup, examples, translator, width, height, paint, stateId }: Showing): Promise<Fit> {
    clearInterval(this.#noticeTimer);
    const { loadingScreen, spoken } = setup;
    // Controls that stay need far less laying out than new ones, as the rules do from title to title.
    const keepsDialog = stateId === this.#last?.stateId && document.querySelector('dialog.rules') !== null;
    if (loadingScreen || spoken || (!keepsDialog && document.querySelector('dialog')))
      removeApp(element('controls'));
    document.getElementById('transcript')?.remove();
    if (loadingScreen || translator !== this.#last?.translator)
      translateLoadingScreen(translator.language, (key) => translator.t(`cover.${key}`));
    this.#last = { stateId, translator };
    if (loadingScreen === 'loading' || spoken) document.documentElement.dataset.phase = 'loading';
    else if (loadingScreen) showFatalError(loadingScreen, '');
    if (loadingScreen) return checkPageFit(element('cover'));
    if (spoken) return { texts: measureDomText(showTranscript(spoken(translator))), issues: [] };

    const state = stateOf(setup, examples);
    const table = shownTableOf(state);
    const context: SceneContext = {
      table,
      translator,
      layout: layoutOf(width, height, table),
      pixelRatio: devicePixelRatio,
      // Colours take no room, and changing them restyles every control.
      palette: paletteFor(table.brand, undefined, paint ? table.game : undefined),
    };
    const view = tableViewOf(state);
    if (paint) await this.#paint(context, view);
    await this.#renderControls(
      keepsDialog ? { ...setup, presses: [] } : setup,
      propsFor(state, setup, context),
    );
    const dialog = document.querySelector('dialog[open]');
    if (!dialog) return checkTableFit(context, view);
    return !paint && dialog.matches('.rules') ? checkRulesFit(dialog) : checkPageFit(dialog);
  }

  async #paint(context: SceneContext, view: TableView): Promise<void> {
    const painted = [context.translator, JSON.stringify([context.layout, context.table])];
    if (!this.#scene) {
      const still = { pace: 1, reduced: true, fullDuration: false };
      this.#scene = new Scene(await createRenderer(), context, () => still);
      this.#scene.canvas.ariaHidden = 'true';
      element('table').prepend(this.#scene.canvas);
      await this.#scene.finishLoading();
    } else if (painted.some((part, index) => part !== this.#painted[index])) this.#scene.restyle(context);
    this.#painted = painted;
    this.#scene.show(view);
  }

  async #renderControls({ presses, analyserFails = false }: StateSetup, props: AppProps): Promise<void> {
    const { state } = props;
    await deferredModules;
    IdleWorker.fails = analyserFails;
    // The controls fit their text as they are drawn, which they cannot do behind the loading screen.
    document.documentElement.dataset.phase = phaseOf(state);
    await renderAndPress(() => renderApp(element('controls'), props), presses);
    const renewed = (): GameState => ({ ...state, notice: state.notice && { ...state.notice } });
    const renew = (): void => renderApp(element('controls'), { ...props, state: renewed() });
    if (state.notice) this.#noticeTimer = setInterval(renew, RENEW_NOTICE_MS);
  }
}

/** The controls fit all their text again whenever the layout is a new object. */
function layoutOf(width: number, height: number, { jurisdiction, rules }: Table): Layout {
  const inputs = [width, height, stripPartsFor(jurisdiction), rules] as const;
  return remembered(`layout ${JSON.stringify(inputs)}`, () => layoutFor(...inputs));
}

function showTranscript(lines: readonly string[]): Element {
  const list = Object.assign(document.createElement('ol'), { id: 'transcript', tabIndex: 0 });
  list.append(...lines.map((textContent) => Object.assign(document.createElement('li'), { textContent })));
  return document.body.appendChild(list);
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
      session: {
        acknowledgeRealityCheck: noop,
        chooseCheckInterval: noop,
        setLimits: () => Promise.resolve('unavailable'),
      },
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

const part = (tag: string): string => new RegExp(`<${tag}>(.*)</${tag}>`, 's').exec(gamePage)?.[1] ?? '';
// The server's content security policy would refuse a style element.
const styles = new CSSStyleSheet();
styles.replaceSync(part('style'));
document.adoptedStyleSheets = [styles];
document.body.innerHTML = `<main>${part('main')}</main>`;
document.documentElement.dataset.phase = 'loading';
Object.assign(window, { Worker: IdleWorker });

// A state is measured at once, so nothing that the game fetches later may still be on its way.
IdleWorker.fails = true;
const deferredModules = Promise.all([
  loadDialogContents(),
  loadReview(),
  mainGameReturn({ ...DEFAULT_RULES, decks: 3 }).catch(noop),
]);

const screen = new GameScreen();
openFrame((showing) => screen.show(showing));
