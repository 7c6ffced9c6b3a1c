import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rulesOfTitle, TITLE_NAMES } from '../../src/config/titles.ts';
import {
  BLACKJACK_ODDS,
  DOUBLE_RANGES,
  fullRules,
  MAX_DECKS,
  MAX_SPLIT_HANDS,
} from '../../src/engine/rules.ts';
import { mayFavourPlayer } from '../../src/odds/favour.ts';
import { exactReturn } from '../../src/odds/return.ts';
import { ALL_RULES } from './positions.ts';

function figuresOf(rules) {
  const { rtp, houseEdge, averageStake } = exactReturn(rules);
  return [`${(100 * rtp).toFixed(4)}%`, `${(100 * houseEdge).toFixed(4)}%`, averageStake.toFixed(6)];
}

test('the manual gives the true return for each variation of the classic game', () => {
  const printed = readFileSync('docs/odds.md', 'utf8')
    .split('\n')
    .filter((line) => /^\| \d +\| (stands|hits) /.test(line))
    .map((line) => line.match(/[^|\s]+/g));
  const computed = ALL_RULES.map((rules) => [
    String(rules.decks),
    rules.dealerHitsSoft17 ? 'hits' : 'stands',
    rules.doubleAfterSplit ? 'yes' : 'no',
    ...figuresOf(rules),
  ]);
  expect(printed).toEqual(computed);
});

test('the manual gives the true return for every title', () => {
  const printed = readFileSync('docs/odds.md', 'utf8')
    .split('\n')
    .filter((line) => /^\| `[a-z-]+` +\| 99/.test(line))
    .map((line) => line.match(/[^|\s`]+/g));
  expect(printed).toEqual(TITLE_NAMES.map((title) => [title, ...figuresOf(rulesOfTitle(title))]));
});

test('even the most generous rules keep a house edge wherever the analysis is skipped', () => {
  const generous = {
    decks: 1,
    dealerHitsSoft17: false,
    doubleAfterSplit: true,
    boxes: 1,
    doubleOn: 'any',
    splitHands: MAX_SPLIT_HANDS,
    resplitAces: true,
    surrender: true,
    holeCard: true,
    blackjackPays: '3:2',
    sideBets: {},
  };
  // A new rule, or a new choice for one, fails here until its most generous value is given above.
  expect(Object.keys(generous).sort()).toEqual(Object.keys(fullRules(rulesOfTitle('classic'))).sort());
  expect([Object.keys(DOUBLE_RANGES), Object.keys(BLACKJACK_ODDS)]).toEqual([
    ['any', '9-11', '10-11'],
    ['3:2', '6:5'],
  ]);
  for (let decks = 1; decks <= MAX_DECKS; decks++) {
    const rules = { ...generous, decks };
    expect(mayFavourPlayer(rules), `${decks} decks`).toBe(exactReturn(rules).rtp >= 1);
  }
});
