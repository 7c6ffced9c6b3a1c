import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import { placeInBox, type ShownRound } from '../game/shown-round.ts';
import type { Point, Pose } from '../layout/geometry.ts';

export type Tone = 'plain' | 'active' | 'good' | 'bad' | 'even' | 'stake' | 'paid' | 'lost' | 'prompt';

export interface ChipFace {
  readonly colour: number;
  /** Empty on the odd change that no chip of the table makes up. */
  readonly label: string;
}

/** What a node looks like. Equal art shares one texture. `size` is a width, but a label's is its height. */
export type Art = { readonly size: number } & (
  | { readonly kind: 'card'; readonly card: Card }
  | { readonly kind: 'back'; readonly lifted: number }
  | { readonly kind: 'stack'; readonly chips: readonly ChipFace[] }
  | { readonly kind: 'rail-chip'; readonly chip: ChipFace; readonly picked: boolean }
  | {
      readonly kind: 'label';
      readonly tone: Tone;
      readonly text: string;
      /** A total or an amount, set off before the text. */
      readonly lead?: string;
      readonly maxWidth: number;
    }
  | { readonly kind: 'spot'; readonly text: string }
  | { readonly kind: 'felt-text' | 'box' | 'halo' | 'vacancy' | 'ring' }
);

export const LAYERS = { print: -100, glow: 0, rail: 100, chips: 200, cards: 300, labels: 400, air: 500 };

/** One sprite on the table, placed by its middle. A node keeps its key from one moment to the next. */
export interface SceneNode extends Pose {
  readonly key: string;
  readonly art: Art;
  readonly layer: number;
}

/** Names a hand in its nodes' keys: its box, and a letter for its place in the box. */
export function handIdFor(box: number, place = 0): string {
  return `${box}${'abcd'.charAt(place)}`;
}

export function handIdOf(round: ShownRound, index: number): string {
  return handIdFor(at(round.hands, index).box, placeInBox(round, index).place);
}

export function cardKey(handId: string, index: number): string {
  return `card ${handId} ${index}`;
}

export const DEALER = 'dealer';

export function node(key: string, art: Art, { x, y }: Point, layer: number): SceneNode {
  return { key, art, x, y, rotation: 0, layer };
}
