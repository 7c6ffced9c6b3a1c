import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { rulesOfTitle } from '../../../src/config/titles.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { sit } from './sit.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const BALANCE = 1e9;

test.each([
  ['european', [1000, 2000, 0], {}],
  ['atlantic-city', [2000, 0, 0], {}],
  ['side-bets', [0, 2000, 0], { pairs: [0, 100, 0], poker: [0, 100, 0] }],
])('luck averages to zero for a player who moves at random: %s', async (title, bets, sideBets) => {
  const ROUNDS = 600;
  const { coach, store, deal, press } = await sit({ rules: rulesOfTitle(title), balance: BALANCE });
  const random = seededRandom(7);
  let [squares, last] = [0, { luck: 0 }];
  await deal(bets, sideBets);
  for (let round = 1; round <= ROUNDS; round++) {
    if (round > 1) await press('rebet');
    for (let actions; (actions = store.state.actions).length > 0;)
      await press(actions[random() % actions.length]);
    const { money } = await coach.review();
    expect(money.result).toBe(store.state.balance - BALANCE);
    squares += (money.luck - last.luck) ** 2;
    last = money;
  }
  const standardError = Math.sqrt(squares);
  expect(Math.abs(last.luck)).toBeLessThan(3 * standardError);
  expect(last.cost, 'a wrong cost would show as luck').toBeGreaterThan(6 * standardError);
});
