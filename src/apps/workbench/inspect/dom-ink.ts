import type { Rect } from '../../../client/layout/geometry.ts';
import { createCanvas, type Context2D } from '../../../client/scene/art/canvas.ts';
import { fitsAcross, fitsIn, rectOf, type Ink } from './ink.ts';

/** Every text that is laid out under `root`, what must be scrolled to included. */
export function domInk(root: Element): Ink[] {
  const ruler = createCanvas(1, 1);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const inks: Ink[] = [];
  while (walker.nextNode()) {
    const { parentElement: element, textContent: text } = walker.currentNode;
    if (!element || !text?.trim() || !isOnShow(element)) continue;
    const style = getComputedStyle(element);
    const marks = marksOf(walker.currentNode, text, style, ruler);
    if (marks.length === 0) continue;
    const full = element.parentElement?.matches('.fitted') ? getComputedStyle(element.parentElement) : style;
    const [size, fullSize] = [parseFloat(style.fontSize), parseFloat(full.fontSize)];
    const paragraph = element.closest('dialog p') ?? undefined;
    inks.push({ text, marks, size, fullSize, outside: escapeOf(marks, element), element, paragraph });
  }
  return inks;
}

export function isOnShow(element: Element): boolean {
  const folded = element.closest('.unseen, select, details:not([open]) > :not(summary)');
  return !folded && getComputedStyle(element).visibility === 'visible';
}

/** A line's box is as high as its font, which is more than its letters are, and sometimes less. */
function marksOf(node: Node, text: string, style: CSSStyleDeclaration, ruler: Context2D): Rect[] {
  const range = document.createRange();
  range.selectNodeContents(node);
  ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const letters = ruler.measureText(style.textTransform === 'uppercase' ? text.toUpperCase() : text);
  return Array.from(range.getClientRects())
    .filter(({ width }) => width > 0)
    .map(({ left, right, top, height }) => {
      const baseline = top + (height + letters.fontBoundingBoxAscent - letters.fontBoundingBoxDescent) / 2;
      return rectOf(
        left,
        baseline - letters.actualBoundingBoxAscent,
        right,
        baseline + letters.actualBoundingBoxDescent,
      );
    });
}

/** Text must keep within the width of all that holds it, and within the height of all that draws or cuts an edge. */
function escapeOf(marks: readonly Rect[], element: Element): string | undefined {
  let scrolls = false;
  for (let holder: Element | null = element; holder; holder = holder.parentElement) {
    const style = getComputedStyle(holder);
    if (style.display === 'inline' || style.display === 'contents') continue;
    scrolls ||= style.overflowY === 'auto';
    const edged =
      style.overflowY !== 'visible' ||
      style.borderLeftWidth !== '0px' ||
      style.backgroundColor !== 'rgba(0, 0, 0, 0)';
    const box = holder.getBoundingClientRect();
    if (!marks.every((mark) => (edged && !scrolls ? fitsIn : fitsAcross)(mark, box))) return 'its box';
    if (style.position === 'fixed' || style.position === 'absolute') break;
  }
  const screen = rectOf(0, 0, innerWidth, innerHeight);
  return marks.every((mark) => (scrolls ? fitsAcross : fitsIn)(mark, screen)) ? undefined : 'the screen';
}
