import fc from 'fast-check';
import { DECK } from '../../src/engine/cards.ts';
import { act, deal, layOut, listShoe, shuffledShoe, viewOf } from '../../src/engine/index.ts';

export const SEEDED = { seed: 21, numRuns: 4000 };

/** Xorshift: quick and repeatable, for tests alone. */
export function seededRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
}

export const anyRules = fc.record({
  decks: fc.integer({ min: 2, max: 8 }),
  dealerHitsSoft17: fc.boolean(),
  doubleAfterSplit: fc.boolean(),
});

const anyBet = fc.oneof(
  fc.constant(0),
  fc.integer({ min: 1, max: 25000 }).map((half) => half * 2),
  fc.integer({ min: 1, max: 50 }).map((half) => half * 2),
);

/** Shoes of a few ranks make splits, offers and long hands common. */
const anyRanks = fc.constantFrom('A23456789TJQK', 'A23456789TJQK', 'ATJQK', 'A2345', 'A8TK5');

export const anyGame = fc
  .record({
    rules: anyRules,
    bets: fc.tuple(anyBet, anyBet, anyBet).filter((bets) => bets.some(Boolean)),
    ranks: anyRanks,
    seed: fc.integer(),
    choices: fc.array(fc.nat(11), { minLength: 20, maxLength: 20 }),
  })
  .map(({ ranks, seed, ...game }) => {
    const pool = layOut(game.rules.decks).filter((card) => ranks.includes(card[0]));
    const shoe = shuffledShoe(pool, seededRandom(seed));
    return { ...game, cards: [...pool.map((_, place) => shoe(place)), ...DECK] };
  });

const MORE_STEPS_THAN_ANY_ROUND = 150;

/** Plays a game to its end. Each step carries the action that led to it. */
export function playOut({ rules, bets, cards, choices }) {
  const shoe = listShoe(cards);
  const steps = [deal(rules, bets, shoe)];
  while (steps.at(-1).round.phase !== 'settled') {
    if (steps.length > MORE_STEPS_THAN_ANY_ROUND) throw new Error('The round does not end');
    const { round } = steps.at(-1);
    const { actions } = viewOf(round);
    const action = actions[choices[steps.length % choices.length] % actions.length];
    steps.push({ ...act(round, action, shoe), action });
  }
  return steps;
}
