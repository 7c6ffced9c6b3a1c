import { at } from '../../engine/errors.ts';
import type { HandView } from '../../engine/view.ts';
import { chipsOn, type BetSlip } from '../game/bet-slip.ts';
import type { Side } from '../game/shown-round.ts';
import type { Point } from '../layout/geometry.ts';
import { FORESHORTENING, RING } from '../layout/layout.ts';
import { LAYERS, piece, seatKey, type Piece } from './pieces.ts';
import type { Setting } from './setting.ts';

interface Bet {
  readonly name: string;
  readonly stake: number;
  readonly returned: number | undefined;
  readonly placed?: readonly number[];
}

export function stakePieces(
  setting: Setting,
  { box, stake, returned }: HandView,
  side: Side,
  slip: BetSlip,
): Piece[] {
  const { chip, tag, boxes, portrait } = setting.layout;
  const { x, y, zone } = at(boxes, box);
  const whole = side === 'whole';
  const apart = whole ? 0 : Math.min(zone.width / 4, chip * 1.15);
  const spot = { x: x + (side === 'first' ? apart : -apart), y: y + chip * 0.04 };
  const room = whole ? zone.width : apart * 2;
  const bet = { name: seatKey(box, side === 'second'), stake, returned, placed: chipsOn(slip, box) };
  const size = Math.min(chip, Math.round(room * 0.7));
  const below = y + (chip * RING * FORESHORTENING) / 2 + tag * (portrait ? 0.3 : 0.08);
  return [
    ...stacksOf(setting, bet, spot, size, room),
    ...amountOf(setting, bet, { x: spot.x, y: below }, room - 1),
  ];
}

export function insurancePieces(setting: Setting, { box, insurance, insuranceReturned }: HandView): Piece[] {
  if (insurance === undefined) return [];
  const { chip, tag, boxes, print } = setting.layout;
  const spot = at(boxes, box).insurance;
  const bet = { name: `insurance ${box}`, stake: insurance, returned: insuranceReturned };
  const size = Math.round(chip * 0.76);
  const room = print.halfWidth * 0.56;
  return [
    ...stacksOf(setting, bet, { x: spot.x, y: spot.y - tag * 0.75 }, size, room),
    ...amountOf(setting, bet, spot, room),
  ];
}

/** A stake, and any winnings beside it. A lost stake is gone. */
function stacksOf(
  { chips }: Setting,
  { name, stake, placed, returned = stake }: Bet,
  spot: Point,
  largest: number,
  room: number,
): Piece[] {
  const stack = (role: string, amount: number, size: number, shift: number): Piece =>
    piece(
      `${role} ${name}`,
      { kind: 'stack', chips: chips.stack(amount, placed), size },
      { ...spot, x: spot.x + shift },
      LAYERS.chips,
    );
  if (returned <= stake) return returned === 0 ? [] : [stack('stake', stake, largest, 0)];
  const size = Math.min(largest, Math.floor(room * 0.47));
  return [stack('stake', stake, size, -size * 0.52), stack('winnings', returned - stake, size, size * 0.52)];
}

function amountOf(
  { layout, words }: Setting,
  { name, stake, returned = stake }: Bet,
  place: Point,
  maxWidth: number,
): Piece[] {
  if (returned === 0) return [];
  const tone = returned > stake ? 'paid' : 'stake';
  const size = Math.max(16, Math.round(layout.tag * 0.86));
  return [
    piece(
      `amount ${name}`,
      { kind: 'tag', tone, text: words.figure(returned), size, maxWidth },
      place,
      LAYERS.tags,
    ),
  ];
}
