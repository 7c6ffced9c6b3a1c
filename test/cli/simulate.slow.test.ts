import { expect, test } from 'vitest';
import { DEFAULT_RULES } from '../../src/engine/index.ts';
import { exactReturn } from '../../src/odds/return.ts';
import { run } from './run.ts';

const findings = (flags) => JSON.parse(run(['simulate', '--json', ...flags.split(' ')]).stdout);

test.each([
  [1, 2_000_000, {}],
  [3, 1_000_000, {}],
  [3, 300_000, { decks: 2, dealerHitsSoft17: true, doubleAfterSplit: false }],
])('%i box(es) for %i rounds of %j return the exact figure, within four errors', (boxes, rounds, rules) => {
  const found = findings(`--rounds ${rounds} --boxes ${boxes} --seed 21 --rules ${JSON.stringify(rules)}`);
  const { rtp } = exactReturn({ ...DEFAULT_RULES, ...rules });
  expect(found).toMatchObject({ rounds, exactRtp: rtp, roundsPerSecond: expect.any(Number) });
  expect(Math.abs(found.rtp - rtp)).toBeLessThan(4 * found.standardError);
  expect(found.standardError).toBeLessThan(1.1 / Math.sqrt(rounds));
  expect(Object.values(found.outcomes).reduce((a, b) => a + b) / rounds).toBeCloseTo(1.025 * boxes, 1);
});

test('the seed that a run prints repeats it on any number of threads, and another does not', () => {
  const first = findings('--rounds 120001 --threads 1');
  const again = findings(`--rounds 120001 --threads 2 --seed ${first.seed}`);
  expect(again).toEqual({ ...first, threads: 2, roundsPerSecond: again.roundsPerSecond });
  expect(first.rounds).toBe(120_001);
  expect(findings('--rounds 120001').outcomes).not.toEqual(first.outcomes);
});
