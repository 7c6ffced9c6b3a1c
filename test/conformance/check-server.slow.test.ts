import { expect, test } from 'vitest';
import { notMet } from '../../src/conformance/findings.ts';
import { serversOnAnyDatabase } from '../server/support/databases.ts';
import { startCheckedServer, testFlaws } from './checked-server.ts';
import { FIRST_FLAW_OF_EACH_RULE, FLAWS, RESPLIT } from './flaws.ts';

const start = serversOnAnyDatabase();

test('our server passes, in every situation that the check knows', async () => {
  // Chosen so that 21 rounds, one more than a page of history, hold every action and outcome.
  const { check } = await startCheckedServer(start, { secrets: 'secret 342' });
  const findings = await check({ rounds: 21 });
  expect(findings).toMatchObject({ breaches: [], stopped: undefined, rounds: 21, otherFields: new Set() });
  expect(notMet(findings)).toEqual([]);
});

test.each([
  ['five boxes and side bets', { game: 'multihand' }, ['pairs lose', 'poker lose', 'insufficient-funds']],
  [
    'session limits, a sitting and a least round time',
    { jurisdiction: { profile: 'ES', sittingTotals: true, minRoundSeconds: 0.05 } },
    ['limits unset', 'loss limit'],
  ],
  ['one box', { game: 'single-deck' }, []],
  [
    'no hole card, 6 to 5 and one side bet',
    {
      game: 'european',
      rules: { blackjackPays: '6:5', sideBets: { pairs: { suited: 25, coloured: 12, mixed: 6 } } },
    },
    [],
  ],
  [
    'surrender and resplits',
    { game: 'atlantic-city', rules: { boxes: 5, resplitAces: true } },
    ['surrender', 'resplit'],
  ],
])('our server passes at a table with %s', async (_name, table, situations) => {
  const { check } = await startCheckedServer(start, { config: { table }, secrets: RESPLIT });
  const findings = await check({ rounds: 6 });
  expect(findings).toMatchObject({ breaches: [], stopped: undefined, rounds: 6, otherFields: new Set() });
  expect([...findings.met]).toEqual(expect.arrayContaining(situations));
});

testFlaws(
  start,
  FLAWS.filter((flaw) => !FIRST_FLAW_OF_EACH_RULE.includes(flaw)),
);
