import { at } from '../../engine/errors.ts';
import type { SideBetKind } from '../../engine/side-bets.ts';
import { chipsOn, stakeOn, sum, type BetSlip, type Spot } from '../game/betting.ts';
import type { ShownRound } from '../game/shown-round.ts';
import { sideBetOutcomeText } from '../i18n/phrases.ts';
import { extraBetsOf, MIN_TAG, type Arrangement, type ExtraBet } from '../layout/arrangement.ts';
import { centreOf, type Point, type Rect } from '../layout/geometry.ts';
import { BOX_RING_SIZE, FORESHORTENING, type Layout } from '../layout/layout.ts';
import { separateLetters } from './art/curved-text.ts';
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
export interface StakePlace extends Point {
  /** Ends the key of each node that shows the stake. */
  readonly id: string;
  readonly chipSize: number;
  /** What the stake and its winnings may take up, side by side. */
  readonly width: number;
  /** From the chips down to the amount. */
  readonly drop: number;
}

/** Less than this for each hand, and the stakes of a box lie in one stack. */
const MIN_STAKE_WIDTH = 46;

/** The place of a spot's stake, or of one of the `of` stakes on a box that has split. */
export function stakePlace(layout: Layout, { box, kind }: Spot, place = 0, of = 1): StakePlace {
  const { chip, label, stakeWidth } = layout;
  const { x, y, sideTargets } = at(layout.boxes, box);
  const target = kind !== 'main' && sideTargets[kind];
  if (target) {
    const centre = centreOf(target);
    const chipSize = Math.round(target.width * 0.68);
    // Spots that lie over their box have no room between them, so the amount stays inside the spot.
    const [rise, drop] = layout.spotsBeside ? [0, chipSize * 0.43 + label * 0.4] : [0.11, chipSize * 0.61];
    return {
      id: `${kind} ${box}`,
      ...centre,
      y: centre.y - target.width * rise,
      chipSize,
      width: target.width,
      drop,
    };
  }
  const width = Math.min(stakeWidth / of, chip * (of > 1 ? 2.3 : 4));
  return {
    id: handIdFor(box, place),
    x: x + ((of - 1) / 2 - place) * width,
    y: y + chip * 0.04,
    chipSize: Math.min(chip, Math.round(width * 0.7)),
    width,
    drop: (chip * BOX_RING_SIZE * FORESHORTENING) / 2 + label * 0.12,
  };
}

interface ShownStake {
  readonly amount: number;
  readonly returned?: number;
  /** The amount is shown as money won, and not only stated. */
  readonly paid?: boolean;
  readonly placed?: readonly number[];
}

/** A stake's chips, any winnings beside them, and the amount below. What is lost of a stake is gone. */
export function stakeNodes(
  context: SceneContext,
  { id, x, y, chipSize, width, drop }: StakePlace,
  { amount, returned = amount, paid = returned > amount, placed }: ShownStake,
): SceneNode[] {
  if (returned === 0) return [];
  const won = returned > amount;
  const size = won ? Math.min(chipSize, Math.floor(width * 0.47)) : chipSize;
  const stack = (role: string, value: number, shift: number): SceneNode =>
    node(
      `${role} ${id}`,
      { kind: 'stack', chips: chipStack(context, value, placed), size },
      { x: x + size * shift, y },
      LAYERS.chips,
    );
  const art = amountArt(context.layout, context.translator.figure(returned), width, paid);
  return [
    ...(won
      ? [stack('stake', amount, -0.52), stack('winnings', returned - amount, 0.52)]
      : [stack('stake', returned, 0)]),
    node(`amount ${id}`, art, { x, y: y + drop }, LAYERS.labels),
  ];
}

function amountArt({ label }: Layout, text: string, width: number, paid: boolean): Art & { kind: 'label' } {
  const size = Math.max(MIN_TAG, Math.round(label * 0.86));
  return { kind: 'label', tone: paid ? 'paid' : 'stake', text, size, maxWidth: Math.floor(width) - 1 };
}

/** The printed spots of a box's side bets. One that has chips on it goes without its name. */
function spotNodes(
  { layout, translator }: SceneContext,
  box: number,
  isTaken: (kind: SideBetKind) => boolean,
): SceneNode[] {
  const targets = Object.entries(at(layout.boxes, box).sideTargets) as [SideBetKind, Rect][];
  return targets.map(([kind, target]) => {
    const text = isTaken(kind) ? '' : translator.t(`felt.${kind}`);
    return node(
      `spot ${kind} ${box}`,
      { kind: 'spot', text, size: Math.round(target.width * 0.95) },
      centreOf(target),
      LAYERS.print,
    );
  });
}

