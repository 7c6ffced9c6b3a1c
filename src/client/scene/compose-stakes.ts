import { at } from '../../engine/errors.ts';
import type { SideBetKind } from '../../engine/side-bets.ts';
import { chipsOn, stakeOn, sum, type BetSlip, type Spot } from '../game/betting.ts';
import { extraBetsOf, shownReturn, type ShownRound } from '../game/shown-round.ts';
import { sideBetOutcomeText } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import type { Arrangement, LineBet } from '../layout/arrangement.ts';
import { centreOf, type Point, type Rect } from '../layout/geometry.ts';
import type { Layout } from '../layout/layout.ts';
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

/** The chips that make an amount, the highest on top: those `placed`, once or twice over, if they do. */
export function chipStack(context: SceneContext, amount: number, placed: readonly number[] = []): ChipFace[] {
  const { chips } = context.table;
  const values =
    [placed, [...placed, ...placed]].find(
      (stack) =>
        sum(stack) === amount &&
        stack.length <= MAX_STACK_CHIPS &&
        stack.every((value) => chips.includes(value)),
    ) ?? fewestChips(chips, amount);
  return [...values]
    .sort((a, b) => a - b)
    .slice(-MAX_STACK_CHIPS)
    .map((value) => chipFace(context, value));
}

function fewestChips(chips: readonly number[], amount: number): number[] {
  const values: number[] = [];
  let left = amount;
  for (const value of [...chips].reverse()) {
    values.push(...Array<number>(Math.min(Math.floor(left / value), MAX_STACK_CHIPS)).fill(value));
    left %= value;
  }
  return left > 0 ? [...values, left] : values;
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
  const { chip, amount, stakeWidth } = layout;
  const { x, y, sideTargets } = at(layout.boxes, box);
  const target = kind !== 'main' && sideTargets[kind];
  if (target) {
    const centre = centreOf(target);
    const chipSize = Math.round(target.width * 0.68);
    // Spots that lie over their box have no room between them, so the amount stays inside the spot.
    const [rise, drop] = layout.spotsBeside ? [0, chipSize * 0.46 + amount / 2] : [0.11, chipSize * 0.61];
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
    y,
    chipSize: Math.min(chip, Math.round(width * 0.7)),
    width,
    drop: (chip + amount) / 2,
  };
}

interface ShownStake {
  readonly amount: number;
  readonly returned?: number | undefined;
  /** A win is shown as money won, and not only stated. */
  readonly settled?: boolean;
  readonly placed?: readonly number[];
}

type Label = Art & { kind: 'label' };

/** A stake's chips, any winnings beside them, and its mark below. A lost stake leaves its mark alone. */
function stakeNodes(
  context: SceneContext,
  { id, x, y, chipSize, width, drop }: StakePlace,
  stake: ShownStake,
): SceneNode[] {
  const { amount, returned = amount, placed } = stake;
  if (amount === 0) return [];
  const won = returned > amount;
  const size = won ? Math.min(chipSize, Math.floor(width * 0.47)) : chipSize;
  const stack = (role: string, chips: ChipFace[], shift: number): SceneNode =>
    node(`${role} ${id}`, { kind: 'stack', chips, size }, { x: x + size * shift, y }, LAYERS.chips);
  const mark = markOf(context, stake, width);
  // Beside the change stands the stake that it adds to or comes off.
  const lead = context.translator.figure(amount);
  const both = returned > 0 && returned !== amount && fits(mark, lead + mark.text, width - 6);
  const label = node(`amount ${id}`, both ? { ...mark, lead } : mark, { x, y: y + drop }, LAYERS.labels);
  if (returned === 0) return [label];
  return [
    stack('stake', chipStack(context, Math.min(amount, returned), placed), won ? -0.52 : 0),
    // Winnings come in the fewest chips, however small the chips of the stake are.
    ...(won ? [stack('winnings', chipStack(context, returned - amount), 0.52)] : []),
    label,
  ];
}

/** The stake while it is open or has come back, and otherwise what it has won or lost. */
function markOf(
  { layout, translator: { figure } }: SceneContext,
  { amount, returned = amount, settled }: ShownStake,
  width: number,
): Label {
  const change = returned - amount;
  return {
    kind: 'label',
    tone: change < 0 ? 'lost' : change > 0 && settled ? 'paid' : 'stake',
    text: change === 0 ? figure(amount) : `${change > 0 ? '+' : '−'}${figure(Math.abs(change))}`,
    size: layout.amount,
    maxWidth: Math.floor(width) - 1,
  };
}

