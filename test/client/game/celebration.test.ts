import { expect, test } from 'vitest';
import { celebrationOf } from '../../../src/client/game/celebration.ts';
import { shownRoundOf } from '../../../src/client/game/shown-round.ts';
import { rulesOfTitle } from '../../../src/config/titles.ts';
import { replay, viewOf } from '../../../src/engine/index.ts';

test.each([
  ['a top line outranks the dealer’s bust', '8S TC 8S 6C KH', 100, 'top-line'],
  ['a top line pays for a lost hand', '8S TC 8S 9C', 100, 'top-line'],
  ['a top line that does not pay for a lost hand', '8S TC 8S 9C', 20, undefined],
  ['a lower line is a plain win', '8S TC 8C 9C', 100, 'win'],
  ['a won hand that does not pay for a lost side bet', 'TS TC KH 9C', 1000, undefined],
])('%s', (_name, cards, pairs, expected) => {
  const { round } = replay({
    rules: rulesOfTitle('side-bets', {}),
    bets: [1000, 0, 0],
    sideBets: { pairs: [pairs, 0, 0] },
    cards: cards.split(' '),
    actions: ['stand'],
  });
  expect(celebrationOf(shownRoundOf(viewOf(round)))).toBe(expected);
});
