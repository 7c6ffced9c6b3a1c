import type { JurisdictionSwitches } from '../../config/jurisdiction.ts';
import { CHIPS_IN_VIEW } from '../game/betting.ts';
import { centreOf, rectAround, rectBetween, rightOf, type Point, type Rect } from './geometry.ts';

export const TOUCH_TARGET = 44;

/** The rail's two arrows and five chips, each big enough for a finger. */
const MIN_CENTRE_WIDTH = (CHIPS_IN_VIEW + 2) * TOUCH_TARGET;
/** Three buttons, and the gaps at both ends. */
const MIN_WING_WIDTH = 3 * TOUCH_TARGET + 16;
const MIN_LINK_HEIGHT = 24;
const MIN_EM = 12;

/** A screen lower than this, and wide enough for two columns, is taken for a phone held sideways. */
const SIDEWAYS_BELOW = 450;
const MIN_SIDEWAYS_WIDTH = 480;
const COLUMN_ROWS = 4;

/**
 * The controls have a centre, for the moves of a hand, and two wings, for all that starts or ends a round
 * and for offers. So the button that follows a press seldom lies where the finger is. Left and right are
 * named as a right-handed player has them.
 */
export interface ControlsLayout {
  /** The wings lie in a row of their own under the centre, for want of room beside it. */
  readonly stacked: boolean;
  /** There is a column at each side of the table: tools at the top, a wing, then half of the centre. */
  readonly sideways: boolean;
  /** The buttons are mirrored. The table and the order of the chips are not. */
  readonly leftHanded: boolean;
  /** The part of the screen that no control, notice or bar covers. */
  readonly table: Rect;
  /** The surface that the buttons lie on. The scene paints it, since the scene's chips lie on it too. */
  readonly panels: readonly Rect[];
  /** The type size. The stylesheet measures everything else in it. */
  readonly em: number;
  /** The height of a row of buttons. */
  readonly button: number;
  /** The jurisdiction's strip, which lies above everything. */
  readonly strip: number;
  /** The strip, and in portrait the toolbar under it. */
  readonly topBar: number;
  readonly bottomBar: number;
  /** For notices, and while there is none the recent results. Sideways, they share the bar with the meters. */
  readonly messages?: Rect;
  /** The chips and their arrows: the centre, or sideways the left column. */
  readonly rail: Rect;
  /** Sideways, the half of it that is in the left column. */
  readonly centre: Rect;
  /** Sideways, the half of the centre that is in the right column. */
  readonly centreRight?: Rect;
  readonly left: Rect;
  readonly right: Rect;
}

export function controlsLayout(
  width: number,
  height: number,
  portrait: boolean,
  stripParts: number,
  leftHanded = false,
): ControlsLayout {
  const layout =
    !portrait && height < SIDEWAYS_BELOW && width >= MIN_SIDEWAYS_WIDTH
      ? sidewaysLayout(width, height, stripParts > 0 ? MIN_LINK_HEIGHT : 0)
      : rowsLayout(width, height, portrait, stripParts);
  if (!leftHanded) return layout;
  const mirror = (rect: Rect): Rect => ({ ...rect, x: width - rightOf(rect) });
  const { rail, centre, centreRight, left, right } = layout;
  return {
    ...layout,
    leftHanded,
    rail: mirror(rail),
    centre: mirror(centre),
    centreRight: centreRight && mirror(centreRight),
    left: mirror(left),
    right: mirror(right),
  };
}

function rowsLayout(width: number, height: number, portrait: boolean, stripParts: number): ControlsLayout {
  const scale = portrait ? Math.min(width / 400, height / 800) : Math.min(width / 1180, height / 720);
  const stacked = portrait || width < MIN_CENTRE_WIDTH + 2 * MIN_WING_WIDTH;
  const em = Math.max(MIN_EM, Math.round((portrait ? 15 : 16) * scale));
  const button = Math.round(em * (stacked ? 4 : 3.9));
  const stripRow = Math.max(MIN_LINK_HEIGHT, Math.round(em * 1.7));
  const strip = stripRow * (portrait ? stripParts : Math.min(1, stripParts));
  const topBar = strip + (portrait ? Math.max(TOUCH_TARGET, Math.round(em * 3)) : 0);
  const bottomBar = portrait ? Math.round(em * 2.7) : Math.max(TOUCH_TARGET, Math.round(em * 2.9));
  const margin = stacked ? Math.round(em * 0.15) : Math.min(em - MIN_EM, Math.round(em / 4));

  const centreWidth = Math.max(MIN_CENTRE_WIDTH, stacked ? Math.min(width - 8, 460 * scale) : 470 * scale);
  const x = (width - centreWidth) / 2;
  const wing = { y: height - bottomBar - margin - button, height: button };
  const centre = { x, y: wing.y - (stacked ? button : 0), width: centreWidth, height: button };
  // The longest notice takes two lines on a phone, and one on a wide screen.
  const top = centre.y - (stacked ? Math.round(em * 2.35) : Math.round(em * 1.5) + margin);
  // Stacked, the wings' five places lie under those of the centre. Otherwise each wing has three.
  const gap = stacked ? 0 : em;
  const wingWidth = stacked ? centreWidth * 0.6 : Math.min(x - gap - 4, centreWidth * 0.6);
  const left = { ...wing, x: stacked ? x : x - gap - wingWidth, width: wingWidth };
  const right = stacked
    ? { ...wing, x: rightOf(left), width: centreWidth - wingWidth }
    : { ...left, x: rightOf(centre) + gap };
  return {
    stacked,
    sideways: false,
    leftHanded: false,
    table: rectBetween(0, topBar, width, top),
    panels: [rectBetween(0, top, width, height)],
    em,
    button,
    strip,
    topBar,
    bottomBar,
    messages: rectBetween(left.x, top, rightOf(right), centre.y),
    rail: centre,
    centre,
    left,
    right,
  };
}