/** A label's width is not known until it is painted, so this goes by its letters, at its full size. */
export function likelyWidth(size: number, text: string): number {
  return size * (1.1 + 0.33 * text.length);
}

/** Whether a text stays easy to read in a width, or with `leeway` above 1, just readable. */
function fits({ size }: Label, text: string, width: number, leeway = 1): boolean {
  return width >= 8 + (text.length * Math.max(separateLetters(text) ? 4.9 : 5.6, size * 0.23)) / leeway;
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
    const side = own.flatMap(({ kind, amount, returned }) => {
      if (kind === 'insurance') return [];
      const stake = { amount, returned, settled, placed: chipsOn(slip, { box, kind }) };
      return stakeNodes(context, stakePlace(layout, { box, kind }), stake);
    });
    const isTaken = (kind: SideBetKind): boolean =>
      own.some((bet) => bet.kind === kind && bet.returned !== 0);
    return [...main, ...side, ...spotNodes(context, box, isTaken)];
  });
  return [...onBoxes, ...extras.flatMap(({ bet, line }) => extraBetNodes(context, bet, line, settled, slip))];
}

function mainStakeNodes(context: SceneContext, round: ShownRound, box: number, slip: BetSlip): SceneNode[] {
  const { layout } = context;
  const spot = { box, kind: 'main' } as const;
  const hands = round.hands.filter((hand) => hand.box === box);
  const apart = layout.stakeWidth / hands.length >= Math.max(MIN_STAKE_WIDTH, layout.chip * 0.95);
  return (apart ? hands.map((hand) => [hand]) : [hands]).flatMap((stacked, place, { length }) => {
    const returned = sum(stacked.map((hand) => shownReturn(round, hand) ?? hand.stake));
    const where = stakePlace(layout, spot, place, length);
    // The mark of a lost stake takes the place of its chips.
    return stakeNodes(context, returned === 0 ? { ...where, drop: 0 } : where, {
      amount: sum(stacked.map(({ stake }) => stake)),
      returned,
      settled: round.stage === 'settled',
      placed: chipsOn(slip, spot),
    });
  });
}

/** The full name of a bet, or of what it has won, and a short one. */
function namesOf(translator: Translator, { kind, outcome, returned, both }: LineBet): [string, string] {
  const { t } = translator;
  if (kind === 'insurance') return [t('term.insurance'), t('felt.insuranceShort')];
  if (both) return [t('term.sideBets'), t('felt.side')];
  const short = t(`felt.${kind}`);
  return [outcome && returned ? sideBetOutcomeText(translator, outcome) : short, short];
}

/** On one line: the chips, the mark, and the name of the bet or of what it has won, as far as they fit. */
function extraBetNodes(
  context: SceneContext,
  bet: LineBet,
  line: Rect,
  settled: boolean,
  slip: BetSlip,
): SceneNode[] {
  const { layout, translator } = context;
  const { box, kind, amount, returned = amount } = bet;
  const id = `${kind} ${box}`;
  const centre = centreOf(line);
  const mark = markOf(context, { amount, returned, settled }, line.width);
  const [longName, shortName] = namesOf(translator, bet);
  const nameBeside = (figure: string): string | undefined =>
    [longName, shortName].find((name) =>
      fits(mark, name + figure, line.width, name === shortName ? 1.25 : 1),
    );
  if (kind !== 'insurance' && layout.spotsBeside)
    return [node(`amount line ${id}`, { ...mark, text: nameBeside('') ?? shortName }, centre, LAYERS.labels)];

  const name = nameBeside(mark.text);
  const text = (name ?? '') + mark.text;
  const size = Math.round(line.height * 1.08);
  const chipRoom = returned > 0 && likelyWidth(mark.size, text) * 0.95 + size < line.width ? size + 2 : 0;
  const width = Math.min(line.width - chipRoom * 1.15, likelyWidth(mark.size, text) + 4);
  const art = { ...mark, ...(name && { text: name, lead: mark.text }), maxWidth: Math.floor(width) - 2 };
  const label = node(`amount ${id}`, art, { ...centre, x: centre.x + chipRoom / 2 }, LAYERS.labels);
  if (chipRoom === 0) return [label];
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
