import type { Table } from '../../config/table.ts';
import { sum } from '../game/bet-slip.ts';
import type { Words } from '../i18n/words.ts';
import type { ChipFace } from './pieces.ts';

/** The colours that casinos use, by value in whole units of the currency. */
const USUAL = new Map([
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
const CHANGE: ChipFace = { colour: 0x9a9488, label: '' };
const TALLEST_STACK = 10;

export interface ChipSet {
  face(value: number): ChipFace;
  /** The chips that make an amount, from the bottom up: those `placed`, once or twice over, if they do. */
  stack(amount: number, placed?: readonly number[]): ChipFace[];
}

export function chipSet({ chips, currency }: Table, words: Words): ChipSet {
  const usual = chips.map((value) => USUAL.get(value / 10 ** currency.decimals));
  const unused = [...USUAL.values()].filter((colour) => !usual.includes(colour));
  const faces = new Map(
    chips.map((value, index) => [
      value,
      { colour: usual[index] ?? unused.shift() ?? CHANGE.colour, label: words.chipFigure(value) },
    ]),
  );
  const largestFirst = [...faces].reverse();
  const faceOf = (value: number): ChipFace => faces.get(value) ?? CHANGE;
  return {
    face: faceOf,
    stack(amount, placed = []) {
      const same = [placed, [...placed, ...placed]].find((values) => sum(values) === amount);
      if (same && same.length <= TALLEST_STACK) return same.map(faceOf);
      const stack: ChipFace[] = [];
      let left = amount;
      for (const [value, face] of largestFirst) {
        stack.push(...Array<ChipFace>(Math.min(Math.floor(left / value), TALLEST_STACK)).fill(face));
        left %= value;
      }
      return (left > 0 ? [CHANGE, ...stack] : stack).slice(0, TALLEST_STACK);
    },
  };
}
