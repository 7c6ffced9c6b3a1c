import { DECK, suitOf, type Card, type Suit } from '../../engine/cards.ts';
import { NOTHING_DEALT } from '../game/shown-round.ts';
import { compose } from './compose.ts';
import type { Setting } from './setting.ts';
import type { Art } from './pieces.ts';

/** Beside each rank in turn, these make every two-card total. */
const PARTNERS: Record<Suit, Card> = { S: 'AS', H: 'TS', D: '2S', C: '6S' };

/** The art that a deal is likely to need: every card, and the totals of one or two. */
export function* likelyArt(setting: Setting): Generator<Art, void> {
  for (const card of DECK) {
    const pair = [card, PARTNERS[suitOf(card)]];
    const hands = [[card], pair, pair].map((cards, box) => ({ box, cards, stake: 0 }));
    const round = { ...NOTHING_DEALT, dealer: [card, null], hands, active: 2 };
    yield* compose(setting, { slip: [], rail: null, round }).map(({ art }) => art);
  }
}

const SLICE_MS = 4;
const BREATH_MS = 12;

/** Does `work` on each item, a few milliseconds at a time and only while `isFree`. Returns a way to stop. */
export function inSpareTime<Item>(
  items: Iterator<Item, void>,
  isFree: () => boolean,
  work: (item: Item) => void,
): () => void {
  let timer = setTimeout(slice, BREATH_MS * 20);
  function slice(): void {
    const until = performance.now() + SLICE_MS;
    while (isFree() && performance.now() < until) {
      const next = items.next();
      if (next.done) return;
      work(next.value);
    }
    timer = setTimeout(slice, BREATH_MS);
  }
  return () => clearTimeout(timer);
}
