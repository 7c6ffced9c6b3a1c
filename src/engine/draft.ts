import type { Card } from './cards.ts';
import type { RoundEvent } from './events.ts';
import type { Hand } from './hand.ts';
import { at } from './list.ts';
import type { Rules } from './rules.ts';
import type { Shoe } from './shoe.ts';
import type { Round } from './state.ts';

type Writable<Fields, Changed> = {
  -readonly [Field in Exclude<keyof Fields, keyof Changed>]: Fields[Field];
} & Changed;
export type DraftHand = Writable<Hand, { cards: Card[] }>;

/** The next round while one step builds it. It is a copy, so the step may change it freely. */
export interface Draft {
  readonly round: Writable<Round, { dealer: Card[]; hands: DraftHand[] }>;
  readonly events: RoundEvent[];
  readonly shoe: Shoe;
}

export class ShoeIsEmpty extends Error {}

export function newDraft(rules: Rules, shoe: Shoe): Draft {
  return {
    round: { rules, phase: 'play', dealer: [], hands: [], active: null, drawn: 0, results: [] },
    events: [],
    shoe,
  };
}

/** The copies name each field because a spread is several times slower. */
export function draftOf({ rules, phase, dealer, hands, active, drawn, results }: Round, shoe: Shoe): Draft {
  const round = { rules, phase, dealer: dealer.slice(), hands: hands.map(copyOf), active, drawn, results };
  return { round, events: [], shoe };
}

function copyOf({ box, cards, stake, insurance, split, doubled, evenMoney }: Hand): DraftHand {
  return { box, cards: cards.slice(), stake, insurance, split, doubled, evenMoney };
}

export function newHand(box: number, stake: number): DraftHand {
  return { box, cards: [], stake, insurance: 0, split: false, doubled: false, evenMoney: false };
}

export function dealToHand(draft: Draft, hand: number): void {
  const card = draw(draft);
  at(draft.round.hands, hand).cards.push(card);
  draft.events.push({ type: 'card', hand, card });
}

export function dealToDealer(draft: Draft, faceUp: boolean): void {
  const card = draw(draft);
  draft.round.dealer.push(card);
  draft.events.push({ type: 'dealer-card', card: faceUp ? card : null });
}

function draw({ round, shoe }: Draft): Card {
  const card = shoe(round.drawn);
  if (card === undefined) throw new ShoeIsEmpty();
  round.drawn++;
  return card;
}
