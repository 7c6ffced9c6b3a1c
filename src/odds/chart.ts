import { ACE, valueOf, type Card } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import type { Action, Play } from '../engine/rules.ts';
import type { Opening } from './return.ts';
import { UNSPLIT } from './split.ts';
import { holdingOf, VALUES } from './values.ts';

export const UP_CARDS: readonly number[] = [...VALUES.slice(1), ACE];

export interface Cell {
  readonly play: Play;
  /** The better of the two plays that are always allowed. */
  readonly otherwise: 'hit' | 'stand';
  /** For a split: a pair is split again while the box holds fewer hands than this. */
  readonly mostHands: number | undefined;
  /** The row's hands that are better played another way. */
  readonly exceptions: readonly { readonly opening: Opening; readonly play: Play }[];
}

export interface Row {
  readonly kind: 'hard' | 'soft' | 'pair';
  /** A hard total, or the card beside the ace, or the card that is paired. */
  readonly number: number;
  /** In the order of `UP_CARDS`. */
  readonly cells: readonly Cell[];
}

/** Best play for a box's first two cards. A hard total gets the play that is best over all its hands. */
export function chartOver(openings: readonly Opening[]): Row[] {
  const playable = openings.filter(({ cards }) => holdingOf(cards).total < 21);
  return (['hard', 'soft', 'pair'] as const).flatMap((kind) => {
    const ofKind = playable.filter((opening) => kindOf(opening) === kind);
    return [...new Set(ofKind.map(numberOf))]
      .sort((a, b) => a - b)
      .map((number) => {
        const inRow = ofKind.filter((opening) => numberOf(opening) === number);
        const cells = UP_CARDS.map((card) => cellFor(inRow.filter(({ upCard }) => upCard === card)));
        return { kind, number, cells };
      });
  });
}

function kindOf({ cards: [low, high] }: Opening): Row['kind'] {
  if (low === high) return 'pair';
  return low === ACE ? 'soft' : 'hard';
}

function numberOf(opening: Opening): number {
  const [low, high] = opening.cards;
  return kindOf(opening) === 'hard' ? low + high : high;
}

function cellFor(openings: readonly Opening[]): Cell {
  const gain = (play: Play): number =>
    openings.reduce(
      (sum, { analysis, cards, chance }) => sum + chance * analysis.evaluate(play, cards).gain,
      0,
    );
  const bests = openings.map((opening) => ({
    opening,
    play: opening.analysis.best(opening.cards).play,
  }));
  const play = bests.map((best) => best.play).reduce((a, b) => (b !== a && gain(b) > gain(a) ? b : a));
  const { analysis, cards } = at(openings, 0);
  return {
    play,
    mostHands: play === 'split' ? analysis.split(cards[0]).worth(UNSPLIT).mostHands : undefined,
    otherwise: gain('stand') > gain('hit') ? 'stand' : 'hit',
    exceptions: bests.filter((best) => best.play !== play),
  };
}

/** A row of a player's chart. It is plain data, so that it can be sent to another thread. */
export interface ChartRow {
  readonly kind: Row['kind'];
  /** The totals that it stands for, or the card that is paired. */
  readonly from: number;
  readonly to: number;
  /** In the order of `UP_CARDS`. `orStand` says to stand where a double or a surrender is not open, and not to hit. */
  readonly cells: readonly { readonly play: Play; readonly orStand: boolean }[];
}

export type Chart = readonly ChartRow[];

/** Indexes into a chart, and into its row. */
export interface Place {
  readonly row: number;
  readonly column: number;
}

/** No two cards but a pair make these totals, which are played as their neighbours are. */
const HARD_TOTALS = { from: 4, to: 20 };

/** Neighbouring hard totals that are played alike share a row. */
export function plainChart(rows: readonly Row[]): Chart {
  const chart: ChartRow[] = [];
  rows.forEach(({ kind, number, cells: full }, index) => {
    const cells = full.map(({ play, otherwise }) => ({
      play,
      orStand: (play === 'double' || play === 'surrender') && otherwise === 'stand',
    }));
    const label = kind === 'soft' ? number + 11 : number;
    const above = chart.at(-1);
    const joins = kind === 'hard' && JSON.stringify(above?.cells) === JSON.stringify(cells);
    const from = index === 0 ? HARD_TOTALS.from : ((joins ? chart.pop()?.from : undefined) ?? label);
    const to = kind === 'hard' && rows[index + 1]?.kind !== 'hard' ? HARD_TOTALS.to : label;
    chart.push({ kind, from, to, cells });
  });
  return chart;
}

/** Where a hand of any length stands in a chart, and which of the open actions a reader of the chart takes. */
export function lookUp(
  chart: Chart,
  cards: readonly Card[],
  upCard: Card,
  open: readonly Action[],
): { place: Place; play: Play } {
  const values = cards.map(valueOf);
  const { total, soft } = holdingOf(values);
  // A pair that cannot be split goes by its total, but only two aces make a soft 12.
  const asPair = open.includes('split') || (soft && total === 12);
  const [kind, number] = asPair ? ['pair', at(values, 0)] : [soft ? 'soft' : 'hard', total];
  const row = chart.findIndex(
    (candidate) => candidate.kind === kind && number >= candidate.from && number <= candidate.to,
  );
  const column = UP_CARDS.indexOf(valueOf(upCard));
  const { play, orStand } = at(at(chart, row).cells, column);
  const otherwise = orStand || !open.includes('hit') ? 'stand' : 'hit';
  return { place: { row, column }, play: open.includes(play) ? play : otherwise };
}