function sidewaysLayout(width: number, height: number, strip: number): ControlsLayout {
  const em = height < 360 || width < 640 ? 13 : 14;
  const bottomBar = Math.round(em * 1.7);
  const floor = height - bottomBar;
  // A column holds three tools in one row, or four in two. The second row costs height, and the one row width.
  const wide = width >= 780 || floor - strip < (COLUMN_ROWS + 2) * TOUCH_TARGET;
  const column = wide ? 3 * TOUCH_TARGET : Math.max(2 * TOUCH_TARGET + 4, Math.round(width * 0.15));
  const row = Math.min(Math.floor((floor - strip - (wide ? 1 : 2) * TOUCH_TARGET) / COLUMN_ROWS), em * 5);
  const rows = (x: number, from: number, count: number): Rect => ({
    x,
    y: floor - (COLUMN_ROWS - from) * row,
    width: column,
    height: count * row,
  });
  return {
    stacked: false,
    sideways: true,
    leftHanded: false,
    table: { x: column, y: strip, width: width - 2 * column, height: floor - strip },
    panels: [0, width - column].map((x) => rectBetween(x, strip, x + column, height)),
    em,
    button: row,
    strip,
    topBar: strip,
    bottomBar,
    rail: rows(0, 0, COLUMN_ROWS),
    centre: rows(0, 2, 2),
    centreRight: rows(width - column, 2, 2),
    left: rows(0, 0, 2),
    right: rows(width - column, 0, 2),
  };
}

function arrowWidth({ em }: ControlsLayout): number {
  return Math.max(TOUCH_TARGET, em * 2.9);
}

/** The room that one chip of the rail has. */
export function railPitch(controls: ControlsLayout): number {
  const { sideways, rail } = controls;
  return sideways
    ? Math.min(rail.width / 2, rail.height / COLUMN_ROWS)
    : (rail.width - 2 * arrowWidth(controls)) / CHIPS_IN_VIEW;
}

/** The middle of the chip at `slot`, of `count` in view. Sideways, the chips zigzag down the column. */
export function railSlot(controls: ControlsLayout, slot: number, count: number): Point {
  const { x, y } = centreOf(controls.rail);
  const pitch = railPitch(controls);
  const offset = slot - (count - 1) / 2;
  if (!controls.sideways) return { x: x + offset * pitch, y };
  const step = Math.floor(offset);
  return { x: x + (step % 2 ? -pitch : pitch) / 2, y: y + (step * controls.rail.height) / COLUMN_ROWS / 2 };
}

/** What a press on that chip may land on. */
export function railChip(controls: ControlsLayout, slot: number, count: number): Rect {
  const pitch = railPitch(controls);
  return rectAround(railSlot(controls, slot, count), pitch, Math.min(pitch, controls.rail.height));
}

/** The arrow before the chips, or after them. */
export function railArrow(controls: ControlsLayout, end: -1 | 1): Rect {
  const { sideways, rail } = controls;
  if (sideways) return railChip(controls, end < 0 ? -1 : CHIPS_IN_VIEW, CHIPS_IN_VIEW);
  const width = arrowWidth(controls);
  return { ...rail, x: end < 0 ? rail.x : rail.x + rail.width - width, width };
}

/** The strip holds the figures, the links, both or neither. In portrait each takes a row. */
export function stripPartsFor({ clock, timePlayed, netPosition, safetyLinks }: JurisdictionSwitches): number {
  return Number(clock || timePlayed || netPosition) + Number(safetyLinks);
}
