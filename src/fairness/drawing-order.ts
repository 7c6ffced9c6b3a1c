import type { Card } from '../engine/cards.ts';
import type { HandView, RoundView } from '../engine/view.ts';

/** A view's cards as they left the shoe, with null for a card that is face down or missing. */
export function drawingOrder({ dealer, hands }: Pick<RoundView, 'dealer' | 'hands'>): (Card | null)[] {
  if (dealer.length === 0 && hands.length === 0) return [];
  const boxes = [...new Set(hands.map(({ box }) => box))].map((box) =>
    asDrawn(hands.filter((hand) => hand.box === box)),
  );
  return [
    ...[0, 1].flatMap((pass) => [...boxes, dealer].map((cards) => cards[pass] ?? null)),
    ...[...boxes, dealer].flatMap((cards) => cards.slice(2)),
  ];
}

/** Each hand of a split starts with a card of the pair, and both get a second before either draws. */
function asDrawn(handsOnBox: readonly HandView[]): (Card | null)[] {
  return [
    ...[0, 1].flatMap((place) => handsOnBox.map(({ cards }) => cards[place] ?? null)),
    ...handsOnBox.flatMap(({ cards }) => cards.slice(2)),
  ];
}
