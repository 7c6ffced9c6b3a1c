import { BOXES } from '../../engine/rules.ts';

export interface PlacedChip {
  readonly box: number;
  readonly value: number;
}

/** The chips put down for the next round, in the order that Undo reverses. */
export type BetSlip = readonly PlacedChip[];

export function chipsOn(slip: BetSlip, box: number): number[] {
  return slip.filter((chip) => chip.box === box).map((chip) => chip.value);
}

export function betsOn(slip: BetSlip): number[] {
  return Array.from({ length: BOXES }, (_, box) => sum(chipsOn(slip, box)));
}

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
