import { expect, test } from 'vitest';
import { applyEvent, shownRoundOf } from '../../../src/client/game/shown-round.ts';
import { compose } from '../../../src/client/scene/compose.ts';
import { keyAfterSplit } from '../../../src/client/scene/motion/round.ts';
import { viewOf } from '../../../src/engine/index.ts';
import { LONG_HANDS, SIX_HANDS, TWENTY_HANDS } from '../hard-rounds.ts';
import { settingFor } from '../setting.ts';
import { everyStepOf, expectHardRoundsReadable, expectRandomRoundsReadable } from './readability.ts';

test('the hard rounds are as hard as they say', () => {
  const counts = (hard) => {
    const { hands, dealer, phase } = everyStepOf(hard).at(-1);
    return [phase, dealer.length, ...hands.map(({ cards }) => cards.length)];
  };
  expect(counts(SIX_HANDS)).toEqual(['settled', 9, 12, 3, 3, 3, 3, 2]);
  expect(counts(LONG_HANDS)).toEqual(['settled', 12, 12, 2, 2]);
  expect(counts(TWENTY_HANDS)).toEqual(['settled', 2, ...Array(19).fill(2), 12]);
  expect(everyStepOf(TWENTY_HANDS)[0].sideBets.filter(({ returned }) => returned > 0)).toHaveLength(10);
});

test.each([
  [320, 568, 0],
  [390, 750, 0],
  [844, 300, 0],
  [568, 320, 1],
  [1280, 720, 0],
])(
  'the hard rounds are readable at every step at %i×%i, with %i parts in the strip',
  expectHardRoundsReadable,
);

test.each([
  [320, 568, 2],
  [568, 320, 1],
  [1280, 720, 0],
])(
  'random rounds are readable at every step at %i×%i, with %i parts in the strip',
  expectRandomRoundsReadable,
);

test('in a split, each card keeps its sprite, although the later hands of its box move up', async () => {
  const context = await settingFor(1920, 1080, 'en', 0, TWENTY_HANDS.rules);
  const cardsIn = (round) =>
    compose(context, { slip: [], rail: null, round }).filter(({ art }) => art.kind === 'card');
  // The second box is about to split for the third time.
  const before = shownRoundOf(viewOf(everyStepOf(TWENTY_HANDS)[10]));
  const after = applyEvent(before, { type: 'split', hand: before.active });
  const renamed = cardsIn(before).map(({ key, art }) => [keyAfterSplit(key, after, before.active), art.card]);
  expect(after.hands.filter(({ box }) => box === 1)).toHaveLength(4);
  expect(renamed.sort()).toEqual(
    cardsIn(after)
      .map(({ key, art }) => [key, art.card])
      .sort(),
  );
});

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
