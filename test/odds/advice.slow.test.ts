import { describe, expect, test } from 'vitest';
import { advise } from '../../src/odds/advice.ts';
import { oracle } from './oracle.ts';
import { position } from './positions.ts';

describe('agrees with plain recursion to a billionth of the bet', () => {
  // prettier-ignore
  test.each([
    ['a stiff hand after the peek under a 10', 'T2', 'K', {}],
    ['a soft hand against an ace that hits soft 17', 'A7', 'A', { actions: 'decline', dealerHitsSoft17: true }],
    ['an insured hand', 'T4', 'A', { actions: 'accept' }],
    ['a stiff hand against a 2', 'T3', '2', { decks: 8 }],
    ['a pair after the peek', '88', 'T', { decks: 2 }],
    ['a pair with no double after a split', '77', '7', { doubleAfterSplit: false }],
    ['aces, with most of the others on the table', 'AA AA AA', '9', { decks: 2 }],
    ['a hand when no ace is left', 'AA AA AA', 'T', { decks: 2, actions: 'hit hit', draws: 'AA' }],
    ['the second hand of a split, beside a bust', 'T6 99', '8', { actions: 'hit split stand', draws: 'K52' }],
    ['three offers on unlike bets', 'AK 99 T5', 'A', { bets: [1e9, 4e8, 2e8] }],
    ['the offers that are still open', 'T2 T7 AQ', 'A', { actions: 'accept', decks: 2 }],
    ['surrender after the peek', 'T6', 'T', { surrender: true }],
    ['an offer on a hand that would surrender, or may not double', 'T6 A7', 'A', { surrender: true, doubleOn: '10-11' }],
    ['a double that a late blackjack takes', '65', 'T', { holeCard: false }],
    ['a split that a late blackjack takes', '88', 'T', { holeCard: false, doubleOn: '9-11' }],
    ['offers with no hole card', 'AK T7', 'A', { holeCard: false }],
    ['insurance on a blackjack at 6 to 5', 'AK', 'A', { blackjackPays: '6:5' }],
    ['offers on five boxes of one deck', 'T7 T8 98 AK 97', 'A', { decks: 1, boxes: 5 }],
    ['a pair that may become three hands', '99', 'T', { decks: 1, splitHands: 3 }],
    ['aces that may become four hands', 'AA', 'T', { decks: 2, splitHands: 4, resplitAces: true }],
    ['aces that may not be split again', 'AA', '9', { splitHands: 4 }],
    ['tens, which are best not split again', 'KT', 'T', { decks: 1, splitHands: 3 }],
    ['a pair again, beside a hand that is none', '99', '9', { decks: 2, splitHands: 3, actions: 'split', draws: '95' }],
    ['a pair again, with another waiting', 'AA', 'T', { decks: 2, splitHands: 4, resplitAces: true, actions: 'split', draws: 'AA' }],
    ['the last room, with two pairs waiting', '88', 'T', { splitHands: 4, actions: 'split split', draws: '8888' }],
    ['a split ace again, after a hand that is done', 'AA', 'T', { splitHands: 4, resplitAces: true, actions: 'split', draws: '5A' }],
    ['one deck, with 30 cards on the table', 'AA 22 33 44 88', 'T9', { decks: 1, boxes: 5, actions: 'split split hit hit stand hit hit stand split hit hit hit hit split hit hit hit', draws: 'AA223T3T446T6T775TT' }],
  ])('%s', (_name, boxes, dealer, more) => {
    const [rules, view] = position(boxes, dealer, more);
    const expected = oracle(rules, view);
    const { worth } = advise(rules, view);
    expect(worth.map(({ action }) => action)).toEqual(view.actions);
    worth.forEach(({ value }, index) => expect(Math.abs(value - expected[index])).toBeLessThan(0.501));
  });
});
