/**
 * Moves the focus within a dialog, and scrolls the dialog to it. A link to a fragment would add to the browser's
 * history, and `scrollIntoView` would scroll the operator's page too.
 */
export function jumpTo(id: string, position: 'top' | 'middle' = 'top'): void {
  const target = document.getElementById(id);
  const body = target?.closest('.body');
  if (!target || !body) return;
  const margin = position === 'top' ? 12 : body.clientHeight / 2;
  body.scrollTop += target.getBoundingClientRect().top - body.getBoundingClientRect().top - margin;
  target.focus({ preventScroll: true });
}
