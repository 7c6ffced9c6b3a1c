import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFAULT_RULES } from '../../src/engine/index.ts';
import { exactReturn } from '../../src/odds/return.ts';
import { ALL_RULES } from './positions.ts';

test.each([
  [{}, 0.995947619, 0.004568846, 1.127447348],
  [{ decks: 8 }, 0.995692448, 0.004857804, 1.12774116],
  [{ dealerHitsSoft17: true }, 0.994090206, 0.006689506, 1.131935517],
])('the reference figures for %j', (rules, rtp, houseEdge, averageStake) => {
  expect(exactReturn({ ...DEFAULT_RULES, ...rules })).toEqual({
    rtp: expect.closeTo(rtp, 9),
    houseEdge: expect.closeTo(houseEdge, 9),
    averageStake: expect.closeTo(averageStake, 9),
  });
});

test('the manual gives the true return for every allowed set of rules', () => {
  const printed = readFileSync('docs/odds.md', 'utf8')
    .split('\n')
    .filter((line) => /^\| \d +\| (stands|hits) /.test(line))
    .map((line) => line.match(/[^|\s]+/g));
  const computed = ALL_RULES.map((rules) => {
    const { rtp, houseEdge, averageStake } = exactReturn(rules);
    return [
      String(rules.decks),
      rules.dealerHitsSoft17 ? 'hits' : 'stands',
      rules.doubleAfterSplit ? 'yes' : 'no',
      `${(100 * rtp).toFixed(4)}%`,
      `${(100 * houseEdge).toFixed(4)}%`,
      averageStake.toFixed(6),
    ];
  });
  expect(printed).toEqual(computed);
});
