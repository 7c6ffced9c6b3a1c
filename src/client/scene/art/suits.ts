import type { Suit } from '../../../engine/cards.ts';
import { apart, fill, type Brush } from './brush.ts';

/** Paths, 100 tall, because the suit signs are in no Latin font subset. */
const OUTLINES: Record<Suit, string> = {
  S: 'M0-50C12-26 42-10 42 14 42 34 16 38 5 22 6 36 10 44 16 50H-16C-10 44-6 36-5 22-16 38-42 34-42 14-42-10-12-26 0-50Z',
  H: 'M0 48C-12 26-46 4-46-22-46-50-8-54 0-24 8-54 46-50 46-22 46 4 12 26 0 48Z',
  D: 'M0-52Q18-22 40 0 18 22 0 52-18 22-40 0-18-22 0-52Z',
  C: 'M0-50A22 22 0 0 1 16-12 22 22 0 1 1 5 18C6 36 10 44 16 50H-16C-10 44-6 36-5 18A22 22 0 1 1-16-12 22 22 0 0 1 0-50Z',
};

export function inkOf(suit: Suit): string {
  return suit === 'H' || suit === 'D' ? '#c4202f' : '#15181d';
}

/** A negative size turns the sign upside down. */
export function paintSuit(
  brush: Brush,
  suit: Suit,
  x: number,
  y: number,
  size: number,
  ink = inkOf(suit),
): void {
  apart(brush, () => {
    brush.translate(x, y);
    brush.scale(size / 100, size / 100);
    fill(brush, ink, new Path2D(OUTLINES[suit]));
  });
}
