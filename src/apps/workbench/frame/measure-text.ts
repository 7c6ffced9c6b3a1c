import { bottomOf, rightOf, type Rect } from '../../../client/layout/geometry.ts';
import { createCanvas } from '../../../client/scene/art/canvas.ts';

/** One text as it was laid out, in the window's pixels. */
export interface MeasuredText {
  readonly text: string;
  /** What the letters cover, line by line or segment by segment. */
  readonly rects: readonly Rect[];
  /** The font size, and the size that it would have with room enough. */
  readonly size: number;
  readonly fullSize: number;
  /** What it runs out of, if it does. */
  readonly overflows?: string | undefined;
  /** Absent on the canvas. */
  readonly node?: Node;
  readonly paragraph?: Element | undefined;
  /** It is printed on a chip or a spot, which other things are meant to lie on. */
  readonly isPrint?: boolean;
  /** A chip's figure is meant to shrink until it fills the chip. */
  readonly isChipFace?: boolean;
}

/** Edges are smoothed over a pixel, so less than this is not seen. */
export const TOLERANCE_PX = 1;

export const measurer = createCanvas(1, 1);

const measurements = new Map<string, unknown>();

/** Most texts are the same in many states, and shaping one is slow. */
export function remembered<Result>(name: string, measure: () => Result): Result {
  if (!measurements.has(name)) measurements.set(name, measure());
  return measurements.get(name) as Result;
}

export function isRemembered(name: string): boolean {
  return measurements.has(name);
}

/** For when other fonts may have arrived. */
export function forgetMeasurements(): void {
  measurements.clear();
}

export function rectOf(left: number, top: number, right: number, bottom: number): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function boundsOf(rects: readonly Rect[]): Rect {
  return rectOf(
    Math.min(...rects.map(({ x }) => x)),
    Math.min(...rects.map(({ y }) => y)),
    Math.max(...rects.map(rightOf)),
    Math.max(...rects.map(bottomOf)),
  );
}

function fitsAcross(inner: Rect, outer: Rect): boolean {
  return inner.x >= outer.x - TOLERANCE_PX && inner.x + inner.width <= outer.x + outer.width + TOLERANCE_PX;
}

export function fitsIn(inner: Rect, outer: Rect): boolean {
  return (
    fitsAcross(inner, outer) &&
    inner.y >= outer.y - TOLERANCE_PX &&
    bottomOf(inner) <= bottomOf(outer) + TOLERANCE_PX
  );
}

export function overlap(a: Rect, b: Rect): boolean {
  return (
    Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y) > TOLERANCE_PX &&
    Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > TOLERANCE_PX
  );
}

/** Every text that is laid out under `root`, what must be scrolled to included. `leftOut` is a selector. */
export function measureDomText(root: Element, leftOut?: string): MeasuredText[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const boxes = new Map<Element, readonly Box[]>();
  const texts: MeasuredText[] = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const { parentElement: element, textContent: text } = node;
    if (!element || !text?.trim() || (leftOut && element.closest(leftOut))) continue;
    range.selectNodeContents(node);
    const lines = Array.from(range.getClientRects()).filter(({ width }) => width > 0);
    if (lines.length === 0 || !isVisible(element)) continue;
    const round = boxesRound(element, boxes);
    const style = getComputedStyle(element);
    if (round.some(({ isHidden }) => isHidden)) continue;
    const rects = lettersOf(lines, text, style);
    const size = parseFloat(style.fontSize);
    const { parentElement: parent } = element;
    const fullSize = parent?.matches('.fitted') ? parseFloat(getComputedStyle(parent).fontSize) : size;
    const paragraph = element.closest('dialog p, .notice p') ?? undefined;
    texts.push({
      text,
      rects,
      size,
      fullSize,
      overflows: overflowedBy(rects, round),
      node,
      paragraph,
    });
  }
  return texts;
}

export function isVisible(element: Element): boolean {
  const folded = element.closest('.unseen, select, details:not([open]) > :not(summary)');
  return !folded && getComputedStyle(element).visibility === 'visible';
}

/** A line's box is as high as its font, which is more than its letters are, and sometimes less. */
function lettersOf(lines: readonly DOMRect[], text: string, style: CSSStyleDeclaration): Rect[] {
  const font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const written = style.textTransform === 'uppercase' ? text.toUpperCase() : text;
  const letters = remembered(font + written, () => {
    measurer.font = font;
    return measurer.measureText(written);
  });
  return lines.map(({ left, right, top, height }) => {
    const baseline = top + (height + letters.fontBoundingBoxAscent - letters.fontBoundingBoxDescent) / 2;
    return rectOf(
      left,
      baseline - letters.actualBoundingBoxAscent,
      right,
      baseline + letters.actualBoundingBoxDescent,
    );
  });
}

interface Box {
  readonly rect: Rect;
  readonly scrolls: boolean;
  /** It draws or cuts an edge. */
  readonly edged: boolean;
  /** It keeps its text for screen readers alone. */
  readonly isHidden: boolean;
}

/** The boxes that hold an element's text, the innermost first. */
function boxesRound(element: Element | null, known: Map<Element, readonly Box[]>): readonly Box[] {
  if (!element) return [];
  const found = known.get(element);
  if (found) return found;
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'inline' || display === 'contents') return boxesRound(element.parentElement, known);
  const { overflowY, position } = style;
  const box = {
    rect: boundsOf([element.getBoundingClientRect()]),
    scrolls: overflowY === 'auto',
    isHidden: position === 'absolute' && style.clipPath === 'inset(50%)',
    edged:
      overflowY !== 'visible' ||
      style.borderLeftWidth !== '0px' ||
      style.backgroundColor !== 'rgba(0, 0, 0, 0)',
  };
  const isPlaced = position === 'fixed' || position === 'absolute';
  const boxes = [box, ...(isPlaced ? [] : boxesRound(element.parentElement, known))];
  known.set(element, boxes);
  return boxes;
}

/** Text must keep within the width of all that holds it, and within the height of all that has an edge. */
function overflowedBy(rects: readonly Rect[], boxes: readonly Box[]): string | undefined {
  let scrolls = false;
  for (const box of boxes) {
    scrolls ||= box.scrolls;
    if (!rects.every((rect) => (box.edged && !scrolls ? fitsIn : fitsAcross)(rect, box.rect)))
      return 'its box';
  }
  scrolls ||= 'scrolls' in document.documentElement.dataset;
  const screen = rectOf(0, 0, innerWidth, innerHeight);
  return rects.every((rect) => (scrolls ? fitsAcross : fitsIn)(rect, screen)) ? undefined : 'the screen';
}
