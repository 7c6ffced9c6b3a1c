import { describe, expect, test } from 'vitest';
import { cost, DEFAULT_RULES, replay, viewOf } from '../../src/engine/index.ts';
import { largestBet, MAX_BET } from '../../src/engine/bets.ts';
import { rulesOfTitle } from '../../src/config/titles.ts';
import { fullRules, mainGameKey, rulesKey, shortRules } from '../../src/engine/rules.ts';
import { CASES, FAMILY_CASES, OTHER_VALUES, stated } from './cases.ts';

function run({ rules, ...record }) {
  const step = replay({ ...record, rules: { ...DEFAULT_RULES, ...rules } });
  return 'error' in step ? step : viewOf(step.round);
}

const words = (text) => text.split(' ').filter(Boolean);
const round = (bets, cards, actions = '', rules = {}) =>
  run({ rules, bets, cards: words(cards), actions: words(actions) });
const ONE = [1000, 0, 0];
const TWO = [1000, 0, 400];

test.each([...CASES, ...FAMILY_CASES])('$name', (record) => {
  expect(stated(run(record))).toEqual(record.expect);
});

describe('settling', () => {
  const H17 = { dealerHitsSoft17: true };
  // prettier-ignore
  test.each([
    ['a bust hand loses though the dealer busts too', TWO, 'TS TH 6C 6S 9H TC KD KC', 'hit stand', {}, 'bust win', 1400, 800, 3],
    ['the dealer draws nothing against a bust and a blackjack', TWO, 'TS AH 6C 6S KH TC KD KC', 'hit', {}, 'bust blackjack', 1400, 1000, 2],
    ['the dealer draws against a split 21', ONE, 'KS 6H TD TC AS AD 5C', 'split', {}, 'push push', 2000, 2000, 3],
    ['a doubled push returns both stakes', ONE, '5S 9H 6D TC 8S', 'double', {}, 'push', 2000, 2000, 2],
    ['a doubled hand can bust', ONE, 'TS 6H 6D TC 8S', 'double', {}, 'bust', 2000, 0, 2],
    ['insurance is staked once on a box that then splits', ONE, '9S AH 9D 7C TS TD', 'accept split stand stand', {}, 'win win', 2500, 4000, 2],
    ['a dealer 21 of three cards does not pay insurance', ONE, 'TS AH 9D 5C 5S', 'accept stand', {}, 'lose', 1500, 0, 3],
    ['a soft 17 of three cards is hit', ONE, 'TS 2H 8D AC 4S 2S', 'stand', H17, 'lose', 1000, 0, 4],
    ['a hard 17 with an ace is not hit', ONE, 'TS 6H 8D TC AS 2S', 'stand', H17, 'win', 1000, 2000, 3],
    ['a soft 18 is not hit', ONE, 'TS 7H 8D AC 2S', 'stand', H17, 'push', 1000, 1000, 2],
    ['the largest bet is paid exactly', [MAX_BET, 0, 0], 'AS 9H KD 9C', '', {}, 'blackjack', MAX_BET, 250_000_000_000_000, 2],
  ])('%s', (_name, bets, cards, actions, rules, outcomes, staked, returned, dealerCards) => {
    const view = round(bets, cards, actions, rules);
    expect(view).toMatchObject({ phase: 'settled', staked, returned });
    expect(view.hands.map((hand) => hand.outcome)).toEqual(words(outcomes));
    expect(view.dealer).toHaveLength(dealerCards);
  });
});

describe('offers', () => {
  const cards = 'TS AH AC 9S KH 7C';

  test('"to all" is there only while more than one is open', () => {
    expect(round(TWO, cards).actions).toEqual(['accept', 'decline', 'accept-all', 'decline-all']);
    expect(round(TWO, cards, 'decline').actions).toEqual(['accept', 'decline']);
    expect(round(TWO, cards, 'decline accept-all').error.code).toBe('illegal-action');
  });

  test('insurance costs half the bet, and even money nothing', () => {
    expect(cost(round(TWO, cards), 'accept')).toBe(500);
    expect(cost(round(TWO, cards), 'accept-all')).toBe(500);
    expect(cost(round(TWO, cards, 'decline'), 'accept')).toBe(0);
  });
});

