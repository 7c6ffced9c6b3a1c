// A flourish is light on the felt, under the cards, chips and figures, so it never hides a result.
import { celebrationOf, topLinesOf, type Celebration } from '../../game/celebration.ts';
import { placeInBox, type ShownRound } from '../../game/shown-round.ts';
import { centreOf } from '../../layout/geometry.ts';
import { cardKey, DEALER, handIdFor, handIdOf } from '../nodes.ts';
import { LightEffects } from './light-effects.ts';
import type { AnimationContext } from './moves.ts';

interface Times {
  /** When the results are on the table. */
  readonly at: number;
  /** When the winnings land. */
  readonly paidAt: number;
}

/** Adds the flourish of a settled round, if it has earned one. */
export function celebrate(context: AnimationContext, times: Times): void {
  const { round } = context.view;
  const celebration = round && celebrationOf(round);
  if (!celebration) return;
  const effects = new LightEffects(context, celebration);
  FLOURISHES[celebration](effects, round, times);
  for (const stack of context.animator.entering('stack')) effects.greet(stack, times.paidAt);
}

const FLOURISHES: Record<Celebration, (effects: LightEffects, round: ShownRound, times: Times) => void> = {
  /** The winnings alone are lit. */
  win(effects, _, { paidAt }) {
    effects.animator.soundAt = paidAt - 0.1;
  },

  /** A laurel grows round the two cards, and light runs across them. */
  blackjack(effects, round, { at }) {
    const duration = 1.25;
    effects.lowerLights(0.34, at, duration);
    round.hands.forEach(({ outcome }, hand) => {
      if (outcome !== 'blackjack') return;
      const id = handIdOf(round, hand);
      const cards = effects.cardsOf(id);
      const bounds = effects.boundsOf(cards, id);
      effects.glow(bounds, at, duration);
      effects.laurel(bounds, at, duration);
      cards.forEach((card, index) => effects.gild(card, at + index * 0.18, duration - index * 0.18));
    });
  },

  /** A sunburst opens behind the box, and the cards that made the line light up one by one. */
  'top-line'(effects, round, { at }) {
    const duration = 1.5;
    const keys = new Set<string>();
    effects.lowerLights(0.5, at, duration);
    for (const box of new Set(topLinesOf(round).map((bet) => bet.box))) {
      const first = round.hands.findIndex((hand) => hand.box === box);
      const id = handIdFor(box);
      // After a split, the pair's second card leads the next hand.
      const own = [
        cardKey(id, 0),
        placeInBox(round, first).of > 1 ? cardKey(handIdFor(box, 1), 0) : cardKey(id, 1),
      ];
      const bounds = effects.boundsOf(effects.find(own), id);
      effects.sunburst(bounds, at, duration);
      effects.glow(bounds, at, duration);
      for (const key of own) keys.add(key);
    }
    if (topLinesOf(round).some(({ kind }) => kind === 'poker')) keys.add(cardKey(DEALER, 0));
    effects.find([...keys]).forEach((card, index, all) => {
      const delay = (0.45 * index) / all.length;
      effects.gild(card, at + delay, duration - delay);
    });
  },

  /** The dealer's cards are knocked askew, and a ripple runs down the felt to light the hands that won. */
  'dealer-bust'(effects, round, { at }) {
    const cards = effects.cardsOf(DEALER);
    const from = centreOf(effects.boundsOf(cards, DEALER));
    effects.topple(cards, at, 1.1);
    for (const delay of [0, 0.14]) effects.ripple(from, effects.height * 1.7, at + delay, 0.95);
    round.hands.forEach(({ outcome }, hand) => {
      const id = handIdOf(round, hand);
      if (outcome === 'win') effects.glow(effects.boundsOf(effects.cardsOf(id), id), at + 0.25, 0.85);
    });
  },
};
