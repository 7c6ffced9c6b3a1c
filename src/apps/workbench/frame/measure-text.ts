import type { TableView } from '../../../client/game/presenter.ts';
import { bottomOf, rectAround, type Rect } from '../../../client/layout/geometry.ts';
import { INSURANCE_BAND_SHARE } from '../../../client/layout/layout.ts';
import { createCanvas, type Context2D } from '../../../client/scene/art/canvas.ts';
import { fitCurvedText } from '../../../client/scene/art/curved-text.ts';
import { feltTextLines } from '../../../client/scene/art/felt-text.ts';
import { labelPicture } from '../../../client/scene/art/labels.ts';
import { paintLimitsSign } from '../../../client/scene/art/equipment.ts';
import { compose } from '../../../client/scene/compose.ts';
import type { SceneContext } from '../../../client/scene/context.ts';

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
  readonly element?: Element;
  readonly paragraph?: Element | undefined;
}

/** Edges are smoothed over a pixel, so less than this is not seen. */
const TOLERANCE_PX = 1;

function rectOf(left: number, top: number, right: number, bottom: number): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function fitsAcross(inner: Rect, outer: Rect): boolean {
  return inner.x >= outer.x - TOLERANCE_PX && inner.x + inner.width <= outer.x + outer.width + TOLERANCE_PX;
}

