// Bets that a box's first two cards and the dealer's face-up card decide. None of them draws a card.
import { RANKS, rankOf, suitOf, type Card } from './cards.ts';

export const SIDE_BET_KINDS = ['pairs', 'poker'] as const;
export type SideBetKind = (typeof SIDE_BET_KINDS)[number];

/** The lines of each paytable, the best first. */
export const SIDE_BET_LINES = {
  pairs: ['suited', 'coloured', 'mixed'],
  poker: ['suitedTrips', 'straightFlush', 'trips', 'straight', 'flush'],
} as const;

export type SideBetLine<Kind extends SideBetKind = SideBetKind> = (typeof SIDE_BET_LINES)[Kind][number];

/** For each side bet that a table has, what each line pays to 1. */
export type Paytables = { readonly [Kind in SideBetKind]?: Readonly<Record<SideBetLine<Kind>, number>> };

/** What is staked on each side bet, by box. */
export type SideBets = { readonly [Kind in SideBetKind]?: readonly number[] };

export interface SideBet {
  readonly box: number;
  readonly kind: SideBetKind;
  readonly stake: number;
}

export interface SideBetResult extends SideBet {
  readonly outcome: SideBetLine | 'lose';
  /** The stake and its winnings. They are paid when the round ends. */
  readonly returned: number;
}

export interface Paytable {
  readonly kind: SideBetKind;
  /** The best first. */
  readonly lines: readonly { readonly line: SideBetLine; readonly odds: number }[];
}

export function paytablesOf({ sideBets }: { readonly sideBets?: Paytables }): Paytable[] {
  if (!sideBets) return [];
  return SIDE_BET_KINDS.filter((kind) => sideBets[kind]).map((kind) => ({
    kind,
    lines: SIDE_BET_LINES[kind].map((line) => ({ line, odds: oddsOf(sideBets, kind, line) })),
  }));
}

function oddsOf(paytables: Paytables, kind: SideBetKind, line: SideBetLine): number {
  const odds = (paytables[kind] as Partial<Record<SideBetLine, number>> | undefined)?.[line];
  if (odds === undefined) throw new RangeError(`The paytable of ${kind} lacks the line ${line}`);
  return odds;
}

/** Each side bet that has a stake, by box and then by kind. */
export function listSideBets(sideBets: SideBets = {}): SideBet[] {
  return SIDE_BET_KINDS.flatMap((kind) => (sideBets[kind] ?? []).map((stake, box) => ({ box, kind, stake })))
    .filter(({ stake }) => stake !== 0)
    .sort((a, b) => a.box - b.box);
}

/** The `sideBets` field of a record or a command, to spread into it. A kind with no stake is left out. */
export function sideBetsField(
  list: readonly SideBet[],
  boxes: number,
): { sideBets?: Partial<Record<SideBetKind, number[]>> } {
  const sideBets: Partial<Record<SideBetKind, number[]>> = {};
  for (const kind of SIDE_BET_KINDS) {
    for (const bet of list) {
      if (bet.kind === kind) (sideBets[kind] ??= new Array<number>(boxes).fill(0))[bet.box] = bet.stake;
    }
  }
  return list.length > 0 ? { sideBets } : {};
}

/** A box's first two cards, and the dealer's face-up card. */
export type DecidingCards = readonly [Card, Card, Card];

export function settleSideBet(
  paytables: Paytables,
  { box, kind, stake }: SideBet,
  cards: DecidingCards,
): SideBetResult {
  const line = kind === 'pairs' ? pairsLine(cards) : pokerLine(cards);
  const returned = line ? stake * (oddsOf(paytables, kind, line) + 1) : 0;
  return { box, kind, stake, outcome: line ?? 'lose', returned };
}

function pairsLine([first, second]: DecidingCards): SideBetLine<'pairs'> | undefined {
  if (rankOf(first) !== rankOf(second)) return undefined;
  if (first === second) return 'suited';
  return isRed(first) === isRed(second) ? 'coloured' : 'mixed';
}

function isRed(card: Card): boolean {
  return suitOf(card) === 'H' || suitOf(card) === 'D';
}

/** An ace is low or high, but no straight goes round it. */
const RANKS_IN_ORDER = [...RANKS, 'A'].join('');

function pokerLine(cards: DecidingCards): SideBetLine<'poker'> | undefined {
  const flush = cards.every((card) => suitOf(card) === suitOf(cards[0]));
  const [a, b, c] = [rankOf(cards[0]), rankOf(cards[1]), rankOf(cards[2])];
  if (a === b && b === c) return flush ? 'suitedTrips' : 'trips';
  const orders = [a + b + c, a + c + b, b + a + c, b + c + a, c + a + b, c + b + a];
  if (orders.some((order) => RANKS_IN_ORDER.includes(order))) return flush ? 'straightFlush' : 'straight';
  return flush ? 'flush' : undefined;
}
