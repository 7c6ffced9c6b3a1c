// What the game's frame and the lobby's share: they show a state, and trace each text on it to its key.
import { act } from 'preact/test-utils';
import { loadTranslator } from '../../../client/i18n/languages.ts';
import type { Translator } from '../../../client/i18n/translator.ts';
import { bottomOf, rightOf } from '../../../client/layout/geometry.ts';
import {
  FRAME_READY,
  type FitReport,
  type Frame,
  type PlacedText,
  type RenderRequest,
} from '../frame-api.ts';
import { examplesFor, type Examples, type StateSetup } from '../states/builders.ts';
import { PREVIEW_STATES } from '../states/catalogue.ts';
import type { Fit } from './check-fit.ts';
import { KeyTracker } from './key-tracker.ts';
import { boundsOf, forgetMeasurements, rectOf } from './measure-text.ts';
import './frame.css';

export interface Showing extends RenderRequest {
  readonly setup: StateSetup;
  readonly examples: Examples;
  readonly translator: Translator;
}

type Show = (showing: Showing) => Promise<Fit>;

/** What scrolls in any state. */
const SCROLLERS = 'dialog .body, #transcript';

/** More than any page takes to show an answer that is ready at once. */
const PROMISE_STEPS = 40;

/** Hands the workbench a frame that shows each state with `show`. */
export function openFrame(show: Show): void {
  holdStill();
  frameElement?.dispatchEvent(new CustomEvent(FRAME_READY, { detail: new StateFrame(show) }));
}

class StateFrame implements Frame {
  readonly #show: Show;
  /** No language changes a set-up, and some take the analyser a while. */
  readonly #setups = new Map<string, Pick<Showing, 'setup' | 'examples'>>();
  #last: { readonly request: RenderRequest; readonly tracker: KeyTracker } | undefined;
  #fit: Fit = { texts: [], issues: [] };
  #queue: Promise<unknown> = Promise.resolve();

  constructor(show: Show) {
    this.#show = show;
  }

  render(request: RenderRequest): Promise<FitReport> {
    const report = this.#queue.then(() => this.#render(request));
    this.#queue = report.catch(() => undefined);
    return report;
  }

  async #render(request: RenderRequest): Promise<FitReport> {
    const { setup, examples } = this.#setUp(request);
    const before = this.#last?.request;
    let tracker = this.#last?.tracker;
    if (!tracker || before?.translation !== request.translation || before.currency !== request.currency) {
      tracker = new KeyTracker(await loadTranslator(examples.table(), request.translation));
      forgetMeasurements();
    }
    this.#last = { request, tracker };
    tracker.clear();
    const scrolled = request.paint && before?.stateId === request.stateId ? scroller().scrollTop : 0;
    this.#fit = { texts: [], issues: [] };
    const fit = await this.#show({ ...request, setup, examples, translator: tracker.translator });
    this.#fit = fit;
    if (request.paint) scroller().scrollTop = scrolled;

