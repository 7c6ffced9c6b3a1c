import type { Theme } from '../../config/brand.ts';
import { TableAudio } from '../audio/audio.ts';
import { translatePage } from '../boot/load.ts';
import { element, showFatalError } from '../boot/loading-screen.ts';
import type { Presenter, Step, TableView } from '../game/presenter.ts';
import { PACE } from '../game/settings.ts';
import { shownTableOf } from '../game/state.ts';
import type { Store } from '../game/store.ts';
import { stripPartsFor } from '../layout/controls.ts';
import { layoutFor } from '../layout/layout.ts';
import { activeSettings, type PageState } from '../page.ts';
import type { SceneContext } from '../scene/context.ts';
import { paletteFor } from '../scene/palette.ts';
import { Scene } from '../scene/scene.ts';
import { removeApp, renderApp, type AppProps } from './app.tsx';
import { describeEvent, prepareAnnouncement } from './screen-reader.ts';

/** What the controls need beside the state. */
type Wiring = Pick<
  AppProps,
  | 'mode'
  | 'game'
  | 'coach'
  | 'history'
  | 'exitLinks'
  | 'languages'
  | 'onSettings'
  | 'onLanguage'
  | 'onChooseLanguage'
>;

/** All that the player sees and hears, kept in step with the store: the canvas, the controls and the sound. */
export class Screen implements Presenter {
  readonly #store: Store<PageState>;
  readonly #theme: Theme | undefined;
  readonly #scene: Scene;
  readonly #audio: TableAudio;
  #context: SceneContext;

  constructor(store: Store<PageState>, renderer: ConstructorParameters<typeof Scene>[0], theme?: Theme) {
    const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
    this.#store = store;
    this.#theme = theme;
    this.#context = contextOf(store.state, theme);
    this.#audio = new TableAudio(activeSettings(store.state));
    this.#scene = new Scene(renderer, this.#context, () => ({
      pace: PACE[activeSettings(store.state).speed],
      reduced: reducedMotion.matches,
      fullDuration: store.state.table.jurisdiction.fixedSpeed,
    }));
  }

  show(view: TableView): void {
    this.#scene.show(view);
  }

  play(steps: readonly Step[]): Promise<void> {
    void this.#scene.loadAnimations();
    return this.#scene.play(
      steps.map((step) => this.#withCommentary(step)),
      (cues) => this.#audio.schedule(cues),
    );
  }

  /** Puts the table in place of the loading screen. `wiring` is asked anew for each state. */
  mount(wiring: (state: PageState) => Wiring): void {
    this.#scene.canvas.ariaHidden = 'true';
    element('table').prepend(this.#scene.canvas);
    this.#store.subscribe((state, previous) => {
      this.#applyChanges(state, previous);
      if (!state.fatalError) this.#renderControls(wiring(state));
    });
    this.#renderControls(wiring(this.#store.state));
  }

  /** Fetches and paints what can wait until the table is playable. */
  finishLoading(): Promise<void> {
    void this.#scene.loadAnimations();
    return this.#scene.finishLoading();
  }

  /** The words are found now, and spoken only once the table has shown the step. */
  #withCommentary({ event, view, onShown }: Step): Step {
    // Another table may be on show by then.
    const { translator, table } = this.#context;
    const prepare = (): (() => void) =>
      prepareAnnouncement(
        element('commentary'),
        describeEvent(this.#context.translator, table.rules, event, view),
      );
    const announce = prepare();
    return {
      event,
      view,
      onShown: () => {
        if (translator === this.#context.translator) announce();
        else prepare()();
        onShown?.();
      },
    };
  }

  #applyChanges(state: PageState, previous: PageState): void {
    const changed = (...fields: (keyof PageState)[]): boolean =>
      fields.some((field) => state[field] !== previous[field]);
    const { translator, fatalError } = state;
    if (changed('translator', 'table')) translatePage(translator, state.table);
    const rearranged =
      shownTableOf(state) !== shownTableOf(previous) ||
      state.settings.leftHanded !== previous.settings.leftHanded;
    if (changed('translator', 'viewport', 'logo') || rearranged) {
      this.#context = contextOf(state, this.#theme);
      this.#scene.restyle(this.#context);
    }
    if (changed('table', 'settings', 'mutedByHost')) this.#audio.apply(activeSettings(state));
    if (fatalError && changed('fatalError')) {
      this.#audio.stop();
      removeApp(element('controls'));
      showFatalError(fatalError.kind, fatalError.message);
    }
  }

  #renderControls(wiring: Wiring): void {
    const { state } = this.#store;
    renderApp(element('controls'), {
      ...wiring,
      state,
      translator: state.translator,
      layout: this.#context.layout,
      palette: this.#context.palette,
      settings: activeSettings(state),
      reconnecting: state.adapterStatus.connection === 'reconnecting' || state.stakeInDoubt,
      pendingReturn: state.adapterStatus.pendingReturn,
      unchecked: state.unchecked,
      onLeft: () => this.#audio.stop(),
      alarm: state.alarm,
      onAlarmRead: () => this.#store.update({ alarm: null }),
    });
  }
}

function contextOf(state: PageState, theme: Theme | undefined): SceneContext {
  const { translator, viewport, logo, settings } = state;
  const table = shownTableOf(state);
  return {
    table,
    translator,
    layout: layoutFor(
      viewport.width,
      viewport.height,
      stripPartsFor(table.jurisdiction),
      table.rules,
      settings.leftHanded,
    ),
    pixelRatio: viewport.pixelRatio,
    palette: paletteFor(table.brand, theme, table.game),
    logo,
  };
}
