import type { TableView } from '../../../client/game/presenter.ts';
import { bottomOf, type Rect } from '../../../client/layout/geometry.ts';
import type { SceneContext } from '../../../client/scene/context.ts';
import { rectStyle } from '../../../client/ui/props.ts';
import type { FitIssue } from '../frame-messages.ts';
import {
  isVisible,
  measureDomText,
  measureFeltText,
  measureLabels,
  overlap,
  type MeasuredText,
} from './measure-text.ts';

interface TextIssue extends Omit<FitIssue, 'key' | 'text'> {
  readonly measured: MeasuredText;
}

interface Obstacle {
  readonly name: string;
  readonly rects: readonly Rect[];
}

/** Fitting takes a little off any text that only just fails to fit. */
const SHRINK_TOLERANCE = 0.95;
const MIN_READABLE_PX = 8;

/** Measures whatever is in front: the loading screen, a dialog, or the table with its controls. */
export function checkTextFit(
  context: SceneContext,
  view: TableView,
): { texts: MeasuredText[]; issues: TextIssue[] } {
  const overlay = document.querySelector(
    ':is([data-phase="loading"], [data-phase="error"]) #cover, dialog[open]',
  );
  const root = overlay ?? document.body;
  const dom = measureDomText(root);
  const [feltText, labels] = overlay
    ? [[], []]
    : [measureFeltText(context, view), measureLabels(context, view)];
  const icons = obstaclesIn(root, '.icon', 'an icon');
  const over = 'a panel that lies over it';
  const panels = obstaclesIn(root, '.plaque, .bar, .toolbar, .strip', over);
  const check = (texts: MeasuredText[], others: MeasuredText[], ...more: Obstacle[]): TextIssue[] =>
    texts.flatMap((measured) => {
      const near = others.filter((other) => other !== measured && !inSameParagraph(measured, other));
      return issuesOf(measured, [...near.map(({ text, rects }) => ({ name: `“${text}”`, rects })), ...more]);
    });
  const notices = obstaclesIn(root, '.notice p', over);
  return {
    texts: [...dom, ...labels, ...feltText],
    issues: [
      ...check(dom, [...dom, ...labels], icons),
      ...check(labels, [...dom, ...labels], panels, notices),
      ...check(feltText, [...dom, ...labels, ...feltText], notices),
    ],
  };
}

function obstaclesIn(root: Element, selector: string, name: string): Obstacle {
  const rects = Array.from(root.querySelectorAll(selector))
    .filter(isVisible)
    .map((element) => element.getBoundingClientRect());
  return { name, rects };
}

function issuesOf(measured: MeasuredText, obstacles: readonly Obstacle[]): TextIssue[] {
  const touches = (other: Rect): boolean => measured.rects.some((rect) => overlap(rect, other));
  const hit = obstacles.find(({ rects }) => rects.some(touches));
  const share = measured.size / measured.fullSize;
  const issues: (TextIssue | false)[] = [
    measured.overflows !== undefined && {
      measured,
      kind: 'clipped',
      detail: `It runs out of ${measured.overflows}.`,
    },
    hit !== undefined && { measured, kind: 'overlapping', detail: `It runs into ${hit.name}.` },
    share < SHRINK_TOLERANCE && {
      measured,
      kind: measured.size < MIN_READABLE_PX ? 'tiny' : 'shrunk',
      detail: `It fits at ${Math.round(share * 100)}% of its size, ${measured.size.toFixed(1)} px.`,
    },
  ];
  return issues.filter((issue) => issue !== false);
}

/** The lines of one paragraph cannot collide, though the tallest and deepest letters of each would. */
function inSameParagraph(a: MeasuredText, b: MeasuredText): boolean {
  return a.paragraph !== undefined && a.paragraph === b.paragraph;
}

/** Leaves an outline round exactly these texts. One in the DOM carries its own, and so scrolls with it. */
export function outlineIssues(issues: readonly TextIssue[]): void {
  document.querySelectorAll('.outline').forEach((old) => old.remove());
  // A text with two issues keeps the outline of the first, which is the worse.
  for (const { kind, measured } of [...issues].reverse()) {
    if (measured.element) {
      measured.element.setAttribute('data-flag', kind);
      continue;
    }
    const left = Math.min(...measured.rects.map(({ x }) => x));
    const top = Math.min(...measured.rects.map(({ y }) => y));
    const right = Math.max(...measured.rects.map(({ x, width }) => x + width));
    const bottom = Math.max(...measured.rects.map(bottomOf));
    const box = Object.assign(document.createElement('div'), { className: 'outline' });
    box.dataset.flag = kind;
    Object.assign(box.style, rectStyle({ x: left, y: top, width: right - left, height: bottom - top }));
    document.body.append(box);
  }
}
