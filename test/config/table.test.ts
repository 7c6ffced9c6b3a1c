import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ConfigSchema } from '../../src/config/page.ts';
import { TITLE_NAMES } from '../../src/config/titles.ts';
import { DEFAULT_RULES } from '../../src/engine/rules.ts';
import { check } from '../../src/validation/check.ts';
import { TableConfigSchema, resolveTable } from '../../src/config/table.ts';

const termsUrl = 'https://casino.example/terms';
const config = check(TableConfigSchema, { termsUrl, periods: { idleMinutes: 0.5 } }).value;

test('real money has the periods and the terms, and no hint unless asked', () => {
  const periods = { idleMinutes: 0.5, unfinishedHours: 24 };
  expect(resolveTable(config, 'real').table).toMatchObject({ hint: false, periods, termsUrl });
  expect(resolveTable({ ...config, hint: true }, 'real').table.hint).toBe(true);
});

test('play money has the hint and the terms, and no periods', () => {
  const { hint, periods, termsUrl } = resolveTable(config, 'fun').table;
  expect([hint, periods, termsUrl]).toEqual([true, undefined, 'https://casino.example/terms']);
});

test('a currency is found in any letter case, and an unknown one names the choices', () => {
  expect(resolveTable(config, 'fun', 'ron').table.currency).toEqual({ code: 'RON', decimals: 2 });
  expect(resolveTable(config, 'fun', 'SEK').faults).toEqual([
    'currency must be one of EUR, GBP, RON, USD, not "SEK".',
  ]);
});

const parse = (table) => check(TableConfigSchema, table);
const tableOf = (table) => resolveTable(parse(table).value, 'fun').table;
const PAIRS = { suited: 25, coloured: 12, mixed: 6 };

test('the built site has a table for each title, and the classic game stays its default', () => {
  const { table, tables } = check(ConfigSchema, JSON.parse(readFileSync('assets/config.json', 'utf8'))).value;
  expect(Object.entries(tables).map(([name, { game }]) => [name, game])).toEqual(
    TITLE_NAMES.map((name) => [name, name]),
  );
  expect(table.rules).toEqual(DEFAULT_RULES);
});

test('a classic table holds nothing new, however its defaults are spelt', () => {
  expect(JSON.stringify(tableOf({ rules: { boxes: 3, holeCard: true, sideBets: {} } }))).toBe(
    JSON.stringify(tableOf({})),
  );
  expect(Object.keys(tableOf({}))).not.toEqual(expect.arrayContaining(['sideLimits']));
});

test('rules override single rules of a title, also once a server has passed the table on to the page', () => {
  const given = { game: 'european', name: ' Salon ', rules: { holeCard: true, decks: 8 } };
  const expected = {
    game: 'european',
    name: 'Salon',
    rules: { ...DEFAULT_RULES, decks: 8, doubleOn: '9-11' },
  };
  for (const table of [given, JSON.parse(JSON.stringify(parse(given).value))]) {
    const { game, name, rules } = tableOf(table);
    expect({ game, name, rules }).toEqual(expected);
  }
});

test.each([
  [{}, { min: 50, max: 5000 }],
  [
    { sideMin: 100, sideMax: 2500 },
    { min: 100, max: 2500 },
  ],
  [
    { min: 100, max: 200, chips: [100] },
    { min: 100, max: 100 },
  ],
])('the side limits of %j are %j', (EUR, limits) => {
  expect(tableOf({ game: 'side-bets', currencies: { EUR } }).sideLimits).toEqual(limits);
});

// prettier-ignore
test.each([
  [{ game: 'spanish' }, /^game must be one of "classic", .*not "spanish"/],
  [{ name: 'x'.repeat(41) }, /^name must be one line of 1 to 40 characters/],
  [{ rules: { resplitAces: true } }, /^rules contradict each other: resplitAces needs splitHands/],
  [{ game: 'european', rules: { surrender: true } }, /^rules contradict each other: surrender needs holeCard/],
  [{ rules: { sideBets: { pairs: { suited: 25, coloured: 12 } } } }, /^rules.sideBets.pairs.mixed is missing/],
  [{ rules: { sideBets: { pairs: { ...PAIRS, mixed: 5.5 } } } }, /^rules.sideBets.pairs.mixed must be whole odds/],
  [{ rules: { sideBets: { lucky: PAIRS } } }, /^rules.sideBets.lucky is not a known field/],
  [{ rules: { sideBets: { pairs: { ...PAIRS, suited: 30 } } } }, /^rules make the pairs side bet return 101.93%/],
  // 5 × 31 + 6 × 14 + 12 × 6 is all of the 311 other cards.
  [{ rules: { sideBets: { pairs: { suited: 30, coloured: 13, mixed: 5 } } } }, /return 100.00%/],
  [{ game: 'vegas-strip', rules: { decks: 1 } }, /^rules allow 12 hands, so one deck could run out/],
  [{ rules: { blackjackPays: '6:5' }, currencies: { EUR: { chips: [24, 100] } } }, /^currencies give EUR a chip of 24, on which a blackjack at 6:5 cannot be paid exactly/],
  [{ rules: { blackjackPays: '6:5' }, currencies: { EUR: { min: 102 } } }, /^currencies give EUR a min of 102/],
  [{ game: 'side-bets', currencies: { EUR: { sideMin: 500, sideMax: 200 } } }, /^currencies.EUR.sideMax is 200, but the least side bet/],
  [{ game: 'multihand', currencies: { EUR: { max: 1e14 } } }, /^currencies allow a bet of 100000000000000 in EUR, which could win more than can be counted exactly/],
])('%j is refused, naming the cause', (table, message) => {
  expect(parse(table).faults).toEqual([expect.stringMatching(message)]);
});

test.each([
  { rules: { decks: 1, boxes: 5, blackjackPays: '6:5' } },
  { rules: { decks: 2, boxes: 5, splitHands: 4 } },
  { currencies: { EUR: { max: 1e14 } } },
  { currencies: { EUR: { min: 2, max: 2, chips: [2] } } },
])('%j is accepted', (table) => {
  expect(parse(table).faults).toBeUndefined();
});

test.each([
  ['NL', { sittingTotals: true, rulesLanguage: 'nl' }],
  ['ES', { sessionLimits: true, realityCheckMinutes: 60 }],
  ['CA-ON', { minRoundSeconds: 2.5, fixedSpeed: true, netPosition: true }],
  ['MT', { clock: true, realityCheckMinutes: 60, realityCheckChoice: true }],
  [{ profile: 'MT', realityCheckMinutes: 0 }, { clock: true }],
  [{ profile: 'ES', sessionLimits: false }, { realityCheckMinutes: 60 }],
])('the jurisdiction %j turns on %j', (jurisdiction, expected) => {
  const { table } = resolveTable(check(TableConfigSchema, { jurisdiction }).value, 'real');
  expect(Object.fromEntries(Object.entries(table.jurisdiction).filter(([, on]) => on))).toEqual(expected);
  expect(table.settings.sessionLimits).toBe(expected.sessionLimits);
});
