import * as v from 'valibot';
import { evenAmount } from '../config/currency.ts';
import { RulesSchema } from '../config/table.ts';
import { DECK } from '../engine/cards.ts';
import { ACTIONS, BOXES } from '../engine/rules.ts';
import { lenientObject, mustBe } from '../validation/check.ts';

export const CardSchema = v.picklist(DECK, mustBe('a rank (A23456789TJQK) and a suit (SHDC), such as "TH"'));
export const CardsSchema = v.array(CardSchema, mustBe('a list of cards'));
export const ActionSchema = v.picklist(ACTIONS, mustBe(`one of ${ACTIONS.join(', ')}`));

const threeAmounts = mustBe(`a list of ${BOXES} amounts, with 0 for an empty box`);

export const BetsSchema = v.pipe(
  v.array(evenAmount(0), threeAmounts),
  v.length(BOXES, threeAmounts),
  v.someItem((bet) => bet !== 0, 'must hold a bet on at least one box'),
);

export const RecordSchema = lenientObject({
  rules: v.optional(RulesSchema, {}),
  bets: BetsSchema,
  cards: CardsSchema,
  actions: v.array(ActionSchema, mustBe('a list of actions')),
});

const seed = mustBe('1 to 128 printable ASCII characters');
export const ClientSeedSchema = v.pipe(v.string(seed), v.regex(/^[ -~]{1,128}$/, seed));

const hexDigits = mustBe('64 hexadecimal digits');
export const hex32 = v.pipe(v.string(hexDigits), v.regex(/^[0-9a-fA-F]{64}$/, hexDigits));

export const ProofSchema = v.object({ commitment: hex32, serverSeed: hex32, clientSeed: ClientSeedSchema });

export type Proof = v.InferOutput<typeof ProofSchema>;
