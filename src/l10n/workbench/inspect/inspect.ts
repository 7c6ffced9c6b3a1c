import type { TableView } from '../../../client/game/cues.ts';
import type { Rect } from '../../../client/layout/geometry.ts';
import type { Look } from '../../../client/scene/look.ts';
import type { Flag } from '../shot.ts';
import { pieceInk, printInk } from './canvas-ink.ts';
import { domInk } from './dom-ink.ts';
import { overlap, type Ink } from './ink.ts';

export interface Trouble extends Omit<Flag, 'key' | 'text'> {
  readonly ink: Ink;
}

/** Fitting takes a little off any text that only just fails to fit. */
const BARELY_SHRUNK = 0.95;

/** Measures whatever is in front: the cover, a dialog, or the table with its controls. */
export function inspect(look: Look, view: TableView): { inks: Ink[]; troubles: Trouble[] } {
  const front = document.querySelector(
    ':is([data-phase="loading"], [data-phase="error"]) #cover, dialog[open]',
  );
  const root = front ?? document.body;
  const icons = Array.from(root.querySelectorAll('.icon'))
    .filter(
      (icon) =>
        getComputedStyle(icon).visibility === 'visible' &&
        !icon.closest('details:not([open]) > :not(summary)'),
    )
    .map((icon) => icon.getBoundingClientRect());
  const [print, pieces] = front ? [[], []] : [printInk(look), pieceInk(look, view)];
  const dom = domInk(root);
  const notice = dom.filter(({ element }) => element?.closest('.notice'));
  const others = dom.filter((ink) => !notice.includes(ink));
  const inks = [...dom, ...pieces, ...print];
  // A notice, a stake's label and a tag are opaque, and are meant to lie over the print.
  const layers = [
    [...dom, ...pieces],
    [...others, ...print],
  ];
  return {
    inks,
    troubles: inks.flatMap((ink) => {
      const neighbours = layers.filter((layer) => layer.includes(ink)).flat();
      return troublesOf(ink, neighbours, icons);
    }),
  };
}

function troublesOf(ink: Ink, neighbours: readonly Ink[], icons: readonly Rect[]): Trouble[] {
  const touches = (rect: Rect): boolean => ink.marks.some((mark) => overlap(mark, rect));
  const other = neighbours.find(
    (neighbour) => neighbour !== ink && !inOneFlow(ink, neighbour) && neighbour.marks.some(touches),
  );
  const over = other ? `“${other.text}”` : icons.some(touches) && 'an icon';
  const share = ink.size / ink.fullSize;
  const troubles: (Trouble | false)[] = [
    ink.outside !== undefined && { ink, kind: 'clipped', detail: `It runs out of ${ink.outside}.` },
    over !== false && { ink, kind: 'overlapping', detail: `It runs into ${over}.` },
    share < BARELY_SHRUNK && {
      ink,
      kind: 'shrunk',
      detail: `It fits at ${Math.round(share * 100)}% of its size, ${ink.size.toFixed(1)} px.`,
    },
  ];
  return troubles.filter((trouble) => trouble !== false);
}

/** The lines of one paragraph cannot collide, though the tallest and deepest letters of each would. */
function inOneFlow(a: Ink, b: Ink): boolean {
  const paragraph = a.element?.closest('dialog p');
  return Boolean(paragraph) && paragraph === b.element?.closest('dialog p');
}
