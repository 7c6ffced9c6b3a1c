import { expect, test } from 'vitest';
import { rulesOfTitle } from '../../src/config/titles.ts';
import { exactReturn, faultInReturn } from '../../src/odds/return.ts';

const classicWith = (rules) => rulesOfTitle('classic', rules);

test.each([
  [{}, 0.995947619, 0.004568846, 1.127447348],
  [{ decks: 8 }, 0.995692448, 0.004857804, 1.12774116],
  [{ dealerHitsSoft17: true }, 0.994090206, 0.006689506, 1.131935517],
])('the reference figures for %j', (rules, rtp, houseEdge, averageStake) => {
  expect(exactReturn(classicWith(rules))).toEqual({
    rtp: expect.closeTo(rtp, 9),
    houseEdge: expect.closeTo(houseEdge, 9),
    averageStake: expect.closeTo(averageStake, 9),
  });
});

test.each([
  ['side-bets', 0.004568846, 0.995947619],
  ['multihand', 0.004568846, 0.995947619],
  ['european', 0.006611898, 0.993956765],
  ['single-deck', 0.004447713, 0.99591242],
])('the reference figures for %s', (title, houseEdge, rtp) => {
  expect(exactReturn(rulesOfTitle(title))).toMatchObject({
    rtp: expect.closeTo(rtp, 8),
    houseEdge: expect.closeTo(houseEdge, 8),
  });
});

test.each([
  [{ surrender: true }, 0.003842824],
  [{ doubleOn: '9-11' }, 0.005519967],
  [{ blackjackPays: '6:5' }, 0.018165743],
  [{ decks: 1 }, -0.001540634],
])('the reference house edge for %j', (rules, houseEdge) => {
  expect(exactReturn(classicWith(rules)).houseEdge).toBeCloseTo(houseEdge, 8);
});

test.each([
  ['atlantic-city', {}, 0.003547628],
  ['vegas-strip', {}, 0.003474273],
  ['vegas-downtown', {}, 0.00380243],
  ['classic', { splitHands: 3 }, 0.004104817],
  ['classic', { splitHands: 4, resplitAces: true }, 0.003339977],
])('the reference house edge with resplitting, for %s with %j', (title, rules, houseEdge) => {
  expect(exactReturn(rulesOfTitle(title, rules)).houseEdge).toBeCloseTo(houseEdge, 8);
});

test('a main game that returns 100% or more is a fault, and one deck alone is not', () => {
  expect(faultInReturn(classicWith({ decks: 1 }))).toMatch(/^make the main game return 100\.14%.*Add a deck/);
  expect(faultInReturn(rulesOfTitle('single-deck'))).toBeUndefined();
});
