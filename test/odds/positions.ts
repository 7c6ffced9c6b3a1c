import { DEFAULT_RULES, replay, viewOf } from '../../src/engine/index.ts';
import { boxesOf, hasHoleCard } from '../../src/engine/rules.ts';

const words = (text) => text.split(' ').filter(Boolean);

/**
 * The view after the engine deals ranks to boxes, as in `position('T6 88', 'A')`. The hidden card
 * is a 9 unless `dealer` names a second rank.
 */
export function position(boxes, dealer, { actions = '', draws = '', bets = [], ...more } = {}) {
  const rules = { ...DEFAULT_RULES, ...more };
  const hands = words(boxes);
  const hidden = hasHoleCard(rules) ? [dealer[1] ?? '9'] : [];
  const ranks = [...hands.map((hand) => hand[0]), dealer[0], ...hands.map((hand) => hand[1]), ...hidden];
  const { round } = replay({
    rules,
    bets: Array.from({ length: boxesOf(rules) }, (_, box) => (box < hands.length ? (bets[box] ?? 1e9) : 0)),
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
