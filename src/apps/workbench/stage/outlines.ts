import { bottomOf } from '../../../client/layout/geometry.ts';
import type { Trouble } from '../inspect/inspect.ts';

/** Leaves an outline round exactly these texts. One in the DOM carries its own, and so scrolls with it. */
export function outline(troubles: readonly Trouble[]): void {
  document.querySelectorAll('.outline').forEach((old) => old.remove());
  // A text with two troubles keeps the outline of the first, which is the worse.
  for (const { kind, ink } of [...troubles].reverse()) {
    if (ink.element) {
      ink.element.setAttribute('data-flag', kind);
      continue;
    }
    const left = Math.min(...ink.marks.map(({ x }) => x));
    const top = Math.min(...ink.marks.map(({ y }) => y));
    const right = Math.max(...ink.marks.map(({ x, width }) => x + width));
    const bottom = Math.max(...ink.marks.map(bottomOf));
    const box = Object.assign(document.createElement('div'), { className: 'outline' });
    box.dataset.flag = kind;
    Object.assign(box.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${right - left}px`,
      height: `${bottom - top}px`,
    });
    document.body.append(box);
  }
}
