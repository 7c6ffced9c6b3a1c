import * as v from 'valibot';
import { anyAmount, evenAmount } from '../config/currency.ts';
import { RulesSchema } from '../config/rules.ts';
import { listOfAmounts } from '../engine/bets.ts';
import { DECK } from '../engine/cards.ts';
import { ACTIONS, boxesOf, MAX_BOXES } from '../engine/rules.ts';
import { crossCheck, lenientObject, mustBe, strictObject } from '../validation/check.ts';

export const CardSchema = v.picklist(DECK, mustBe('a rank (A23456789TJQK) and a suit (SHDC), such as "TH"'));
export const CardsSchema = v.array(CardSchema, mustBe('a list of cards'));
export const ActionSchema = v.picklist(ACTIONS, mustBe(`one of ${ACTIONS.join(', ')}`));

const amounts = mustBe('a list with an amount for each box of the table, and 0 for an empty one');

function byBox(amount: v.GenericSchema<number>): v.GenericSchema<number[]> {
  return v.pipe(v.array(amount, amounts), v.minLength(1, amounts), v.maxLength(MAX_BOXES, amounts));
}

/** What any table would ask of bets. `faultInBets` holds them against one table's rules. */
export const BetsSchema = v.pipe(
  byBox(evenAmount(0)),
  v.someItem((bet) => bet !== 0, 'must hold a bet on at least one box'),
);

export const SideBetsSchema = strictObject({
  pairs: v.optional(byBox(anyAmount(0))),
  poker: v.optional(byBox(anyAmount(0))),
});

export const RecordSchema = v.pipe(
  lenientObject({
    rules: v.optional(RulesSchema, {}),
    bets: BetsSchema,
    sideBets: v.optional(SideBetsSchema),
    cards: CardsSchema,
    actions: v.array(ActionSchema, mustBe('a list of actions')),
  }),
  crossCheck('bets', ({ rules, bets }) => {
    const boxes = boxesOf(rules);
    return bets.length !== boxes && `must be ${listOfAmounts(boxes)}, not ${JSON.stringify(bets)}`;
  }),
);

const seed = mustBe('1 to 128 printable ASCII characters');
export const ClientSeedSchema = v.pipe(v.string(seed), v.regex(/^[ -~]{1,128}$/, seed));

const hexDigits = mustBe('64 hexadecimal digits');
export const hex32 = v.pipe(v.string(hexDigits), v.regex(/^[0-9a-fA-F]{64}$/, hexDigits));

export const ProofSchema = v.object({ commitment: hex32, serverSeed: hex32, clientSeed: ClientSeedSchema });

export type Proof = v.InferOutput<typeof ProofSchema>;
