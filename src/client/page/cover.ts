import { signal } from '../host/signal.ts';
import { directionOf } from '../../locale/language.ts';
import { FAULT_KINDS, type FaultKind } from './fault.ts';

// The cover is plain HTML in index.html, so that it can report a game that never arrives.

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

export type CoverKey = FaultKind | 'title' | 'loading' | 'retry';

/** The details of other faults may quote a server's answer, which is not for whoever frames the game. */
const PUBLIC_FAULTS: readonly FaultKind[] = ['load', 'config', 'address', 'origin'];

export function wordCover(language: string, word: (key: CoverKey) => string): void {
  Object.assign(document.documentElement, { lang: language, dir: directionOf(language) });
  document.title = word('title');
  for (const id of ['title', 'loading', 'retry'] as const) element(id).textContent = word(id);
  const message = element('fault-message');
  for (const kind of FAULT_KINDS) message.dataset[kind] = word(kind);
  // An added language can arrive after the fault that it is to tell of.
  message.textContent = message.dataset[message.dataset.shown ?? ''] ?? '';
}

export function showProgress(fraction: number): void {
  const bar = element('progress') as HTMLProgressElement;
  bar.value = Math.max(bar.value, fraction);
}

export function showFault(kind: FaultKind, details: string): void {
  const { dataset } = document.documentElement;
  const first = dataset.phase !== 'error';
  dataset.phase = 'error';

  const message = element('fault-message');
  message.dataset.shown = kind;
  message.textContent = message.dataset[kind] ?? '';
  element('fault-details').textContent = details;
  if (first)
    signal({
      type: 'failed',
      code: kind,
      message: (PUBLIC_FAULTS.includes(kind) && details) || message.textContent,
    });
}
