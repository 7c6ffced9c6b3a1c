import { DEFAULT_RULES, replay, viewOf } from '../../src/engine/index.ts';

const words = (text) => text.split(' ').filter(Boolean);

/**
 * The view after the engine deals ranks to boxes, as in `position('T6 88', 'A')`. The hidden card
 * is a 9 unless `dealer` names a second rank.
 */
export function position(boxes, dealer, { actions = '', draws = '', bets = [1e9, 1e9, 1e9], ...more } = {}) {
  const rules = { ...DEFAULT_RULES, ...more };
  const hands = words(boxes);
  const ranks = [0, 1].flatMap((pass) => [...hands.map((hand) => hand[pass]), dealer[pass] ?? '9']);
  const { round } = replay({
    rules,
    bets: bets.map((bet, box) => (box < hands.length ? bet : 0)),
    cards: [...ranks, ...draws].map((rank) => `${rank}S`),
    actions: words(actions),
  });
  return [rules, viewOf(round)];
}

export const ALL_RULES = [false, true].flatMap((dealerHitsSoft17) =>
  [true, false].flatMap((doubleAfterSplit) =>
    [2, 3, 4, 5, 6, 7, 8].map((decks) => ({ decks, dealerHitsSoft17, doubleAfterSplit })),
  ),
);
