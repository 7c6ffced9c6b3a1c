// Measures every state on every title, in frames that are out of sight.
import { rulesOfTitle, TITLE_NAMES, type Title } from '../../../config/titles.ts';
import { fullRules } from '../../../engine/rules.ts';
import { splitPlural } from '../../../l10n/units.ts';
import type { Texts } from '../../../locale/texts.ts';
import type { FitReport, RenderRequest } from '../frame-api.ts';
import { PREVIEW_STATES } from '../states/catalogue.ts';

/** One state on one title. */
export interface Place {
  readonly state: string;
  readonly title: Title;
}

export type Measurement = Place & FitReport;

export type Render = (request: RenderRequest) => Promise<FitReport>;

const PROGRESS_MS = 1000;
/** The frames share the workbench's thread, so this is how long a keystroke may wait. */
const SLICE_MS = 80;

/** Titles that agree in these place everything alike. */
function layoutOf(title: Title): string {
  const { boxes, sideBets } = fullRules(rulesOfTitle(title));
  return JSON.stringify([boxes, Object.keys(sideBets)]);
}

/** Each state on the chosen title, and on every other title where it can differ. */
function placesToMeasure(chosen: Title): Place[] {
  const titles = [...new Set([chosen, ...TITLE_NAMES])];
  const layouts = titles.map(layoutOf);
  const titlesFor = {
    'each title': titles,
    'each layout': titles.filter((title, index) => layouts.indexOf(layoutOf(title)) === index),
  };
  return PREVIEW_STATES.flatMap(({ id, alsoOn }) =>
    (alsoOn ? titlesFor[alsoOn] : [chosen]).map((title) => ({ state: id, title })),
  );
}

/** Remembers its measurements, so that after an edit it repeats only those that used the text. */
export class FitCheck {
  readonly #known = new Map<string, { readonly measurement: Measurement; readonly texts: Texts }>();
  #conditions = '';

  async run(
    render: Render,
    request: Omit<RenderRequest, 'stateId' | 'paint'>,
    isCurrent: () => boolean,
    onProgress: (measurements: readonly Measurement[]) => void,
  ): Promise<readonly Measurement[]> {
    const { translation, currency, width, height } = request;
    const { language, texts } = translation;
    const conditions = `${language} ${currency.code} ${width} ${height}`;
    const places = placesToMeasure(request.title);
    const nameOf = ({ state, title }: Place): string => `${state} ${title}`;
    const soFar = (): Measurement[] =>
      places.flatMap((place) => this.#known.get(nameOf(place))?.measurement ?? []);
    if (conditions !== this.#conditions) {
      this.#known.clear();
      this.#conditions = conditions;
      onProgress([]);
    }
    let [reportedAt, restedAt] = [performance.now(), performance.now()];
    for (const place of places) {
      const known = this.#known.get(nameOf(place));
      if (known?.measurement.used.every((key) => known.texts[key] === texts[key])) continue;
      if (performance.now() - restedAt > SLICE_MS) restedAt = await nextTask();
      if (!isCurrent()) break;
      const report = await render({ ...request, title: place.title, stateId: place.state, paint: false });
      if (!isCurrent()) break;
      this.#known.set(nameOf(place), { measurement: { ...place, ...report }, texts });
      if (performance.now() - reportedAt < PROGRESS_MS) continue;
      reportedAt = performance.now();
      onProgress(soFar());
    }
    return soFar();
  }
}

/** Resolves to the time. A timer would be slowed in a tab that is out of sight. */
function nextTask(): Promise<number> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    port2.postMessage(null);
  });
}

/** Only one form of a plural is on show in a state, and it stands for the others. */
export function stemOf(key: string): string {
  return splitPlural(key)?.stem ?? key;
}

/** Where each key is met, by its stem. The places that show it come before those that only speak it. */
export function placesByKey(measurements: readonly Measurement[]): Map<string, Measurement[]> {
  const places = new Map<string, Measurement[]>();
  for (const way of ['shown', 'spoken'] as const)
    for (const measurement of measurements)
      for (const key of measurement[way].map(stemOf)) {
        if (!places.get(key)?.push(measurement)) places.set(key, [measurement]);
      }
  return places;
}
