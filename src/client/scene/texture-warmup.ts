import { DECK, suitOf, type Card, type Suit } from '../../engine/cards.ts';
import { NOTHING_DEALT } from '../game/shown-round.ts';
import { compose } from './compose.ts';
import type { SceneContext } from './context.ts';
import type { Art } from './nodes.ts';

// Painting a card and handing it to the GPU costs more than several frames of moving it, so it is done early.

/** Beside each rank in turn, these make every two-card total. */
const PARTNERS: Record<Suit, Card> = { S: 'AS', H: 'TS', D: '2S', C: '6S' };

/** The art that a deal is likely to need: every card, and the totals of one or two. */
export function* likelyArt(context: SceneContext): Generator<Art, void> {
  for (const card of DECK) {
    const pair = [card, PARTNERS[suitOf(card)]];
    const hands = [pair, pair, [card]]
      .slice(0, context.layout.boxes.length)
      .map((cards, box) => ({ box, cards, stake: 0 }));
    // Cards and totals have one size while they are dealt, and others once a hand is in play.
    for (const active of [null, 0]) {
      const round = { ...NOTHING_DEALT, dealer: [card, null], hands, active };
      yield* compose(context, { slip: [], rail: null, round }).map(({ art }) => art);
    }
  }
}

const START_DELAY_MS = 240;
const SLICE_MS = 4;
const IDLE_GAP_MS = 12;

/** Does `work` on each item, a few milliseconds at a time and only while `isIdle`. Returns a way to stop. */
export function forEachWhenIdle<Item>(
  items: Iterator<Item, void>,
  isIdle: () => boolean,
  work: (item: Item) => void,
): () => void {
  let timer = setTimeout(slice, START_DELAY_MS);
  function slice(): void {
    const until = performance.now() + SLICE_MS;
    while (isIdle() && performance.now() < until) {
      const next = items.next();
      if (next.done) return;
      work(next.value);
    }
    timer = setTimeout(slice, isIdle() ? IDLE_GAP_MS : START_DELAY_MS);
  }
  return () => clearTimeout(timer);
}
