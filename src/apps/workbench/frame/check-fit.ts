import type { TableView } from '../../../client/game/presenter.ts';
import type { Rect } from '../../../client/layout/geometry.ts';
import { compose } from '../../../client/scene/compose.ts';
import type { SceneContext } from '../../../client/scene/context.ts';
import type { FitIssue } from '../frame-api.ts';
import { measureCanvasText, measureFeltText } from './measure-canvas.ts';
import {
  boundsOf,
  isRemembered,
  isVisible,
  measureDomText,
  overlap,
  remembered,
  type MeasuredText,
} from './measure-text.ts';

export interface Fit {
  readonly texts: readonly MeasuredText[];
  readonly issues: readonly TextIssue[];
}

interface TextIssue extends Omit<FitIssue, 'key' | 'text' | 'isChipFace'> {
  readonly measured: MeasuredText;
}

interface Obstacle {
  readonly name: string;
  readonly bounds: Rect;
  readonly rects: readonly Rect[];
  readonly measured?: MeasuredText;
}

/** Fitting takes a little off any text that only just fails to fit. */
const SHRINK_TOLERANCE = 0.95;
const MIN_READABLE_PX = 8;

/** For a dialog, the loading screen or the lobby. */
export function checkPageFit(root: Element, leftOut?: string): Fit {
  const texts = measureDomText(root, leftOut);
  const icons = obstaclesIn(root, leftOut ? `.icon:not(${leftOut} *)` : '.icon', 'an icon');
  return { texts, issues: issuesAmong(texts, [...texts.map(asObstacle), ...icons]) };
}

/**
 * The rules are the longest page, and most of their sections are the same at every table. One that has been measured
 * before is not even laid out, so this is only for a frame that is out of sight.
 */
export function checkRulesFit(dialog: Element): Fit {
  const sections = Array.from(dialog.querySelectorAll('section'), (section) => {
    const name = `${innerWidth} ${innerHeight} ${section.textContent}`;
    // Its height keeps the scroll bar, which takes some of the others' width.
    const skipped = { contentVisibility: 'hidden', height: '100vh' };
    Object.assign(section.style, isRemembered(name) ? skipped : { contentVisibility: '', height: '' });
    return { section, name };
  });
  const fits = [
    checkPageFit(dialog, 'section'),
    ...sections.map(({ section, name }) => remembered(name, () => checkPageFit(section))),
  ];
  return { texts: fits.flatMap(({ texts }) => texts), issues: fits.flatMap(({ issues }) => issues) };
}

/** For the table with its controls. */
export function checkTableFit(context: SceneContext, view: TableView): Fit {
  const root = document.body;
  const nodes = compose(context, view);
  const [dom, labels, felt] = [
    measureDomText(root),
    measureCanvasText(context, nodes),
    measureFeltText(context, nodes),
  ];
  const upright = [...dom, ...labels].map(asObstacle);
  const over = 'a panel that lies over it';
  const notices = obstaclesIn(root, '.notice p', over);
  // A chip on the rail lies in the bar on some screens, and other chips and labels may lie on a side bet's spot.
  const printed = labels.filter(({ isPrint }) => isPrint);
  return {
    texts: [...dom, ...labels, ...felt],
    issues: [
      ...issuesAmong(dom, [...upright, ...obstaclesIn(root, '.icon', 'an icon')]),
      ...issuesAmong(
        labels.filter(({ isPrint }) => !isPrint),
        [...upright, ...obstaclesIn(root, '.plaque, .bar, .toolbar, .strip', over), ...notices],
      ),
      ...issuesAmong(printed, []),
      ...issuesAmong(felt, [...upright, ...felt.map(asObstacle), ...notices]),
    ],
  };
}

function asObstacle(measured: MeasuredText): Obstacle {
  const rects = measured.isPrint ? [] : measured.rects;
  return { name: `“${measured.text}”`, bounds: boundsOf(rects), rects, measured };
}

function obstaclesIn(root: Element, selector: string, name: string): Obstacle[] {
  return Array.from(root.querySelectorAll(selector))
    .filter(isVisible)
    .map((element) => {
      const bounds = boundsOf([element.getBoundingClientRect()]);
      return { name, bounds, rects: [bounds] };
    });
}

function issuesAmong(texts: readonly MeasuredText[], obstacles: readonly Obstacle[]): TextIssue[] {
  return texts.flatMap((measured) => issuesOf(measured, obstacles));
}

function issuesOf(measured: MeasuredText, obstacles: readonly Obstacle[]): TextIssue[] {
  const bounds = boundsOf(measured.rects);
  const touches = (other: Rect): boolean =>
    overlap(bounds, other) && measured.rects.some((rect) => overlap(rect, other));
  const hit = obstacles.find(
    (other) =>
      overlap(bounds, other.bounds) && !isOneText(measured, other.measured) && other.rects.some(touches),
  );
  const share = measured.size / measured.fullSize;
  const isTiny = measured.size < MIN_READABLE_PX;
  const issues: (TextIssue | false)[] = [
    measured.overflows !== undefined && {
      measured,
      kind: 'clipped',
      detail: `It runs out of ${measured.overflows}.`,
    },
    hit !== undefined && { measured, kind: 'overlapping', detail: `It runs into ${hit.name}.` },
    share < SHRINK_TOLERANCE &&
      (isTiny || !measured.isChipFace) && {
        measured,
        kind: isTiny ? 'tiny' : 'shrunk',
        detail: `It fits at ${Math.round(share * 100)}% of its size, ${measured.size.toFixed(1)} px.`,
      },
  ];
  return issues.filter((issue) => issue !== false);
}

/** The lines of one paragraph cannot collide, though the tallest and deepest letters of each would. */
function isOneText(a: MeasuredText, b: MeasuredText | undefined): boolean {
  return a === b || (a.paragraph !== undefined && a.paragraph === b?.paragraph);
}
