import { at } from './errors.ts';
import { isBlackjack, type Hand } from './hand.ts';
import type { Result } from './payout.ts';
import type { Action } from './rules.ts';
import { listSideBets, sideBetsField, type SideBet, type SideBetKind, type SideBets } from './side-bets.ts';

/** A hand's money. A `Hand` and a `HandView` both fit, so all that is here works from public fields. */
type StakedHand = Pick<Hand, 'box' | 'cards' | 'stake'> &
  Partial<Pick<Hand, 'insurance' | 'doubled'> & Result>;

/** One amount at risk in a round. Every total is a sum over these, so a new kind of bet is added here alone. */
export interface Stake {
  readonly kind: 'main' | 'insurance' | SideBetKind;
  readonly box: number;
  readonly amount: number;
  /** Undefined until the round is settled. */
  readonly returned: number | undefined;
}

/** A round keeps its results beside its hands, and a view keeps them on its hands. */
export interface StakedRound {
  readonly hands: readonly StakedHand[];
  readonly results?: readonly Result[];
  readonly sideBets?: readonly (SideBet & { readonly returned?: number })[];
}

export function stakesOf({ hands, results, sideBets }: StakedRound): Stake[] {
  const stakes = hands.map((hand, index): Stake => {
    return { kind: 'main', box: hand.box, amount: hand.stake, returned: (results?.[index] ?? hand).returned };
  });
  hands.forEach((hand, index) => {
    if (!hand.insurance) return;
    const returned = (results?.[index] ?? hand).insuranceReturned;
    stakes.push({ kind: 'insurance', box: hand.box, amount: hand.insurance, returned });
  });
  sideBets?.forEach(({ kind, box, stake, returned }) => {
    // The deal decides a side bet, but it is paid with the hands.
    stakes.push({
      kind,
      box,
      amount: stake,
      returned: stakes[0]?.returned === undefined ? undefined : returned,
    });
  });
  return stakes;
}

export function totalStaked(stakes: readonly Stake[]): number {
  return stakes.reduce((sum, { amount }) => sum + amount, 0);
}

export function totalReturned(stakes: readonly Stake[]): number {
  return stakes.reduce((sum, { returned = 0 }) => sum + returned, 0);
}

/** What a deal is asked for, as a record and a command hold it. */
export interface OpeningBets {
  readonly bets: readonly number[];
  readonly sideBets?: SideBets;
}

/** Opening bets that were just made, and so fit a command's writable lists. */
export type NewBets = { bets: number[] } & ReturnType<typeof sideBetsField>;

export function openingBets({ hands, sideBets = [] }: StakedRound, boxes: number): NewBets {
  const bets = Array.from({ length: boxes }, (_, box) => {
    const hand = hands.find((candidate) => candidate.box === box);
    return hand ? hand.stake / (hand.doubled ? 2 : 1) : 0;
  });
  return { bets, ...sideBetsField(sideBets, boxes) };
}

/** Main and side stakes are taken as one. */
export function costOfDeal({ bets, sideBets }: OpeningBets): number {
  return [...bets, ...listSideBets(sideBets).map(({ stake }) => stake)].reduce((sum, bet) => sum + bet, 0);
}

export type Offer = 'insurance' | 'even-money';

type OfferedHand = Pick<Hand, 'cards' | 'stake' | 'noEvenMoney'>;

export function offerFor(hand: OfferedHand): Offer {
  return isBlackjack(hand.cards) && !hand.noEvenMoney ? 'even-money' : 'insurance';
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
    case 'hit':
    case 'stand':
    case 'surrender':
    case 'decline':
    case 'decline-all':
      return 0;
  }
}