/** The spots, and the chips put down for the next round. */
export function slipNodes(context: SceneContext, slip: BetSlip): SceneNode[] {
  return context.layout.boxes.flatMap(({ sideTargets }, box) => [
    ...spotNodes(context, box, (kind) => stakeOn(slip, { box, kind }) > 0),
    ...(['main', ...Object.keys(sideTargets)] as Spot['kind'][]).flatMap((kind) => {
      const placed = chipsOn(slip, { box, kind });
      return stakeNodes(context, stakePlace(context.layout, { box, kind }), { amount: sum(placed), placed });
    }),
  ]);
}

export function roundStakeNodes(
  context: SceneContext,
  round: ShownRound,
  { extras }: Arrangement,
  slip: BetSlip,
): SceneNode[] {
  const { layout } = context;
  const settled = round.stage === 'settled';
  const bets = extraBetsOf(round);
  const onBoxes = [...new Set(round.hands.map(({ box }) => box))].flatMap((box) => {
    const main = mainStakeNodes(context, round, box, slip);
    if (!layout.spotsBeside) return main;
    const own = bets.filter((bet) => bet.box === box);
    const side = own.flatMap(({ kind, amount, returned = amount }) => {
      if (kind === 'insurance') return [];
      const stake = {
        amount,
        returned,
        paid: settled && returned > amount,
        placed: chipsOn(slip, { box, kind }),
      };
      return stakeNodes(context, stakePlace(layout, { box, kind }), stake);
    });
    return [...main, ...side, ...spotNodes(context, box, (kind) => own.some((bet) => bet.kind === kind))];
  });
  const lines = extras.filter(({ bet }) => bet.kind !== 'insurance' || !round.insuranceLost);
  return [...onBoxes, ...lines.flatMap(({ bet, line }) => extraBetNodes(context, bet, line, settled, slip))];
}

function mainStakeNodes(context: SceneContext, round: ShownRound, box: number, slip: BetSlip): SceneNode[] {
  const { layout } = context;
  const spot = { box, kind: 'main' } as const;
  const placed = chipsOn(slip, spot);
  const stakes = round.hands
    .filter((hand) => hand.box === box)
    .map(
      ({ stake, surrendered, returned = surrendered && round.refund === undefined ? stake / 2 : stake }) => ({
        amount: stake,
        returned,
        placed,
      }),
    );
  if (layout.stakeWidth / stakes.length >= Math.max(MIN_STAKE_WIDTH, layout.chip * 0.95))
    return stakes.flatMap((stake, place) =>
      stakeNodes(context, stakePlace(layout, spot, place, stakes.length), stake),
    );
  const returned = sum(stakes.map((stake) => stake.returned));
  return stakeNodes(context, stakePlace(layout, spot), {
    amount: sum(stakes.map((stake) => Math.min(stake.amount, stake.returned))),
    returned,
    paid: returned > sum(stakes.map(({ amount }) => amount)),
    placed,
  });
}

/** On one line: the chips, the amount, and the name of the bet or of what it has won, as far as they fit. */
function extraBetNodes(
  context: SceneContext,
  bet: ExtraBet,
  line: Rect,
  settled: boolean,
  slip: BetSlip,
): SceneNode[] {
  const { layout, translator } = context;
  const { box, kind, amount, returned = amount, outcome } = bet;
  const id = `${kind} ${box}`;
  const centre = centreOf(line);
  const name = outcome
    ? sideBetOutcomeText(translator, outcome)
    : translator.t(kind === 'insurance' ? 'term.insurance' : `felt.${kind}`);
  const figure = translator.figure(returned);
  const plain = amountArt(layout, figure, line.width, settled && returned > amount);
  // A label's width is not known until it is painted, so these go by its letters.
  const widthOf = (text: string): number => plain.size * (1.1 + 0.33 * text.length);
  const fits = (text: string, width: number): boolean =>
    width >= 8 + text.length * Math.max(separateLetters(text) ? 4.4 : 5.4, plain.size * 0.2);
  if (kind !== 'insurance' && layout.spotsBeside)
    return fits(name, line.width)
      ? [node(`amount line ${id}`, { ...plain, text: name }, centre, LAYERS.labels)]
      : [];

  const size = Math.round(line.height * 1.08);
  const named = fits(name + figure, line.width - size);
  const withChips = fits(figure, line.width - size);
  const width = Math.min(line.width - (withChips ? size + 2 : 0), widthOf(named ? name + figure : figure));
  const art = { ...plain, ...(named && { text: name, lead: figure }), maxWidth: Math.floor(width) - 1 };
  const label = node(
    `amount ${id}`,
    art,
    { ...centre, x: centre.x + (withChips ? size / 2 : 0) },
    LAYERS.labels,
  );
  if (!withChips) return [label];
  const chips = chipStack(context, returned, kind === 'insurance' ? [] : chipsOn(slip, { box, kind }));
  return [
    node(
      `stake ${id}`,
      { kind: 'stack', chips: chips.slice(-3), size },
      { ...centre, x: centre.x - width / 2 },
      LAYERS.chips,
    ),
    label,
  ];
}
