import * as v from 'valibot';
import { OUTCOMES, type RoundEvent } from '../engine/events.ts';
import { BOXES } from '../engine/rules.ts';
import { PHASES, type RoundView } from '../engine/view.ts';
import { wholeNumber } from './check.ts';
import { ShownSettingsSchema } from './config.ts';
import { ActionSchema, BetsSchema, CardSchema, CardsSchema, RulesSchema } from './record.ts';

const amount = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const revision = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const hand = wholeNumber(0, 2 * BOXES - 1);
const outcome = v.picklist(OUTCOMES);

export const RoundViewSchema: v.GenericSchema<RoundView> = v.object({
  phase: v.picklist(PHASES),
  dealer: v.array(v.nullable(CardSchema)),
  hands: v.array(
    v.object({
      box: wholeNumber(0, BOXES - 1),
      cards: CardsSchema,
      stake: amount,
      doubled: v.optional(v.literal(true)),
      insurance: v.optional(amount),
      evenMoney: v.optional(v.literal(true)),
      outcome: v.optional(outcome),
      returned: v.optional(amount),
      insuranceReturned: v.optional(amount),
    }),
  ),
  active: v.nullable(hand),
  actions: v.array(ActionSchema),
  staked: amount,
  returned: v.optional(amount),
});

const RoundEventSchema: v.GenericSchema<RoundEvent> = v.variant('type', [
  v.object({ type: v.literal('opened'), bets: BetsSchema }),
  v.object({ type: v.literal('card'), hand, card: CardSchema }),
  v.object({ type: v.literal('dealer-card'), card: v.nullable(CardSchema) }),
  v.object({ type: v.literal('offer'), hand }),
  v.object({ type: v.literal('insured'), hand, stake: amount }),
  v.object({ type: v.literal('even-money'), hand }),
  v.object({ type: v.literal('peek'), blackjack: v.boolean() }),
  v.object({ type: v.literal('turn'), hand }),
  v.object({ type: v.literal('doubled'), hand }),
  v.object({ type: v.literal('split'), hand }),
  v.object({ type: v.literal('revealed'), card: CardSchema }),
  v.object({
    type: v.literal('settled'),
    results: v.array(v.object({ outcome, returned: amount, insuranceReturned: amount })),
  }),
]);

/** The table that a session sits at: a configured table, in one of its currencies. */
const TableSchema = v.object({
  rules: RulesSchema,
  currency: v.object({ code: v.string(), decimals: wholeNumber(0, 8) }),
  limits: v.object({ min: amount, max: amount }),
  chips: v.array(amount),
  settings: ShownSettingsSchema,
  hint: v.optional(v.boolean(), false),
});

export const SessionSchema = v.object({
  table: TableSchema,
  balance: amount,
  revision,
  round: v.nullable(RoundViewSchema),
});

export const ReplySchema = v.object({
  balance: amount,
  revision,
  round: RoundViewSchema,
  events: v.array(RoundEventSchema),
});

export type Table = v.InferOutput<typeof TableSchema>;
export type Session = v.InferOutput<typeof SessionSchema>;
export type Reply = v.InferOutput<typeof ReplySchema>;
