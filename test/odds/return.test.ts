import { expect, test } from 'vitest';
import { DEFAULT_RULES } from '../../src/engine/index.ts';
import { exactReturn } from '../../src/odds/return.ts';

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
