import { expect, test } from 'vitest';
import { DEFAULT_RULES } from '../../src/engine/index.ts';
import { openingsOf } from '../../src/odds/return.ts';
import { seededRandom, simulate } from '../../src/odds/simulation.ts';
import { strategyOver } from '../../src/odds/strategy.ts';
import { estimate } from '../../src/odds/tally.ts';

const mean = (numbers) => numbers.reduce((a, b) => a + b) / numbers.length;

test('the standard error is how far runs with neighbouring seeds really scatter', () => {
  const simulation = { rules: DEFAULT_RULES, boxes: 3, strategy: strategyOver(openingsOf(DEFAULT_RULES)) };
  const runs = Array.from({ length: 800 }, (_, seed) =>
    estimate(simulate(simulation, 250, seededRandom(String(seed))).main, 250, 2),
  );
  const centre = mean(runs.map(({ rtp }) => rtp));
  const scatter = Math.sqrt(mean(runs.map(({ rtp }) => (rtp - centre) ** 2)));
  // 800 runs fix the scatter to 2.5%. Taking the boxes as independent would be out by a third.
  expect(Math.abs(scatter / mean(runs.map(({ standardError }) => standardError)) - 1)).toBeLessThan(0.1);
});
