import { expect, test } from 'vitest';
import { rulesOfTitle, TITLE_NAMES } from '../../src/config/titles.ts';
import { boxesOf } from '../../src/engine/rules.ts';
import { exactReturn } from '../../src/odds/return.ts';
import { run } from './run.ts';

const findings = (flags) => JSON.parse(run(['simulate', '--json', ...flags.split(' ')]).stdout);

const HANDS = 1_500_000;

// Four standard errors are about 0.4% here. The analyser is checked far more finely against published figures.
test.each([
  ...TITLE_NAMES.map((title) => [title, {}]),
  ['vegas-downtown', { decks: 1, boxes: 2, resplitAces: true, blackjackPays: '6:5' }],
])('%s with %j returns the exact figures, within four errors', (title, overrides) => {
  const rules = rulesOfTitle(title, overrides);
  const boxes = boxesOf(rules);
  const rounds = HANDS / boxes;
  const found = findings(
    `--game ${title} --rules ${JSON.stringify(overrides)} --rounds ${rounds} --boxes ${boxes} --seed 21`,
  );
  expect(found).toMatchObject({
    rounds,
    exactRtp: exactReturn(rules).rtp,
    roundsPerSecond: expect.any(Number),
  });
  expect(Object.keys(found.sideBets ?? {})).toEqual(Object.keys(rules.sideBets ?? {}));
  for (const { rtp, exactRtp, standardError } of [found, ...Object.values(found.sideBets ?? {})]) {
    expect(Math.abs(rtp - exactRtp)).toBeLessThan(4 * standardError);
    expect(standardError).toBeLessThan(0.005);
  }
  expect(found.standardError).toBeLessThan(1.1 / Math.sqrt(rounds));
  expect(found.outcomes.surrender > 0).toBe(rules.surrender === true);
  expect(Object.values(found.outcomes).reduce((a, b) => a + b) / HANDS).toBeCloseTo(1.025, 1);
});

test('the seed that a run prints repeats it on any number of threads, and another does not', () => {
  const first = findings('--rounds 120001 --threads 1');
  const again = findings(`--rounds 120001 --threads 2 --seed ${first.seed}`);
  expect(again).toEqual({ ...first, threads: 2, roundsPerSecond: again.roundsPerSecond });
  expect(first.rounds).toBe(120_001);
  expect(findings('--rounds 120001').outcomes).not.toEqual(first.outcomes);
});
