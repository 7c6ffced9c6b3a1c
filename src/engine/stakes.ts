import { at } from './errors.ts';
import { isBlackjack, type Hand } from './hand.ts';
import type { Result } from './payout.ts';
import { BOXES, type Action } from './rules.ts';

/** A hand's money. A `Hand` and a `HandView` both fit, so all that is here works from public fields. */
type StakedHand = Pick<Hand, 'box' | 'cards' | 'stake'> &
  Partial<Pick<Hand, 'insurance' | 'doubled'> & Result>;

/** One amount at risk in a round. Every total is a sum over these, so a new kind of bet is added here alone. */
export interface Stake {
  readonly kind: 'main' | 'insurance';
  readonly box: number;
  readonly amount: number;
  /** Undefined until the round is settled. */
  readonly returned: number | undefined;
}

/** A round keeps its results beside its hands, and a view keeps them on its hands. */
export function stakesOf({
  hands,
  results,
}: {
  readonly hands: readonly StakedHand[];
  readonly results?: readonly Result[];
}): Stake[] {
  const stakes = hands.map((hand, index): Stake => {
    return { kind: 'main', box: hand.box, amount: hand.stake, returned: (results?.[index] ?? hand).returned };
  });
  hands.forEach((hand, index) => {
    if (!hand.insurance) return;
    const returned = (results?.[index] ?? hand).insuranceReturned;
    stakes.push({ kind: 'insurance', box: hand.box, amount: hand.insurance, returned });
  });
  return stakes;
}

export function totalStaked(stakes: readonly Stake[]): number {
  return stakes.reduce((sum, { amount }) => sum + amount, 0);
}

export function totalReturned(stakes: readonly Stake[]): number {
  return stakes.reduce((sum, { returned = 0 }) => sum + returned, 0);
}

export function openingBets(hands: readonly StakedHand[]): number[] {
  return Array.from({ length: BOXES }, (_, box) => {
    const hand = hands.find((candidate) => candidate.box === box);
    return hand ? hand.stake / (hand.doubled ? 2 : 1) : 0;
  });
}

export type Offer = 'insurance' | 'even-money';

type OfferedHand = Pick<Hand, 'cards' | 'stake'>;

export function offerFor(hand: OfferedHand): Offer {
  return isBlackjack(hand.cards) ? 'even-money' : 'insurance';
}

export function priceOfOffer(hand: OfferedHand): number {
  return offerFor(hand) === 'insurance' ? hand.stake / 2 : 0;
}

/** The further stake that an allowed action takes. */
export function cost(
  { hands, active }: { readonly hands: readonly OfferedHand[]; readonly active: number | null },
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
