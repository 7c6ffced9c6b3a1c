import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exactReturn } from '../../src/odds/return.ts';
import { ALL_RULES } from './positions.ts';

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
