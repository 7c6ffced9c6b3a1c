import { expect, test } from 'vitest';
import { addRound, emptyTally, estimate, mergeTallies, outcomesIn } from '../../src/odds/tally.ts';

function tallyOf(rounds) {
  const tally = emptyTally();
  for (const [stake, returned, outcome = 'win'] of rounds) {
    addRound(tally, { hands: [{ stake }], results: [{ outcome, returned, insuranceReturned: 0 }] });
  }
  return tally;
}

const ROUNDS = [
  [2, 0, 'bust'],
  [2, 5, 'blackjack'],
  [4, 8, 'win'],
  [2, 0, 'lose'],
  [2, 2, 'push'],
];

test('the estimates of five rounds', () => {
  // 15 over 12 leaves residuals of -2.5, 2.5, 3, -2.5 and -0.5. The nets are -2, 3, 4, -2 and 0.
  expect(estimate(tallyOf(ROUNDS).main, 5, 2)).toEqual({
    rtp: 1.25,
    standardError: expect.closeTo(Math.sqrt(28 / 4 / 5) / (12 / 5), 12),
    standardDeviation: expect.closeTo(Math.sqrt((33 - 9 / 5) / 4) / 2, 12),
  });
  expect(outcomesIn(tallyOf(ROUNDS))).toEqual({
    blackjack: 1,
    win: 1,
    push: 1,
    lose: 1,
    bust: 1,
    'even-money': 0,
    surrender: 0,
  });
});

test('a return that never varies has no error, however the stakes vary', () => {
  expect(estimate(tallyOf([2, 4, 8].map((stake) => [stake, 2 * stake])).main, 3, 2).standardError).toBe(0);
});

test('merging tallies is the same as keeping one', () => {
  expect(mergeTallies(tallyOf(ROUNDS.slice(0, 2)), tallyOf(ROUNDS.slice(2)))).toEqual(tallyOf(ROUNDS));
});

test("each side bet is summed over a round's boxes, apart from the main game", () => {
  const tally = emptyTally();
  addRound(tally, {
    hands: [{ stake: 2 }],
    results: [{ outcome: 'win', returned: 4, insuranceReturned: 0 }],
    sideBets: [
      { kind: 'pairs', stake: 1, returned: 7 },
      { kind: 'poker', stake: 1, returned: 0 },
      { kind: 'pairs', stake: 1, returned: 13 },
    ],
  });
  expect(mergeTallies(tally, tally)).toMatchObject({
    main: { staked: 4, returned: 8 },
    sideBets: { pairs: { staked: 4, returned: 40, returnedSquared: 800 }, poker: { staked: 2, returned: 0 } },
  });
});
