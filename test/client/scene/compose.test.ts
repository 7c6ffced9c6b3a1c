import { describe, expect, test } from 'vitest';
import { shownRoundOf } from '../../../src/client/game/shown-round.ts';
import { compose } from '../../../src/client/scene/compose.ts';
import { DEFAULT_RULES, replay, viewOf } from '../../../src/engine/index.ts';
import { INSURED, LONG_HANDS, SIX_HANDS } from '../hard-rounds.ts';
import { settingFor } from '../setting.ts';
import { expectRandomRoundsReadable, faultsIn, SCREENS } from './readability.ts';

function everyStepOf({ cards, actions }) {
  const record = { rules: DEFAULT_RULES, bets: [123456750, 987654350, 555555550], cards: cards.split(/\s+/) };
  const list = actions.split(' ');
  return [...list.keys(), list.length].map(
    (count) => replay({ ...record, actions: list.slice(0, count) }).round,
  );
}

test('the hard rounds are as hard as they say', () => {
  const counts = (hard) => {
    const { hands, dealer, phase } = everyStepOf(hard).at(-1);
    return [phase, dealer.length, ...hands.map(({ cards }) => cards.length)];
  };
  expect(counts(SIX_HANDS)).toEqual(['settled', 9, 12, 3, 3, 3, 3, 2]);
  expect(counts(LONG_HANDS)).toEqual(['settled', 12, 12, 2, 2]);
});

describe.each(SCREENS)('at %i×%i, with %i parts in the strip', (width, height, strip) => {
  test.each(Object.entries({ SIX_HANDS, LONG_HANDS, INSURED }))(
    '%s is readable at every step',
    async (_name, hard) => {
      const context = await settingFor(width, height, 'ro', strip);
      expect([...new Set(everyStepOf(hard).flatMap((round) => faultsIn(context, round)))]).toEqual([]);
    },
  );
});

test.each([
  [320, 568, 2],
  [568, 320, 1],
  [1280, 720, 0],
])(
  'random rounds are readable at every step at %i×%i, with %i parts in the strip',
  expectRandomRoundsReadable,
);

test('a frame too small to play in still gives every node a place and a size', async () => {
  const round = shownRoundOf(viewOf(everyStepOf(SIX_HANDS).at(-1)));
  for (const size of [
    [240, 240],
    [300, 240],
    [240, 2000],
    [2000, 240],
  ]) {
    const nodes = compose(await settingFor(...size, 'en', 2), { slip: [], rail: null, round });
    expect(nodes.filter(({ x, y, art }) => !(Number.isFinite(x + y) && art.size > 0))).toEqual([]);
  }
});
