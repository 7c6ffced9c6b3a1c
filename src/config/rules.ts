import * as v from 'valibot';
import {
  BLACKJACK_ODDS,
  boxesOf,
  contradictionIn,
  DEFAULT_RULES,
  DOUBLE_RANGES,
  MAX_BOXES,
  MAX_DECKS,
  MAX_SPLIT_HANDS,
  shortRules,
  splitHandsOf,
  type Rules,
} from '../engine/rules.ts';
import { paytablesOf, SIDE_BET_LINES } from '../engine/side-bets.ts';
import { sideBetReturn } from '../odds/side-bets.ts';
import { flag, oneOf, strictObject, wholeNumber } from '../validation/check.ts';

const MAX_ODDS = 10_000;

function paytable<Line extends string>(
  lines: readonly Line[],
): v.GenericSchema<unknown, Record<Line, number>> {
  const odds = wholeNumber(1, MAX_ODDS, 'whole odds');
  return strictObject(Object.fromEntries(lines.map((line) => [line, odds]))) as v.GenericSchema<
    unknown,
    Record<Line, number>
  >;
}

/** Rules as a person writes them: any may be left out. */
export const PartialRulesSchema = strictObject({
  decks: v.optional(wholeNumber(1, MAX_DECKS)),
  dealerHitsSoft17: v.optional(flag),
  doubleAfterSplit: v.optional(flag),
  boxes: v.optional(wholeNumber(1, MAX_BOXES)),
  doubleOn: v.optional(oneOf(Object.keys(DOUBLE_RANGES) as (keyof typeof DOUBLE_RANGES)[])),
  splitHands: v.optional(wholeNumber(2, MAX_SPLIT_HANDS)),
  resplitAces: v.optional(flag),
  surrender: v.optional(flag),
  holeCard: v.optional(flag),
  blackjackPays: v.optional(oneOf(Object.keys(BLACKJACK_ODDS) as (keyof typeof BLACKJACK_ODDS)[])),
  sideBets: v.optional(
    strictObject({
      pairs: v.optional(paytable(SIDE_BET_LINES.pairs)),
      poker: v.optional(paytable(SIDE_BET_LINES.poker)),
    }),
  ),
} satisfies Record<keyof Rules, v.GenericSchema>);

/** Rules that the engine can play, in their short form. A table has further conditions. */
export const RulesSchema = v.pipe(
  PartialRulesSchema,
  v.transform((given) => shortRules({ ...DEFAULT_RULES, ...given })),
  v.check(
    (rules) => !contradictionIn(rules),
    ({ input }) => `contradict each other: ${contradictionIn(input) ?? ''}`,
  ),
);

/**
 * With aces as 1, a deck adds up to 340, a player's hand to at most 30 and the dealer's to 26.
 * So one deck covers 10 hands, and two cover the 20 that any rules allow.
 */
const HANDS_IN_ONE_DECK = 10;

export function faultInShoe(rules: Rules): string | undefined {
  const hands = boxesOf(rules) * splitHandsOf(rules);
  if (rules.decks > 1 || hands <= HANDS_IN_ONE_DECK) return undefined;
  return `allow ${hands} hands, so one deck could run out. Keep boxes times splitHands to ${HANDS_IN_ONE_DECK}, or use two decks`;
}

/** Why no table may have these rules. The main game's return takes too long to check here: see `faultInReturn`. */
export function faultInTableRules(rules: Rules): string | undefined {
  const contradiction = contradictionIn(rules);
  if (contradiction) return `contradict each other: ${contradiction}`;
  for (const table of paytablesOf(rules)) {
    const rtp = sideBetReturn(table, rules.decks);
    if (rtp >= 1) {
      return `make the ${table.kind} side bet return ${(rtp * 100).toFixed(2)}%, and a bet must return less than 100%. Lower its odds`;
    }
  }
  return faultInShoe(rules);
}
