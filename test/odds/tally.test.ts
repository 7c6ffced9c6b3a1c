import { expect, test } from 'vitest';
import { addRound, emptyTally, estimate, mergeTallies } from '../../src/odds/tally.ts';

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
  expect(estimate(tallyOf(ROUNDS), 2)).toEqual({
    rtp: 1.25,
    standardError: expect.closeTo(Math.sqrt(28 / 4 / 5) / (12 / 5), 12),
    standardDeviation: expect.closeTo(Math.sqrt((33 - 9 / 5) / 4) / 2, 12),
    outcomes: { blackjack: 1, win: 1, push: 1, lose: 1, bust: 1, 'even-money': 0 },
  });
});

test('a return that never varies has no error, however the stakes vary', () => {
  expect(estimate(tallyOf([2, 4, 8].map((stake) => [stake, 2 * stake])), 2).standardError).toBe(0);
});

test('merging tallies is the same as keeping one', () => {
  expect(mergeTallies(tallyOf(ROUNDS.slice(0, 2)), tallyOf(ROUNDS.slice(2)))).toEqual(tallyOf(ROUNDS));
});
