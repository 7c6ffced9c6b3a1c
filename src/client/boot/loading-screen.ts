import { directionOf, type Direction } from '../../locale/language.ts';
import { CHANNEL, type Signal } from '../../protocol/host.ts';
import { FATAL_ERROR_KINDS, type FatalErrorKind } from './fatal-error.ts';

// The loading screen is plain HTML in index.html, so that it can report a game that never arrives.

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

export type LoadingScreenKey = FatalErrorKind | 'title' | 'loading' | 'retry';

/** The details of other errors may quote a server's answer, which is not for whoever frames the game. */
const PUBLIC_ERRORS: readonly FatalErrorKind[] = ['load', 'config', 'address', 'origin'];

export function translateLoadingScreen(
  language: string,
  textOf: (key: LoadingScreenKey) => string,
  dir: Direction = directionOf(language),
): void {
  Object.assign(document.documentElement, { lang: language, dir });
  document.title = textOf('title');
  for (const id of ['title', 'loading', 'retry'] as const) element(id).textContent = textOf(id);
  const message = element('fault-message');
  for (const kind of FATAL_ERROR_KINDS) message.dataset[kind] = textOf(kind);
  // An added language can arrive after the error that it is to tell of.
  message.textContent = message.dataset[message.dataset.shown ?? ''] ?? '';
}

export function showProgress(fraction: number): void {
  const bar = element('progress') as HTMLProgressElement;
  bar.value = Math.max(bar.value, fraction);
}

export function showFatalError(kind: FatalErrorKind, details: string): void {
  const { dataset } = document.documentElement;
  const first = dataset.phase !== 'error';
  dataset.phase = 'error';

  const message = element('fault-message');
  message.dataset.shown = kind;
  message.textContent = message.dataset[kind] ?? '';
  element('fault-details').textContent = details;
  if (first)
    signalParent({
      type: 'failed',
      code: kind,
      message: (PUBLIC_ERRORS.includes(kind) && details) || message.textContent,
    });
}

/** Any page that frames the game can read this, so it must hold nothing private. */
export function signalParent(message: Signal): void {
  if (parent !== window) parent.postMessage({ ...CHANNEL, ...message }, '*');
}
