import { at } from '../engine/errors.ts';
import type { Play } from '../engine/rules.ts';
import type { Opening } from './return.ts';
import { UNSPLIT } from './split.ts';
import { holdingOf, VALUES } from './values.ts';
import { ACE } from '../engine/cards.ts';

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
