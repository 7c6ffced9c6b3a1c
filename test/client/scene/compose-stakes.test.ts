import { expect, test } from 'vitest';
import { chipFace, chipStack, stakeNodes } from '../../../src/client/scene/compose-stakes.ts';
import { settingFor } from '../setting.ts';

const context = await settingFor(1280, 720);
const labelsOf = (chips) => chips.map(({ label }) => label);

test('a stack keeps the chips that were placed, also when doubled, and otherwise takes the fewest', () => {
  expect(labelsOf(chipStack(context, 1000, [500, 500]))).toEqual(['5', '5']);
  expect(labelsOf(chipStack(context, 2000, [500, 500]))).toEqual(['5', '5', '5', '5']);
  expect(labelsOf(chipStack(context, 1525, [500, 500]))).toEqual(['', '10', '5']);
  expect(chipStack(context, 100_000_000)).toHaveLength(10);
});

test('chips of unusual values get colours of their own', () => {
  const chips = [30, 100, 300, 700];
  const unusual = { ...context, table: { ...context.table, chips } };
  expect(new Set(chips.map((value) => chipFace(unusual, value).colour)).size).toBe(4);
});

test.each([
  ['main', undefined, ['stake 1a', 'amount 1a'], '10'],
  ['main', 1000, ['stake 1a', 'amount 1a'], '10'],
  ['main', 2500, ['stake 1a', 'winnings 1a', 'amount 1a'], '25'],
  ['main', 0, [], undefined],
  ['insurance', 3000, ['stake insurance 1', 'winnings insurance 1', 'amount insurance 1'], '30'],
])('a %s stake of 10 that returns %s shows as %j', (kind, returned, keys, amount) => {
  const nodes = stakeNodes(context, { kind, box: 1, amount: 1000, returned }, 'whole', []);
  expect(nodes.map(({ key }) => key)).toEqual(keys);
  expect(nodes.at(-1)?.art.text).toBe(amount);
});
