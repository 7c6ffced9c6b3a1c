import type { Card } from './cards.ts';
import { isBlackjack } from './hand.ts';
import { at } from './list.ts';

export const ACTIONS = [
  'hit',
  'stand',
  'double',
  'split',
  'accept',
  'decline',
  'accept-all',
  'decline-all',
] as const;
export type Action = (typeof ACTIONS)[number];

export type Offer = 'insurance' | 'even-money';

interface Staked {
  readonly cards: readonly Card[];
  readonly stake: number;
}

export function offerFor(hand: Staked): Offer {
  return isBlackjack(hand.cards) ? 'even-money' : 'insurance';
}

export function priceOfOffer(hand: Staked): number {
  return offerFor(hand) === 'insurance' ? hand.stake / 2 : 0;
}

/** The further stake that an allowed action takes. It reads public fields only, so a view will do. */
export function cost(
  { hands, active }: { readonly hands: readonly Staked[]; readonly active: number | null },
  action: Action,
): number {
  if (active === null) return 0;
  switch (action) {
    case 'double':
    case 'split':
      return at(hands, active).stake;
    case 'accept':
      return priceOfOffer(at(hands, active));
    case 'accept-all':
      return hands.slice(active).reduce((sum, hand) => sum + priceOfOffer(hand), 0);
    default:
      return 0;
  }
}
