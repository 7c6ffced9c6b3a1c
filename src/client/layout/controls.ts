import type { JurisdictionSwitches } from '../../config/jurisdiction.ts';
import { CHIPS_IN_VIEW } from '../game/betting.ts';
import { centreOf, type Point, type Rect } from './geometry.ts';

export const TOUCH_TARGET = 44;

/** The rail's two arrows and five chips, each big enough for a finger. */
const MIN_CENTRE_WIDTH = (CHIPS_IN_VIEW + 2) * TOUCH_TARGET;
const MIN_WING_WIDTH = 124;
const MIN_LINK_HEIGHT = 24;

/**
 * The controls have a centre, for the chips and the moves of a hand, and two wings, for all that starts or
 * ends a round and for offers. So the button that follows a press seldom lies where the finger is.
 */
export interface ControlsLayout {
  /** The wings lie in a row of their own under the centre, for want of room beside it. */
  readonly stacked: boolean;
  /** The type size. The stylesheet measures everything else in it. */
  readonly em: number;
  readonly button: number;
  readonly arrow: number;
  /** The jurisdiction's strip, which lies above everything. */
  readonly strip: number;
  /** The strip, and in portrait the toolbar under it. */
  readonly topBar: number;
  readonly bottomBar: number;
  readonly centre: Rect;
  readonly left: Rect;
  readonly right: Rect;
}

export function controlsLayout(
  width: number,
  height: number,
  portrait: boolean,
  stripParts: number,
): ControlsLayout {
  const scale = portrait ? Math.min(width / 400, height / 800) : Math.min(width / 1180, height / 720);
  const stacked = portrait || width < MIN_CENTRE_WIDTH + 2 * MIN_WING_WIDTH;
  const em = Math.max(12, Math.round((portrait ? 15 : 16) * scale));
  const button = Math.max(TOUCH_TARGET, Math.round((portrait ? 58 : 62) * scale));
  const row = Math.round(button + em * 1.5);
  const stripRow = Math.max(MIN_LINK_HEIGHT, Math.round(em * 1.7));
  const strip = stripRow * (portrait ? stripParts : Math.min(1, stripParts));
  const topBar = strip + (portrait ? Math.max(TOUCH_TARGET, Math.round(em * 3)) : 0);
  const bottomBar = Math.max(portrait ? 0 : TOUCH_TARGET, Math.round(em * (portrait ? 3.4 : 2.9)));
  const floor = height - bottomBar;

  const centreWidth = Math.max(MIN_CENTRE_WIDTH, stacked ? Math.min(width - 8, 420 * scale) : 470 * scale);
  const x = (width - centreWidth) / 2;
  const common = { stacked, em, button, strip, topBar, bottomBar, arrow: Math.max(TOUCH_TARGET, em * 2.9) };
  if (stacked) {
    const gap = Math.round(em * 0.4);
    const tile = Math.max(TOUCH_TARGET, Math.round(em * 3.3));
    const wing = { y: floor - gap - tile, width: (centreWidth - gap) / 2, height: tile };
    return {
      ...common,
      centre: { x, y: wing.y - row - gap / 2, width: centreWidth, height: row },
      left: { ...wing, x },
      right: { ...wing, x: x + wing.width + gap },
    };
  }
  const wing = { y: floor - row, width: Math.min(x - 2, em * 12.5), height: row };
  return {
    ...common,
    centre: { x, y: wing.y, width: centreWidth, height: row },
    left: { ...wing, x: x - wing.width },
    right: { ...wing, x: x + centreWidth },
  };
}

export function railPitch({ centre, arrow }: ControlsLayout): number {
  return (centre.width - 2 * arrow) / CHIPS_IN_VIEW;
}

/** The middle of the chip at `slot`, of `count` in view. */
export function railSlot(controls: ControlsLayout, slot: number, count: number): Point {
  const { x, y } = centreOf(controls.centre);
  return { x: x + (slot - (count - 1) / 2) * railPitch(controls), y };
}

/** The strip holds the figures, the links, both or neither. In portrait each takes a row. */
export function stripPartsFor({ clock, timePlayed, netPosition, safetyLinks }: JurisdictionSwitches): number {
  return Number(clock || timePlayed || netPosition) + Number(safetyLinks);
}
