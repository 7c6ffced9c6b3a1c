/** More than a reader can fall behind by, and few enough to look back through. */
const LINES_KEPT = 40;

/** Adds lines to a live region. Each is a node of its own, so none cuts off or replaces another. */
export function announce(region: HTMLElement, lines: readonly string[]): void {
  region.append(...lines.map((textContent) => Object.assign(document.createElement('p'), { textContent })));
  while (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
}
