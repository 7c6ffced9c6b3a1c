import { expect, test } from 'vitest';
import { rulesOfTitle } from '../../src/config/titles.ts';
import { DECK } from '../../src/engine/cards.ts';
import { MAX_DECKS } from '../../src/engine/rules.ts';
import { paytablesOf, settleSideBet } from '../../src/engine/side-bets.ts';
import { chanceOfLine, sideBetReturn } from '../../src/odds/side-bets.ts';

const rules = rulesOfTitle('side-bets');

test.each([
  [6, [0.938906752, 0.953790303]],
  [8, [0.959036145, 0.962960874]],
])('the reference returns with %i decks', (decks, returns) => {
  expect(paytablesOf(rules).map((table) => sideBetReturn(table, decks))).toEqual(
    returns.map((rtp) => expect.closeTo(rtp, 9)),
  );
});

test.each(paytablesOf(rules))('the counts for $kind are what the engine pays over every deal', (table) => {
  const { kind, lines } = table;
  const wins = DECK.flatMap((a) => DECK.flatMap((b) => DECK.map((c) => [a, b, c])))
    .map((cards) => ({ cards, ...settleSideBet(rules.sideBets, { box: 0, kind, stake: 1 }, cards) }))
    .filter(({ returned }) => returned > 0);
  for (let decks = 1; decks <= MAX_DECKS; decks++) {
    const size = decks * DECK.length;
    const ways = ([a, b, c]) => decks * (decks - (b === a)) * (decks - (c === a) - (c === b));
    const mean = (valueOf) =>
      wins.reduce((sum, win) => sum + ways(win.cards) * valueOf(win), 0) / (size * (size - 1) * (size - 2));
    expect(sideBetReturn(table, decks)).toBeCloseTo(
      mean(({ returned }) => returned),
      14,
    );
    for (const { line } of lines)
      expect(chanceOfLine(kind, line, decks)).toBeCloseTo(
        mean(({ outcome }) => outcome === line),
        14,
      );
  }
});
