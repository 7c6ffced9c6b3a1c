import { at } from '../../engine/errors.ts';
import { SIDE_BET_KINDS, sideBetsField, type SideBetKind } from '../../engine/side-bets.ts';
import type { NewBets } from '../../engine/stakes.ts';

/** A place on the felt that takes chips: a box, or one of the side bets beside it. */
export interface Spot {
  readonly box: number;
  readonly kind: 'main' | SideBetKind;
}

export interface PlacedChip extends Spot {
  /** A chip's value, or a whole stake that was put down at once. */
  readonly value: number;
  /** It was put down with the one before it, and one Undo takes both back. */
  readonly withPrevious?: boolean;
}

/** The chips put down for the next round, in the order that Undo reverses. */
export type BetSlip = readonly PlacedChip[];

export function chipsOn(slip: BetSlip, { box, kind }: Spot): number[] {
  return slip.filter((chip) => chip.box === box && chip.kind === kind).map((chip) => chip.value);
}

export function stakeOn(slip: BetSlip, spot: Spot): number {
  return sum(chipsOn(slip, spot));
}

export function slipTotal(slip: BetSlip): number {
  return sum(slip.map(({ value }) => value));
}

export function betsOn(slip: BetSlip, boxes: number): NewBets {
  const bets = Array.from({ length: boxes }, (_, box) => stakeOn(slip, { box, kind: 'main' }));
  const sideBets = bets
    .flatMap((_, box) => SIDE_BET_KINDS.map((kind) => ({ box, kind, stake: stakeOn(slip, { box, kind }) })))
    .filter(({ stake }) => stake > 0);
  return { bets, ...sideBetsField(sideBets, boxes) };
}

export function withoutLastMove(slip: BetSlip): BetSlip {
  return slip.slice(0, slip.map(({ withPrevious = false }) => withPrevious).lastIndexOf(false));
}

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

export const CHIPS_IN_VIEW = 5;

/** `first` and `picked` index `chips`. */
export interface ChipRail {
  readonly chips: readonly number[];
  readonly first: number;
  readonly picked: number;
}

export function newRail(chips: readonly number[], min: number): ChipRail {
  const fromMin = chips.findIndex((chip) => chip >= min);
  const picked = fromMin < 0 ? chips.length - 1 : fromMin;
  return { chips, first: Math.min(picked, lastFirst(chips)), picked };
}

/** A picked chip that the others have scrolled past stays at that end, so that nobody bets one unseen. */
export function chipsInView(rail: ChipRail): readonly number[] {
  const inView = rail.chips.slice(rail.first, rail.first + CHIPS_IN_VIEW);
  inView[clamp(rail.picked - rail.first, 0, inView.length - 1)] = pickedChip(rail);
  return inView;
}

export function pickedChip({ chips, picked }: ChipRail): number {
  return at(chips, picked);
}

export function scrollRail(rail: ChipRail, by: number): ChipRail {
  return { ...rail, first: clamp(rail.first + by, 0, lastFirst(rail.chips)) };
}

export function pickOnRail(rail: ChipRail, index: number): ChipRail {
  const picked = clamp(index, 0, rail.chips.length - 1);
  if (picked === rail.picked) return rail;
  return { ...rail, first: clamp(rail.first, picked - CHIPS_IN_VIEW + 1, picked), picked };
}

/** Steps down from a chip that the balance no longer covers. */
export function pickAffordable(rail: ChipRail, balance: number): ChipRail {
  return pickOnRail(rail, Math.min(rail.picked, rail.chips.filter((chip) => chip <= balance).length - 1));
}

function lastFirst(chips: readonly number[]): number {
  return Math.max(0, chips.length - CHIPS_IN_VIEW);
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
