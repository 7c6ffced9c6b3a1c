// The strategy chart in the usual letters, for `rtp` and the laboratory's pack.
import { ACE } from '../engine/cards.ts';
import { splitHandsOf, type Play, type Rules } from '../engine/rules.ts';
import { UP_CARDS, type Cell, type Row } from './chart.ts';

const LETTERS: Readonly<Record<Play, string>> = {
  hit: 'H',
  stand: 'S',
  double: 'D',
  split: 'P',
  surrender: 'R',
};

export const HEADINGS: Readonly<Record<Row['kind'], string>> = { hard: 'Hard', soft: 'Soft', pair: 'Pairs' };

export function nameOf(value: number): string {
  return value === ACE ? 'A' : String(value);
}

export function labelOf({ kind, number }: Row): string {
  return kind === 'hard' ? String(number) : `${nameOf(kind === 'soft' ? ACE : number)}-${nameOf(number)}`;
}

export function markOf({ play, otherwise, exceptions }: Cell): string {
  const orStand = (play === 'double' || play === 'surrender') && otherwise === 'stand';
  return LETTERS[play] + (orStand ? 's' : '') + (exceptions.length > 0 ? '*' : '');
}

/** The lines under a chart: the key to its letters, its starred hands, and how far to split again. */
export function chartNotes(chart: readonly Row[], rules: Rules): string[] {
  return [
    'H hit   S stand   P split   D double, or else hit   Ds double, or else stand',
    ...(rules.surrender ? ['R surrender, or else hit   Rs surrender, or else stand'] : []),
    ...exceptions(chart),
    ...resplits(chart, splitHandsOf(rules)),
  ];
}

function exceptions(chart: readonly Row[]): string[] {
  return chart
    .flatMap(({ cells }) => cells.flatMap((cell) => cell.exceptions))
    .map(
      ({ opening: { cards, upCard }, play }) =>
        `* but ${play} ${cards[1]}-${cards[0]} against ${nameOf(upCard)}`,
    );
}

function resplits(chart: readonly Row[], allowed: number): string[] {
  if (allowed === 2) return [];
  const fewer = chart.flatMap((row) => {
    const limits = new Set(row.cells.flatMap(({ mostHands }) => mostHands ?? []));
    return [...limits]
      .filter((limit) => limit < allowed)
      .map((limit) => {
        const upCards = UP_CARDS.filter((_, column) => row.cells[column]?.mostHands === limit);
        const against = limits.size > 1 ? ` against ${upCards.map(nameOf).join(', ')}` : '';
        return `but stop at ${limit} hands with ${labelOf(row)}${against}`;
      });
  });
  return ['', `Where the chart splits, split the same pair again, up to ${allowed} hands`, ...fewer];
}
