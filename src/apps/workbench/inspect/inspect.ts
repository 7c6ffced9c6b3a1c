import type { TableView } from '../../../client/game/presenter.ts';
import type { Rect } from '../../../client/layout/geometry.ts';
import type { SceneContext } from '../../../client/scene/context.ts';
import type { Flag } from '../shot.ts';
import { pieceInk, printInk } from './canvas-ink.ts';
import { domInk, isOnShow } from './dom-ink.ts';
import { overlap, type Ink } from './ink.ts';

export interface Trouble extends Omit<Flag, 'key' | 'text'> {
  readonly ink: Ink;
}

interface Obstacle {
  readonly name: string;
  readonly marks: readonly Rect[];
}

/** Fitting takes a little off any text that only just fails to fit. */
const BARELY_SHRUNK = 0.95;
const SMALLEST_READABLE = 8;

/** Measures whatever is in front: the cover, a dialog, or the table with its controls. */
export function inspect(look: SceneContext, view: TableView): { inks: Ink[]; troubles: Trouble[] } {
  const front = document.querySelector(
    ':is([data-phase="loading"], [data-phase="error"]) #cover, dialog[open]',
  );
  const root = front ?? document.body;
  const dom = domInk(root);
  const [print, pieces] = front ? [[], []] : [printInk(look), pieceInk(look, view)];
  const icons = obstaclesIn(root, '.icon', 'an icon');
  const panels = obstaclesIn(root, '.notice p, .plaque, .bar, .toolbar, .strip', 'a panel that lies over it');
  const besideOf = (ink: Ink, others: readonly Ink[]): Obstacle[] =>
    others
      .filter((other) => other !== ink && !inOneFlow(ink, other))
      .map(({ text, marks }) => ({ name: `“${text}”`, marks }));
  // Notices and tags are opaque, and are meant to lie over the print.
  const bare = dom.filter(({ element }) => !element?.closest('.notice'));
  return {
    inks: [...dom, ...pieces, ...print],
    troubles: [
      ...dom.flatMap((ink) => troublesOf(ink, [...besideOf(ink, [...dom, ...pieces]), ...icons])),
      ...pieces.flatMap((ink) => troublesOf(ink, [...besideOf(ink, [...dom, ...pieces]), ...panels])),
      ...print.flatMap((ink) => troublesOf(ink, besideOf(ink, [...bare, ...print]))),
    ],
  };
}

function obstaclesIn(root: Element, selector: string, name: string): Obstacle[] {
  const marks = Array.from(root.querySelectorAll(selector))
    .filter(isOnShow)
    .map((element) => element.getBoundingClientRect());
  return [{ name, marks }];
}

function troublesOf(ink: Ink, obstacles: readonly Obstacle[]): Trouble[] {
  const touches = (rect: Rect): boolean => ink.marks.some((mark) => overlap(mark, rect));
  const hit = obstacles.find(({ marks }) => marks.some(touches));
  const share = ink.size / ink.fullSize;
  const troubles: (Trouble | false)[] = [
    ink.outside !== undefined && { ink, kind: 'clipped', detail: `It runs out of ${ink.outside}.` },
    hit !== undefined && { ink, kind: 'overlapping', detail: `It runs into ${hit.name}.` },
    share < BARELY_SHRUNK && {
      ink,
      kind: ink.size < SMALLEST_READABLE ? 'tiny' : 'shrunk',
      detail: `It fits at ${Math.round(share * 100)}% of its size, ${ink.size.toFixed(1)} px.`,
    },
  ];
  return troubles.filter((trouble) => trouble !== false);
}

/** The lines of one paragraph cannot collide, though the tallest and deepest letters of each would. */
function inOneFlow(a: Ink, b: Ink): boolean {
  return a.paragraph !== undefined && a.paragraph === b.paragraph;
}