function fitsIn(inner: Rect, outer: Rect): boolean {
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

function fontSizeOf(font: string): number {
  return Number(/([\d.]+)px/.exec(font)?.[1]);
}

/** Every text that is laid out under `root`, what must be scrolled to included. */
export function measureDomText(root: Element): MeasuredText[] {
  const measurer = createCanvas(1, 1);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: MeasuredText[] = [];
  while (walker.nextNode()) {
    const { parentElement: element, textContent: text } = walker.currentNode;
    if (!element || !text?.trim() || !isVisible(element)) continue;
    const style = getComputedStyle(element);
    const rects = lineRectsOf(walker.currentNode, text, style, measurer);
    if (rects.length === 0) continue;
    const full = element.parentElement?.matches('.fitted') ? getComputedStyle(element.parentElement) : style;
    const [size, fullSize] = [parseFloat(style.fontSize), parseFloat(full.fontSize)];
    const paragraph = element.closest('dialog p') ?? undefined;
    texts.push({ text, rects, size, fullSize, overflows: overflowedBy(rects, element), element, paragraph });
  }
  return texts;
}

export function isVisible(element: Element): boolean {
  const folded = element.closest('.unseen, select, details:not([open]) > :not(summary)');
  return !folded && getComputedStyle(element).visibility === 'visible';
}

/** A line's box is as high as its font, which is more than its letters are, and sometimes less. */
function lineRectsOf(node: Node, text: string, style: CSSStyleDeclaration, measurer: Context2D): Rect[] {
  const range = document.createRange();
  range.selectNodeContents(node);
  measurer.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const letters = measurer.measureText(style.textTransform === 'uppercase' ? text.toUpperCase() : text);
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
function overflowedBy(rects: readonly Rect[], element: Element): string | undefined {
  let scrolls = false;
  for (let ancestor: Element | null = element; ancestor; ancestor = ancestor.parentElement) {
    const style = getComputedStyle(ancestor);
    if (style.display === 'inline' || style.display === 'contents') continue;
    scrolls ||= style.overflowY === 'auto';
    const edged =
      style.overflowY !== 'visible' ||
      style.borderLeftWidth !== '0px' ||
      style.backgroundColor !== 'rgba(0, 0, 0, 0)';
    const box = ancestor.getBoundingClientRect();
    if (!rects.every((rect) => (edged && !scrolls ? fitsIn : fitsAcross)(rect, box))) return 'its box';
    if (style.position === 'fixed' || style.position === 'absolute') break;
  }
  const screen = rectOf(0, 0, innerWidth, innerHeight);
  return rects.every((rect) => (scrolls ? fitsAcross : fitsIn)(rect, screen)) ? undefined : 'the screen';
}

/** An arc is measured in segments so short that each is nearly straight. */
const ARC_SEGMENT_PX = 3;

/** The text on the labels of a view, and on the sign. */
export function measureLabels(context: SceneContext, view: TableView): MeasuredText[] {
  const { layout, palette } = context;
  const screen = rectOf(0, 0, layout.width, layout.height);
  const within =
    (name: string, box: Rect) =>
    (measured: MeasuredText): MeasuredText => {
      const escapes = (from: Rect): boolean => !measured.rects.every((rect) => fitsIn(rect, from));
      return { ...measured, overflows: escapes(box) ? name : escapes(screen) ? 'the screen' : undefined };
    };
  const labels = compose(context, view).flatMap(({ art, x, y }) => {
    if (art.kind !== 'label') return [];
    const written = captureTexts((ctx) => {
      ctx.translate(x, y);
      labelPicture(art, ctx, palette).paint(ctx);
    });
    return written.map(within('its tag', rectAround({ x, y }, art.maxWidth, art.size)));
  });
  const sign = captureTexts((ctx) => paintLimitsSign(ctx, context));
  return [...labels, ...sign.map(within('the sign', layout.sign))];
}

/** The curved lines, unless the view's cards have taken their room. */
export function measureFeltText(context: SceneContext, view: TableView): MeasuredText[] {
  if (!compose(context, view).some(({ art }) => art.kind === 'felt-text')) return [];
  const { feltText } = context.layout;
  const measurer = createCanvas(1, 1);
  const bandTop = feltText.radius - feltText.height * INSURANCE_BAND_SHARE;
  return feltTextLines(context).map((line) => {
    const [size, length] = fitCurvedText(measurer, line);
    const { text } = line;
    const letters = measurer.measureText(text);
    const ascent = letters.actualBoundingBoxAscent * line.foreshortening;
    const descent = letters.actualBoundingBoxDescent * line.foreshortening;
    const rects = Array.from({ length: Math.ceil(length / ARC_SEGMENT_PX) }, (_, index) => {
      const angle = (index * ARC_SEGMENT_PX - length / 2) / line.radius;
      const [x, y] = [feltText.x + line.radius * Math.sin(angle), feltText.y + line.radius * Math.cos(angle)];
      return rectOf(x, y - ascent, x + ARC_SEGMENT_PX, y + descent);
    });
    const crossed = [bandTop, feltText.radius].some(
      (edge) => line.radius - ascent < edge - TOLERANCE_PX && line.radius + descent > edge + TOLERANCE_PX,
    );
    const overflows = crossed ? 'its place on the felt' : undefined;
    return { text, rects, size, fullSize: line.size, overflows };
  });
}

/** Lets a painter work on a canvas that notes each text. A painter tries a text first at the size that it would like. */
function captureTexts(paint: (ctx: Context2D) => void): MeasuredText[] {
  const ctx = createCanvas(1, 1);
  const measure = ctx.measureText.bind(ctx);
  const tried: { text: string; size: number }[] = [];
  const texts: MeasuredText[] = [];
  ctx.measureText = (text) => {
    tried.push({ text, size: fontSizeOf(ctx.font) });
    return measure(text);
  };
  ctx.fillText = (text, x, y) => {
    const { a: scale, e: left, f: top } = ctx.getTransform();
    const measured = measure(text);
    const rect = rectOf(
      left + (x - measured.actualBoundingBoxLeft) * scale,
      top + (y - measured.actualBoundingBoxAscent) * scale,
      left + (x + measured.actualBoundingBoxRight) * scale,
      top + (y + measured.actualBoundingBoxDescent) * scale,
    );
    const size = fontSizeOf(ctx.font);
    const fullSize = tried.find((attempt) => attempt.text.endsWith(text))?.size ?? size;
    texts.push({ text, rects: [rect], size: size * scale, fullSize: fullSize * scale });
  };
  paint(ctx);
  return texts;
}
