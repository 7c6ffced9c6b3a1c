import { expect, test } from 'vitest';
import { applyEvent, NOTHING_DEALT, shownRoundOf } from '../../../src/client/game/shown-round.ts';
import { rulesOfTitle } from '../../../src/config/titles.ts';
import { deal, listShoe, replay, viewOf } from '../../../src/engine/index.ts';
import { chipFace, chipStack } from '../../../src/client/scene/compose-stakes.ts';
import { compose } from '../../../src/client/scene/compose.ts';
import { settingFor } from '../setting.ts';

const context = await settingFor(1280, 720);
const labelsOf = (chips) => chips.map(({ label }) => label);

test('a stack keeps the chips that were placed, also when doubled, and otherwise takes the fewest', () => {
  expect(labelsOf(chipStack(context, 1000, [500, 500]))).toEqual(['5', '5']);
  expect(labelsOf(chipStack(context, 2000, [500, 500]))).toEqual(['5', '5', '5', '5']);
  expect(labelsOf(chipStack(context, 1525, [500, 500]))).toEqual(['', '10', '5']);
  expect(chipStack(context, 100_000_000)).toHaveLength(10);
});

test('chips of unusual values get colours of their own', () => {
  const chips = [30, 100, 300, 700];
  const unusual = { ...context, table: { ...context.table, chips } };
  expect(new Set(chips.map((value) => chipFace(unusual, value).colour)).size).toBe(4);
});

const RULES = rulesOfTitle('side-bets', { surrender: true, splitHands: 4 });
const [PHONE, DESKTOP] = [
  await settingFor(390, 750, 'en', 0, RULES),
  await settingFor(1280, 720, 'en', 0, RULES),
];
const BETS = { rules: RULES, bets: [0, 1000, 0] };
const SIDE_BETS = { pairs: [0, 500, 0], poker: [0, 200, 0] };

function shownAfter(cards, actions, sideBets) {
  const record = { ...BETS, sideBets, cards: cards.split(' '), actions: actions.split(' ').filter(Boolean) };
  return viewOf(replay(record).round);
}

/** Each amount on the felt by its key, as its tone and its texts. */
function amountsIn(setting, round) {
  const labels = compose(setting, { slip: [], rail: null, round }).filter(({ key }) =>
    key.startsWith('amount'),
  );
  return Object.fromEntries(
    labels.map(({ key, art }) => [key.slice(7), [art.tone, art.lead, art.text].filter(Boolean).join(' ')]),
  );
}

test.each([
  ['an open hand', 'TS 9H 6D 8C', '', { '1a': 'stake 10' }],
  ['a push', 'TS 9H 7D 8C', 'stand', { '1a': 'stake 10' }],
  ['a blackjack', 'AS 9H KD 8C', '', { '1a': 'paid 25' }],
  ['a lost hand', 'TS 9H 6D 8C', 'stand', {}],
  ['a surrender', 'TS 9H 6D 8C', 'surrender', { '1a': 'stake 5' }],
  ['paid insurance', 'TS AH 6D KC', 'accept', { 'insurance 1': 'paid 15 Insurance' }],
  ['lost insurance', 'TS AH 6D 8C', 'accept', { '1a': 'stake 10' }],
  ['two hands', '8S 9H 8D 8C TS 2S', 'split stand stand', { '1a': 'paid 20' }],
  // One of the three wins and one pushes, so their one stack holds no more than was staked.
  ['three hands', '8S 9H 8D 8C 8H 2S TS 9S', 'split split stand stand stand', { '1a': 'stake 30' }],
])('with a bet of 10, the felt shows what is left of %s', (_name, cards, actions, expected) => {
  expect(amountsIn(PHONE, shownRoundOf(shownAfter(cards, actions)))).toEqual(expected);
});

test('a side bet shows its stake until its result, which is stated plainly until the round ends', () => {
  const { events } = deal(RULES, BETS.bets, listShoe(['8S', '9H', '8D', '8C']), SIDE_BETS);
  const upTo = (end) => events.slice(0, end).reduce(applyEvent, NOTHING_DEALT);
  const decided = events.findIndex(({ type }) => type === 'side-bets');
  const main = { '1a': 'stake 10' };
  expect(amountsIn(PHONE, upTo(decided))).toEqual({
    ...main,
    'pairs 1': 'stake 5 Pairs',
    'poker 1': 'stake 2 Poker',
  });
  expect(amountsIn(PHONE, upTo(decided + 1))).toEqual({ ...main, 'pairs 1': 'stake 35 Mixed pair' });
  expect(amountsIn(DESKTOP, upTo(decided + 1))).toEqual({
    ...main,
    'pairs 1': 'stake 35',
    'line pairs 1': 'stake Mixed pair',
  });
  const settled = shownRoundOf(shownAfter('8S 9H 8D 8C', 'stand', SIDE_BETS));
  expect(amountsIn(PHONE, settled)).toEqual({ 'pairs 1': 'paid 35 Mixed pair' });
});

test('the side bets of a void round neither win nor lose', () => {
  const view = { ...shownAfter('8S 9H 8D 8C', '', SIDE_BETS), phase: 'void', active: null };
  expect(amountsIn(DESKTOP, shownRoundOf(view))).toEqual({
    '1a': 'stake 10',
    'pairs 1': 'stake 5',
    'poker 1': 'stake 2',
  });
});
