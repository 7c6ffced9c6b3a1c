import { at } from '../../engine/errors.ts';
import type { Stake } from '../../engine/stakes.ts';
import { chipsOn, sum, type BetSlip } from '../game/betting.ts';
import type { Side } from '../game/shown-round.ts';
import type { Point } from '../layout/geometry.ts';
import { BOX_RING_SIZE, FORESHORTENING, type Layout } from '../layout/layout.ts';
import type { SceneContext } from './context.ts';
import { handIdFor, LAYERS, node, type Art, type ChipFace, type SceneNode } from './nodes.ts';

/** The colours that casinos use, by value in whole units of the currency. */
const USUAL_COLOURS = new Map([
  [0.5, 0xd9769b],
  [1, 0xe9e6dd],
  [2, 0xd8b23a],
  [5, 0xc0262f],
  [10, 0x2259b5],
  [20, 0x7d8791],
  [25, 0x1c8a4c],
  [50, 0xe0741f],
  [100, 0x1e1f24],
  [250, 0x1d9aa3],
  [500, 0x6b3aa8],
  [1000, 0xe6c229],
  [5000, 0x7a4a2b],
]);
/** For what is left of an amount that the table's chips cannot make. */
const ODD_CHANGE: ChipFace = { colour: 0x9a9488, label: '' };
const MAX_STACK_CHIPS = 10;

/** A value with no usual colour takes one that no other chip of the table has. */
export function chipFace({ table: { chips, currency }, translator }: SceneContext, value: number): ChipFace {
  if (!chips.includes(value)) return ODD_CHANGE;
  const usual = chips.map((chip) => USUAL_COLOURS.get(chip / 10 ** currency.decimals));
  const unused = [...USUAL_COLOURS.values()].filter((colour) => !usual.includes(colour));
  const colours = usual.map((colour) => colour ?? unused.shift());
  return { colour: colours[chips.indexOf(value)] ?? ODD_CHANGE.colour, label: translator.chipFigure(value) };
}

/** The chips that make an amount, from the bottom up: those `placed`, once or twice over, if they do. */
export function chipStack(context: SceneContext, amount: number, placed: readonly number[] = []): ChipFace[] {
  const same = [placed, [...placed, ...placed]].find((values) => sum(values) === amount);
  if (same && same.length <= MAX_STACK_CHIPS) return same.map((value) => chipFace(context, value));
  const stack: ChipFace[] = [];
  let left = amount;
  for (const value of [...context.table.chips].reverse()) {
    const count = Math.min(Math.floor(left / value), MAX_STACK_CHIPS);
    if (count > 0) stack.push(...Array<ChipFace>(count).fill(chipFace(context, value)));
    left %= value;
  }
  return (left > 0 ? [ODD_CHANGE, ...stack] : stack).slice(0, MAX_STACK_CHIPS);
}

/** Where a stake lies on the felt. */
interface StakeSpot {
  /** Ends the key of each node that shows the stake. */
  readonly id: string;
  readonly stackAt: Point;
  readonly chipSize: number;
  /** What the stake and its winnings may take up, side by side. */
  readonly width: number;
  readonly amountAt: Point;
  readonly amountWidth: number;
}

const STAKE_SPOTS: Record<'main' | 'insurance', (layout: Layout, box: number, side: Side) => StakeSpot> = {
  main({ chip, label, boxes, portrait }, box, side) {
    const { x, y, zone } = at(boxes, box);
    const offset = side === 'whole' ? 0 : Math.min(zone.width / 4, chip * 1.15);
    const centre = x + (side === 'first' ? offset : -offset);
    const width = side === 'whole' ? zone.width : offset * 2;
    return {
      id: handIdFor(box, side === 'second'),
      stackAt: { x: centre, y: y + chip * 0.04 },
      chipSize: Math.min(chip, Math.round(width * 0.7)),
      width,
      amountAt: {
        x: centre,
        y: y + (chip * BOX_RING_SIZE * FORESHORTENING) / 2 + label * (portrait ? 0.3 : 0.08),
      },
      amountWidth: width - 1,
    };
  },
  insurance({ chip, label, boxes, feltText }, box) {
    const amountAt = at(boxes, box).insurance;
    const width = feltText.halfWidth * 0.56;
    return {
      id: `insurance ${box}`,
      stackAt: { x: amountAt.x, y: amountAt.y - label * 0.75 },
      chipSize: Math.round(chip * 0.76),
      width,
      amountAt,
      amountWidth: width,
    };
  },
};

/** A stake's chips, any winnings beside them, and the amount below. A lost stake is gone. */
export function stakeNodes(
  context: SceneContext,
  { kind, box, amount, returned = amount }: Stake,
  side: Side,
  slip: BetSlip,
): SceneNode[] {
  if (returned === 0 || kind === 'pairs' || kind === 'poker') return [];
  const { layout, translator } = context;
  const { id, stackAt, chipSize, width, amountAt, amountWidth } = STAKE_SPOTS[kind](layout, box, side);
  const placed = kind === 'main' ? chipsOn(slip, { box, kind }) : [];
  const won = returned > amount;
  const size = won ? Math.min(chipSize, Math.floor(width * 0.47)) : chipSize;
  const stack = (role: string, value: number, shift: number): SceneNode =>
    node(
      `${role} ${id}`,
      { kind: 'stack', chips: chipStack(context, value, placed), size },
      { ...stackAt, x: stackAt.x + size * shift },
      LAYERS.chips,
    );
  const art: Art = {
    kind: 'label',
    tone: won ? 'paid' : 'stake',
    text: translator.figure(returned),
    size: Math.max(16, Math.round(layout.label * 0.86)),
    maxWidth: amountWidth,
  };
  return [
    ...(won
      ? [stack('stake', amount, -0.52), stack('winnings', returned - amount, 0.52)]
      : [stack('stake', amount, 0)]),
    node(`amount ${id}`, art, amountAt, LAYERS.labels),
  ];
}
