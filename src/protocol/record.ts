import * as v from 'valibot';
import { ACTIONS, BOXES, DEFAULT_RULES, MAX_BET, MAX_DECKS, MIN_DECKS } from '../engine/rules.ts';
import { DECK } from '../engine/cards.ts';
import { fields, flag, mustBe, onlyFields, wholeNumber } from './check.ts';

export const CardSchema = v.picklist(DECK, mustBe('a rank (A23456789TJQK) and a suit (SHDC), such as "TH"'));
export const CardsSchema = v.array(CardSchema, mustBe('a list of cards'));
export const ActionSchema = v.picklist(ACTIONS, mustBe(`one of ${ACTIONS.join(', ')}`));

export const RulesSchema = onlyFields({
  decks: v.optional(wholeNumber(MIN_DECKS, MAX_DECKS), DEFAULT_RULES.decks),
  dealerHitsSoft17: v.optional(flag, DEFAULT_RULES.dealerHitsSoft17),
  doubleAfterSplit: v.optional(flag, DEFAULT_RULES.doubleAfterSplit),
});

export function evenAmount(min: number): v.GenericSchema<number> {
  return v.pipe(
    wholeNumber(min, MAX_BET, 'a whole number of minor units'),
    v.multipleOf(2, mustBe('even, so that 3 to 2 and half a bet are exact')),
  );
}

const threeAmounts = mustBe(`a list of ${BOXES} amounts, with 0 for an empty box`);

export const BetsSchema = v.pipe(
  v.array(evenAmount(0), threeAmounts),
  v.length(BOXES, threeAmounts),
  v.someItem((bet) => bet !== 0, 'must hold a bet on at least one box'),
);

export const RecordSchema = fields({
  rules: v.optional(RulesSchema, {}),
  bets: BetsSchema,
  cards: CardsSchema,
  actions: v.array(ActionSchema, mustBe('a list of actions')),
});
