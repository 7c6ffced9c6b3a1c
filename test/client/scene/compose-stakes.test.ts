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
  expect(labelsOf(chipStack(context, 1525, [500, 500]))).toEqual(['', '5', '10']);
  expect(labelsOf(chipStack(context, 1500, [1500]))).toEqual(['5', '10']);
  expect(chipStack(context, 100_000_000)).toHaveLength(10);
});

test('the highest chip is on top, and winnings come in the fewest chips', () => {
  expect(labelsOf(chipStack(context, 2600, [2500, 100]))).toEqual(['1', '25']);
  expect(labelsOf(chipStack(context, 150))).toEqual(['0.50', '1']);
  expect(labelsOf(chipStack(context, 100_000_050)).at(-1)).toBe('500');
  const slip = Array(10).fill({ box: 1, kind: 'main', value: 100 });
  const round = shownRoundOf(shownAfter('TS 9H TD 8C', 'stand'));
  const stacks = compose(DESKTOP, { slip, rail: null, round }).filter(({ art }) => art.kind === 'stack');
  expect(stacks.map(({ art }) => labelsOf(art.chips).join(' '))).toEqual(['1 1 1 1 1 1 1 1 1 1', '10']);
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
  ['a blackjack', 'AS 9H KD 8C', '', { '1a': 'paid 10 +15' }],
  ['a lost hand', 'TS 9H 6D 8C', 'stand', { '1a': 'lost −10' }],
  ['even money', 'AS AH KD 8C', 'accept', { '1a': 'paid 10 +10' }],
  ['a bust, at once', '8S 9H 8D 8C TS TD TC', 'split hit', { '1a': 'lost −10', '1b': 'stake 10' }],
  ['a surrender', 'TS 9H 6D 8C', 'surrender', { '1a': 'lost 10 −5' }],
  ['paid insurance', 'TS AH 6D KC', 'accept', { '1a': 'lost −10', 'insurance 1': 'paid +10 Insurance' }],
  ['lost insurance', 'TS AH 6D 8C', 'accept', { '1a': 'stake 10', 'insurance 1': 'lost −5 Insurance' }],
  ['two hands', '8S 9H 8D 8C TS 2S', 'split stand stand', { '1a': 'paid 10 +10', '1b': 'lost −10' }],
  // One of the three wins and one pushes, so their one stack holds no more than was staked.
  ['three hands', '8S 9H 8D 8C 8H 2S TS 9S', 'split split stand stand stand', { '1a': 'stake 30' }],
])('with a bet of 10, the felt shows what became of %s', (_name, cards, actions, expected) => {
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
  expect(amountsIn(PHONE, upTo(decided + 1))).toEqual({
    ...main,
    'pairs 1': 'stake +30 Mixed pair',
    'poker 1': 'lost −2 Poker',
  });
  expect(amountsIn(DESKTOP, upTo(decided + 1))).toEqual({
    ...main,
    'pairs 1': 'stake 5 +30',
    'poker 1': 'lost −2',
    'line pairs 1': 'stake Mixed pair',
  });
  const settled = shownRoundOf(shownAfter('8S 9H 8D 8C', 'stand', SIDE_BETS));
  expect(amountsIn(PHONE, settled)).toEqual({
    '1a': 'lost −10',
    'pairs 1': 'paid +30 Mixed pair',
    'poker 1': 'lost −2 Poker',
  });
});

test('the side bets of a void round neither win nor lose', () => {
  const view = { ...shownAfter('8S 9H 8D 8C', '', SIDE_BETS), phase: 'void', active: null };
  expect(amountsIn(DESKTOP, shownRoundOf(view))).toEqual({
    '1a': 'stake 10',
    'pairs 1': 'stake 5',
    'poker 1': 'stake 2',
  });
});

test('a void round loses neither its insurance nor a bust hand', () => {
  const view = { ...shownAfter('8S AH 8D 8C TS TD TC', 'accept split hit'), phase: 'void', active: null };
  expect(amountsIn(DESKTOP, shownRoundOf(view))).toEqual({
    '1a': 'stake 10',
    '1b': 'stake 10',
    'insurance 1': 'stake 5 Insurance',
  });
});

test.each([
  [568, 320],
  [320, 568],
])('each of five boxes names its insurance and its side bets at %i×%i', async (width, height) => {
  const rules = rulesOfTitle('multihand');
  const [bets, side] = [Array(5).fill(1000), Array(5).fill(500)];
  const cards = 'KS 8D 5H 2H TC AH KH TS KC 4H 6D 8H'.split(' ');
  const record = { rules, bets, sideBets: { pairs: side, poker: side }, cards, actions: ['accept-all'] };
  const marks = amountsIn(
    await settingFor(width, height, 'de', 0, rules),
    shownRoundOf(viewOf(replay(record).round)),
  );
  expect(marks).toMatchObject({
    'pairs 0': 'stake +30 Paare',
    'poker 0': 'lost −5 Poker',
    'insurance 0': 'lost −5 Vers.',
    'pairs 1': 'lost −10 NEBEN',
    'poker 3': 'stake +25 Flush',
  });
});
