import { expect, test } from 'vitest';
import { rtpReport } from '../../src/cli/rtp.ts';
import { rulesOfTitle } from '../../src/config/titles.ts';
import { DEFAULT_RULES } from '../../src/engine/index.ts';
import { run } from './run.ts';

test('prints the three figures as JSON for the rules given', () => {
  const result = run(['rtp', '--json', '--rules', '{"decks":8}']);
  expect(result).toMatchObject({ status: 0, stderr: '' });
  expect(JSON.parse(result.stdout)).toEqual({
    rtp: expect.closeTo(0.995692448, 9),
    houseEdge: expect.closeTo(0.004857804, 9),
    averageStake: expect.closeTo(1.12774116, 9),
  });
});

test('prints both measures and the chart for a person', () => {
  const lines = rtpReport(DEFAULT_RULES, false).replace(/ +/g, ' ').split('\n');
  expect(lines).toEqual(
    expect.arrayContaining([
      'Return to player 99.5948% all that is returned over all that is staked',
      'House edge 0.4569% the mean loss over the opening bet alone',
      'Hard 2 3 4 5 6 7 8 9 10 A',
      '11 D D D D D D D D D H',
      '12 H H S* S S H H H H H',
      'A-7 S Ds Ds Ds Ds S S H H H',
      '9-9 P P P P P S P P S S',
      '* but hit 10-2 against 4',
    ]),
  );
});

test('--rules overrides single rules of a title, and a side bet has its own return', () => {
  expect(
    JSON.parse(run(['rtp', '--json', '--game', 'side-bets', '--rules', '{"decks":8}']).stdout),
  ).toMatchObject({
    rtp: expect.closeTo(0.995692448, 9),
    sideBets: { pairs: expect.closeTo(0.959036145, 9), poker: expect.closeTo(0.962960874, 9) },
  });
});

const report = (...game) =>
  rtpReport(rulesOfTitle(...game), false)
    .replace(/ +/g, ' ')
    .split('\n');

test.each([
  [
    'atlantic-city',
    {},
    [
      '8 decks, dealer stands on soft 17, double after split, split to 4 hands, late surrender',
      '16 S S S S S H H R R R',
      'R surrender, or else hit Rs surrender, or else stand',
      'Where the chart splits, split the same pair again, up to 4 hands',
      'but stop at 2 hands with A-A',
    ],
  ],
  ['european', {}, ['11 D D D D D D D D H H', 'A-7 S S S S S S S H H H', '8-8 P P P P P P P P H H']],
  [
    'side-bets',
    { decks: 1 },
    [
      'Pairs 52.9412% the return of this side bet alone',
      expect.stringMatching(/^The main game returns 100% or more/),
    ],
  ],
])('the report for %s with %j', (title, rules, lines) => {
  expect(report(title, rules)).toEqual(expect.arrayContaining(lines));
});

test.each([
  [['--game', 'spanish'], /Allowed choices are classic, side-bets/],
  [['--game', 'european', '--rules', '{"surrender":true}'], /surrender needs holeCard/],
])('refuses %j', (flags, cause) => {
  expect(run(['rtp', ...flags])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

test('the chart is plain in a pipe, and coloured on request', () => {
  expect(run(['rtp'], '', { FORCE_COLOR: undefined }).stdout).not.toContain('\x1b');
  expect(run(['rtp'], '', { FORCE_COLOR: '1' }).stdout).toContain('\x1b[30;46m P  \x1b[0m');
});

test.each([
  ['{decks:8}', 'not valid JSON'],
  ['[]', 'must be an object'],
  ['{"decks":9}', 'decks must be a whole number from 1 to 8, not 9'],
  ['{"doubleAfterSplit":"no"}', 'doubleAfterSplit must be true or false'],
  ['{"charlie":true}', 'charlie is not a known field'],
  ['{"resplitAces":true}', 'contradict each other: resplitAces needs splitHands'],
  ['{"sideBets":{"pairs":{"suited":25,"mixed":6}}}', 'sideBets.pairs.coloured is missing'],
])('refuses the rules %s', (rules, cause) => {
  expect(run(['rtp', '--rules', rules])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
