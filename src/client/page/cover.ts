import type { FaultKind } from './fault.ts';

// The cover is plain HTML in index.html, so that it can report a game that never arrives.

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

export function showProgress(fraction: number): void {
  const bar = element('progress') as HTMLProgressElement;
  bar.value = Math.max(bar.value, fraction);
}

export function showFault(kind: FaultKind, details: string): void {
  document.documentElement.dataset.phase = 'error';

  const message = element('fault-message');
  message.textContent = message.dataset[kind] ?? '';
  element('fault-details').textContent = details;
}
