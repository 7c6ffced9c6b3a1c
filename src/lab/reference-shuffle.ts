// The published steps, written out again with Node's own HMAC and real swaps. No round is dealt by this.
import { createHmac } from 'node:crypto';
import type { Card } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import { layOut } from '../engine/shoe.ts';
import type { Seeds } from './samples.ts';

export interface Draw {
  /** How many cards were left to choose from. */
  readonly left: number;
  readonly number: number;
  readonly swappedWith: number;
  readonly card: Card;
}

/** A number from this one on is skipped, when so many cards are left. */
export function firstSkipped(left: number): number {
  return 2 ** 32 - (2 ** 32 % left);
}

export function referenceShuffle(decks: number, { serverSeed, clientSeed }: Seeds): Draw[] {
  const shoe = layOut(decks);
  const draws: Draw[] = [];
  for (let counter = 0; draws.length < shoe.length; counter++) {
    const block = createHmac('sha256', Buffer.from(serverSeed, 'hex'))
      .update(`${clientSeed}:${counter}`)
      .digest();
    for (let offset = 0; offset < block.length && draws.length < shoe.length; offset += 4) {
      const left = shoe.length - draws.length;
      const number = block.readUInt32BE(offset);
      if (number >= firstSkipped(left)) continue;
      const swappedWith = draws.length + (number % left);
      const card = at(shoe, swappedWith);
      shoe[swappedWith] = at(shoe, draws.length);
      draws.push({ left, number, swappedWith, card });
    }
  }
  return draws;
}