describe('refusals', () => {
  test.each([
    [[1001, 0, 0], /box 0 is 1001/],
    [[0, -2, 0], /box 1 is -2/],
    [[0, 0, 2.5], /box 2 is 2.5/],
    [[NaN, 2, 0], /box 0 is NaN/],
    [[MAX_BET + 2, 0, 0], /box 0/],
    [[0, 0, 0], /no bet/],
    [[2, 2], /3 amounts/],
  ])('bets of %j', (bets, message) => {
    expect(round(bets, 'AS 9H KD 9C 2S 2S 2S 2S').error).toEqual({
      code: 'invalid-input',
      message: expect.stringMatching(message),
    });
  });

  test.each([
    ['in the deal', 'TS 6H 8D', ''],
    ['for a hit', 'TS 6H 8D TC', 'hit'],
    ['for the dealer', 'TS 6H 8D TC', 'stand'],
  ])('too few cards %s', (_name, cards, actions) => {
    expect(round(ONE, cards, actions).error).toEqual({
      code: 'invalid-input',
      message: expect.stringContaining('Too few cards'),
    });
  });

  const MULTIHAND = rulesOfTitle('multihand');
  const on = (stake) => [stake, 0, 0, 0, 0];
  test.each([
    [{ sideBets: { pairs: [0, 100, 0, 0, 0] } }, 'The pairs bet on box 1 needs a main bet on that box.'],
    [{ sideBets: { pairs: [100, 0, 0] } }, 'sideBets.pairs must be a list of 5 amounts'],
    [{ sideBets: { poker: on(-100) } }, 'The poker bet on box 0 is -100'],
    [{ sideBets: { poker: on(0.5) } }, 'The poker bet on box 0 is 0.5'],
    [{ sideBets: { poker: on(largestBet(MULTIHAND) + 1) } }, 'The poker bet on box 0 is'],
    [{ sideBets: { lucky: on(100) } }, 'There is no side bet named "lucky".'],
    [{ rules: { boxes: 5 }, sideBets: { pairs: on(100) } }, 'This table has no pairs side bet'],
    [{ rules: { boxes: 5, blackjackPays: '6:5' }, bets: on(102) }, 'It must be a multiple of 10'],
    [{ rules: { boxes: 5, resplitAces: true } }, 'resplitAces needs splitHands'],
    [{ rules: { boxes: 5, surrender: true, holeCard: false } }, 'surrender needs holeCard'],
  ])('%j', (change, message) => {
    const record = { rules: MULTIHAND, bets: on(1000), cards: words('AS 9H KD 9C'), actions: [] };
    expect(run({ ...record, ...change }).error).toEqual({
      code: 'invalid-input',
      message: expect.stringContaining(message),
    });
  });

  test('an action after the end', () => {
    expect(round(ONE, 'AS 9H KD 9C 2S', 'hit').error).toEqual({
      code: 'illegal-action',
      message: 'Action 1: "hit" is not allowed: the round is over.',
    });
  });
});

test('the largest stakes on every spot are paid exactly at 100 to 1', () => {
  const rules = rulesOfTitle('multihand');
  const stakes = Array(5).fill(largestBet(rules) - (largestBet(rules) % 2));
  const cards = [...Array(11).fill('TH'), '9C'];
  const view = run({
    rules,
    bets: stakes,
    sideBets: { pairs: stakes, poker: stakes },
    cards,
    actions: Array(5).fill('stand'),
  });
  expect(BigInt(view.returned)).toBe(BigInt(stakes[0]) * 5n * (2n + 26n + 101n));
  expect(Number.isSafeInteger(view.returned)).toBe(true);
});

describe('the forms of the rules', () => {
  test('the short form of the classic game is the three rules that every record holds', () => {
    expect(JSON.stringify(shortRules(fullRules(DEFAULT_RULES)))).toBe(JSON.stringify(DEFAULT_RULES));
    expect(rulesKey(fullRules(DEFAULT_RULES))).toBe('6 S17 DAS');
  });

  test('any one change gives another key, and only boxes and side bets leave the main game as it was', () => {
    const changed = Object.entries(OTHER_VALUES).map(([name, value]) => [
      name,
      { ...DEFAULT_RULES, [name]: value },
    ]);
    expect(changed.map(([name]) => name)).toEqual(
      expect.arrayContaining(Object.keys(fullRules(DEFAULT_RULES))),
    );
    expect(new Set([DEFAULT_RULES, ...changed.map(([, rules]) => rules)].map(rulesKey)).size).toBe(
      changed.length + 1,
    );
    const same = changed.filter(([, rules]) => mainGameKey(rules) === mainGameKey(DEFAULT_RULES));
    expect(same.map(([name]) => name)).toEqual(['boxes', 'sideBets']);
  });
});
