import { group, limited, type Notes } from './note.ts';

const DOUBLE = { action: 'Double' };

/** For the review of a player's decisions. Nothing in it may urge more play, or suggest that skill beats the house. */
export const COACH_NOTES: Notes = {
  ...group('coach', 'In the review of the player’s decisions. Keep it neutral.', {
    empty: 'The heading while there is nothing to review.',
    about: 'The line under coach.empty.',
    share: limited(18, 'Under a percentage: the share of decisions that were the best move.'),
    decisions: limited(18, 'The label of how many moves and answers were graded.'),
    mistakes: limited(18, 'The label of how many were not the best move, and of what they cost.'),
    rounds: limited(18, 'The label of how many rounds the sums cover.'),
    edge: 'The house edge is the casino’s average gain. Do not soften this.',
    dearest: 'The heading over the hands where a mistake cost most.',
    last: 'The heading over the hand that was last decided.',
    hand: limited(18, 'The label of the player’s cards, beside term.dealer.'),
    chosen: limited(18, 'The label of the move that the player made.'),
    best: limited(18, 'The label of the move that is worth most.'),
    cost: limited(20, 'The label of what one mistake loses on average, whatever came of it this time.'),
    under: { note: 'That cost, where it is less than the smallest coin.', samples: { amount: '€0.01' } },
    exception: 'Under a hand whose best move is not the chart’s. The placeholder is a button’s word.',
  }),
  ...group('coach.money', 'In the review’s sum of three parts, which add up to the result.', {
    title: 'Its heading.',
    expected: 'The first part: the average result of the same bets with no mistake.',
    expectedNote: 'Small print under it. The amount is the total of the opening bets and side bets.',
    costNote: 'Small print under the second part, coach.mistakes.',
    luck: 'The third part: chance, good or bad. Avoid a word that means only good luck.',
    luckNote: 'Small print under it.',
    result: 'The total: all that was returned less all that was staked.',
    leftOut: 'Shown under the total when some round is not counted.',
  }),
  ...group('coach.chart', 'At the review’s chart of the best move for each hand.', {
    title: limited(26, 'Its heading, and the button that goes to it.'),
    about: 'How to read it.',
    hard: 'The caption of the hands with no ace that counts 11. Use the word of rules.game.dealerHitsSoft.',
    soft: 'The caption of the hands that have one.',
    pair: 'The caption of the hands of two cards of equal value.',
    otherwise: 'A note under it, for a hand that may not double or surrender.',
    orStand: { note: 'What a screen reader says for a cell with a dot.', samples: DOUBLE },
    offers: 'A note under it. The offer is insurance or even money.',
  }),
};
