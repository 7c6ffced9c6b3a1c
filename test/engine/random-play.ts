import fc from 'fast-check';
import { DECK } from '../../src/engine/cards.ts';
import { SIDE_BET_LINES } from '../../src/engine/side-bets.ts';
import { faultInShoe } from '../../src/config/rules.ts';
import { contradictionIn } from '../../src/engine/rules.ts';
import { act, deal, layOut, listShoe, shuffledShoe, viewOf } from '../../src/engine/index.ts';

export const SEEDED = { seed: 21, numRuns: 3000 };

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

const anyPaytable = (kind) =>
  fc.record(Object.fromEntries(SIDE_BET_LINES[kind].map((line) => [line, fc.integer({ min: 1, max: 500 })])));

export const anyRules = fc
  .record(
    {
      decks: fc.integer({ min: 1, max: 8 }),
      dealerHitsSoft17: fc.boolean(),
      doubleAfterSplit: fc.boolean(),
      boxes: fc.integer({ min: 1, max: 5 }),
      doubleOn: fc.constantFrom('any', '9-11', '10-11'),
      splitHands: fc.integer({ min: 2, max: 4 }),
      resplitAces: fc.boolean(),
      surrender: fc.boolean(),
      holeCard: fc.boolean(),
      blackjackPays: fc.constantFrom('3:2', '6:5'),
      sideBets: fc.record({ pairs: anyPaytable('pairs'), poker: anyPaytable('poker') }, { requiredKeys: [] }),
    },
    { requiredKeys: ['decks', 'dealerHitsSoft17', 'doubleAfterSplit'] },
  )
  .filter((rules) => !contradictionIn(rules) && !faultInShoe(rules));

const fiveOf = (arbitrary) => fc.array(arbitrary, { minLength: 5, maxLength: 5 });
const anyStakes = fiveOf(
  fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 25000 }), fc.integer({ min: 1, max: 50 })),
);

/** Shoes of a few ranks make splits, offers and long hands common. */
const anyRanks = fc.constantFrom('A23456789TJQK', 'A23456789TJQK', 'ATJQK', 'A2345', 'A8TK5', 'A8');

export const anyGame = fc
  .record({
    rules: anyRules,
    stakes: fc.record({ main: anyStakes, pairs: anyStakes, poker: anyStakes }),
    ranks: anyRanks,
    seed: fc.integer(),
    choices: fc.array(fc.nat(59), { minLength: 20, maxLength: 20 }),
  })
  .map(({ rules, stakes, ranks, seed, choices }) => {
    const unit = rules.blackjackPays === '6:5' ? 10 : 2;
    const bets = stakes.main.slice(0, rules.boxes ?? 3).map((units) => units * unit);
    const sideBets = Object.fromEntries(
      Object.keys(rules.sideBets ?? {}).map((kind) => [
        kind,
        bets.map((bet, box) => bet && stakes[kind][box]),
      ]),
    );
    const pool = layOut(rules.decks).filter((card) => ranks.includes(card[0]));
    const shoe = shuffledShoe(pool, seededRandom(seed));
    return {
      rules,
      bets,
      sideBets,
      choices,
      cards: [...pool.map((_, place) => shoe(place)), ...DECK, ...DECK],
    };
  })
  .filter(({ bets }) => bets.some(Boolean));

const MORE_STEPS_THAN_ANY_ROUND = 500;

/** Plays a game to its end. Each step carries the action that led to it. */
export function playOut({ rules, bets, sideBets, cards, choices }) {
  const shoe = listShoe(cards);
  const steps = [deal(rules, bets, shoe, sideBets)];
  while (steps.at(-1).round.phase !== 'settled') {
    if (steps.length > MORE_STEPS_THAN_ANY_ROUND) throw new Error('The round does not end');
    const { round } = steps.at(-1);
    const { actions } = viewOf(round);
    const action = actions[choices[steps.length % choices.length] % actions.length];
    steps.push({ ...act(round, action, shoe), action });
  }
  return steps;
}
