import { expect, test } from 'vitest';
import { bandOf } from '../../../src/apps/console/return-chart.tsx';

test.each([
  ['one round', 1, null, 3.3],
  ['four rounds that were all lost', 4, 0, 2.15],
  ['many rounds', 10_000, 0.008, 1.016],
])('the band of a day of %s reaches as far as chance does', (_, rounds, standardError, high) => {
  expect(bandOf({ theoreticalRtp: 1, rounds, standardError }).high).toBeCloseTo(high);
});