    const keysIn = (texts: readonly string[]): string[] => [
      ...new Set([...new Set(texts)].flatMap((text) => tracker.keysOf(text))),
    ];
    const onScreen = keysIn(fit.texts.map(({ text }) => text));
    const shown = setup.spoken ? [] : onScreen;
    return {
      issues: fit.issues.map(({ measured: { text, isChipFace = false }, ...issue }) => ({
        ...issue,
        text,
        isChipFace,
        key: tracker.keysOf(text)[0],
      })),
      shown,
      spoken: setup.spoken ? onScreen : keysIn(spokenTexts()).filter((key) => !shown.includes(key)),
      used: tracker.used,
    };
  }

  #setUp({ stateId, title, currency }: RenderRequest): Pick<Showing, 'setup' | 'examples'> {
    const name = `${stateId} ${title} ${currency.code}`;
    const known = this.#setups.get(name);
    if (known) return known;
    const examples = examplesFor({ title, currency });
    const setup = PREVIEW_STATES.find(({ id }) => id === stateId)?.setUp(examples);
    if (!setup) throw new Error(`There is no state "${stateId}".`);
    this.#setups.set(name, { setup, examples });
    return { setup, examples };
  }

  locate(): PlacedText[] {
    const { texts, issues } = this.#fit;
    return texts.flatMap((measured) => {
      const { node, text } = measured;
      const range = document.createRange();
      if (node) range.selectNodeContents(node);
      const inView =
        (node?.parentElement?.closest(SCROLLERS) ?? null)?.getBoundingClientRect() ??
        rectOf(0, 0, innerWidth, innerHeight);
      const rects = (node ? Array.from(range.getClientRects()) : measured.rects)
        .map((rect) =>
          rectOf(
            Math.max(rect.x, inView.x),
            Math.max(rect.y, inView.y),
            Math.min(rightOf(rect), rightOf(inView)),
            Math.min(bottomOf(rect), bottomOf(inView)),
          ),
        )
        .filter(({ width, height }) => width > 0 && height > 0);
      if (rects.length === 0) return [];
      // Of a text's issues, the first is the worst.
      const issue = issues.find((found) => found.measured === measured)?.kind;
      return { keys: this.#last?.tracker.keysOf(text) ?? [], issue, bounds: boundsOf(rects), rects };
    });
  }

  reveal(key: string): void {
    const places = this.#fit.texts
      .filter(({ text }) => this.#last?.tracker.keysOf(text).includes(key))
      .flatMap(({ node }) => node?.parentElement?.getBoundingClientRect() ?? []);
    const box = document.querySelector(SCROLLERS)?.getBoundingClientRect();
    const isInView = ({ top, bottom }: DOMRect): boolean =>
      top >= (box?.top ?? 0) && bottom <= (box?.bottom ?? innerHeight);
    // `scrollIntoView` would scroll the workbench too.
    if (places[0] && !places.some(isInView)) scroller().scrollBy(0, places[0].top - innerHeight / 3);
  }
}

function scroller(): Element {
  return document.querySelector(SCROLLERS) ?? document.documentElement;
}

function spokenTexts(): string[] {
  const root = document.querySelector('dialog[open]') ?? document.body;
  return Array.from(
    root.querySelectorAll('[aria-label], .unseen, a, h1, h2'),
    (element) => element.getAttribute('aria-label') ?? element.textContent,
  );
}

/** Makes a change, presses each control, and draws what their promises bring. */
export async function renderAndPress(change: () => void, presses: readonly string[] = []): Promise<void> {
  await flushEffects(change);
  for (const selector of presses) {
    const target = document.querySelector(selector);
    if (!(target instanceof HTMLElement)) throw new Error(`There is no ${selector} to press.`);
    await flushEffects(() =>
      target instanceof HTMLSelectElement ? void target.dispatchEvent(new Event('change')) : target.click(),
    );
  }
}

/** A turn of the event loop would do as well, but the browser would spend it on drawing. */
async function flushEffects(change: () => void): Promise<void> {
  await act(change);
  for (let round = 0; round < 2; round++)
    await act(async () => {
      for (let step = 0; step < PROMISE_STEPS; step++) await Promise.resolve();
    });
}

/** The page in the frame takes no input, leaves the focus with the translator, and stores nothing. */
function holdStill(): void {
  for (const type of ['click', 'mousedown', 'keydown', 'cancel']) {
    const ignore = (event: Event): void => {
      if (!event.isTrusted || (event instanceof KeyboardEvent && event.key === 'Tab')) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener(type, ignore, { capture: true });
  }
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called on its dialog below.
  const { showModal } = HTMLDialogElement.prototype;
  HTMLDialogElement.prototype.showModal = function (this: HTMLDialogElement): void {
    this.inert = true;
    showModal.call(this);
    this.inert = false;
  };
  HTMLElement.prototype.focus = () => undefined;
  Storage.prototype.getItem = () => null;
  Storage.prototype.setItem = () => undefined;
}
