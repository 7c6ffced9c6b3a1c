import { readdirSync } from 'node:fs';
import { render } from 'preact-render-to-string';
import { h } from 'preact';
import { expect, test } from 'vitest';
import { createTranslator } from '../../../src/client/i18n/translator.ts';
import { EXAMPLES, Paytables } from '../../../src/client/ui/paytable.tsx';
import { describeRules } from '../../../src/client/ui/rules-text.ts';
import { rulesOfTitle, TITLE_NAMES } from '../../../src/config/titles.ts';
import { DEFAULT_RULES, shortRules } from '../../../src/engine/rules.ts';
import { settleSideBet, SIDE_BET_LINES } from '../../../src/engine/side-bets.ts';
import { OTHER_VALUES } from '../../engine/cases.ts';
import { localeOf, TABLE } from '../setting.ts';

const translatorFor = (language) => createTranslator(language, localeOf(language), TABLE.currency);
const english = await translatorFor('en');
const tableWith = (rules) => ({ ...TABLE, rules: shortRules({ ...DEFAULT_RULES, ...rules }) });
const textOf = (rules, translator = english) =>
  describeRules(translator, tableWith(rules)).flat().filter(Boolean).join('\n');

test.each(Object.entries(OTHER_VALUES))('the text changes with %s', (name, value) => {
  const base = name === 'resplitAces' ? { splitHands: 3 } : {};
  expect(textOf({ ...base, [name]: value })).not.toBe(textOf(base));
});

// prettier-ignore
test.each([
  [{}, /3 boxes.*There is no surrender.*3 to 2.*even money.*split only once/s, /side bet|split again/i],
  [rulesOfTitle('european'), /just one card.*takes a second card.*takes the stakes of doubles.*from 9 to 11/s, /hidden|face down|checks for/],
  [rulesOfTitle('single-deck'), /1 deck of.*one box.*on a soft 17.*from 10 to 11.*may not double after/s, /boxes|any first two/],
  [rulesOfTitle('atlantic-city'), /8 decks.*holds 4 hands.*Aces can be split only once.*Half its stake/s, /no surrender|A box can be split only once/],
  [rulesOfTitle('multihand'), /Suits matter only to the side bets.*5 boxes/s, /Suits never/],
  [{ splitHands: 3, resplitAces: true }, /holds 3 hands.*split it again/s, /only once/],
  [{ blackjackPays: '6:5' }, /6 to 5.*insurance, a blackjack too/s, /3 to 2|even money/i],
])('%j says what is true of it and nothing else', (rules, said, unsaid) => {
  expect(textOf(rules)).toMatch(said);
  expect(textOf(rules)).not.toMatch(unsaid);
});

test.each(readdirSync('locales'))('%s fills in every text of every title', async (file) => {
  const translator = await translatorFor(file.replace('.json', ''));
  for (const title of TITLE_NAMES)
    expect(textOf(rulesOfTitle(title), translator)).not.toMatch(/\{\{|rules\.\w/);
});

test('each example in the paytable makes its line', () => {
  const { sideBets } = rulesOfTitle('side-bets');
  for (const [kind, lines] of Object.entries(SIDE_BET_LINES)) {
    const made = lines.map((line) => settleSideBet(sideBets, { kind, stake: 1 }, EXAMPLES[line]).outcome);
    expect(made).toEqual(lines);
  }
});

test("the paytable has the operator's odds and their return, and no line that the shoe cannot make", () => {
  const shown = (rules) => render(h(Paytables, { translator: english, table: tableWith(rules) }));
  expect(shown(rulesOfTitle('side-bets'))).toMatch(/Suited pair.*25 to 1.*93\.89%.*100 to 1.*95\.38%/s);
  const oneDeck = shown({ decks: 1, sideBets: { pairs: { suited: 99, coloured: 20, mixed: 10 } } });
  // Of the 51 other cards, one makes a coloured pair and two a mixed one.
  expect(oneDeck).toMatch(/Coloured pair.*20 to 1.*84\.31%/s);
  expect(oneDeck).not.toMatch(/Suited|99 to 1|Poker/);
});
