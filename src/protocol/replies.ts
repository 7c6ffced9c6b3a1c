import * as v from 'valibot';
import { OUTCOMES } from '../engine/payout.ts';
import type { RoundEvent } from '../engine/round.ts';
import { BOXES } from '../engine/rules.ts';
import { PHASES, type RoundView } from '../engine/view.ts';
import { BRAND, LINKS } from './brand.ts';
import { fields, flag, mustBe, webAddress, wholeNumber } from './check.ts';
import { ClientSeedSchema } from './commands.ts';
import { ShownSettingsSchema } from './config.ts';
import { SwitchesSchema } from './jurisdiction.ts';
import { OriginsSchema } from './origins.ts';
import { ActionSchema, BetsSchema, CardSchema, CardsSchema, RulesSchema } from './record.ts';

export const amount = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const revision = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const hand = wholeNumber(0, 2 * BOXES - 1);
const outcome = v.picklist(OUTCOMES);
const positive = v.pipe(v.number(), v.gtValue(0));
const hexDigits = mustBe('64 hexadecimal digits');
export const hex32 = v.pipe(v.string(hexDigits), v.regex(/^[0-9a-fA-F]{64}$/, hexDigits));

export const ProofSchema = v.object({ commitment: hex32, serverSeed: hex32, clientSeed: ClientSeedSchema });

const view = {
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
};

export const RoundViewSchema: v.GenericSchema<RoundView> = v.object(view);

export interface ReplyRound extends RoundView {
  readonly id?: string;
  /** From a server, once the round is settled or void. */
  readonly proof?: Proof;
}

const ReplyRoundSchema: v.GenericSchema<ReplyRound> = v.object({
  ...view,
  id: v.optional(v.string()),
  proof: v.optional(ProofSchema),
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
  periods: v.optional(v.object({ idleMinutes: positive, unfinishedHours: positive })),
  termsUrl: v.optional(webAddress),
  jurisdiction: v.optional(SwitchesSchema, {}),
  brand: v.optional(v.object(BRAND), {}),
  links: v.optional(v.object(LINKS), {}),
  parentOrigins: v.optional(OriginsSchema, []),
});

/** An unbroken spell of play. Times are durations, since the player's clock may be wrong. */
const SittingSchema = v.object({
  playedMs: amount,
  sinceCheckMs: amount,
  /** Returned less staked, over its finished rounds. */
  net: wholeNumber(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
});

export const SessionSchema = v.object({
  table: TableSchema,
  balance: amount,
  revision,
  commitment: v.optional(hex32),
  round: v.nullable(ReplyRoundSchema),
  /** Until the jurisdiction allows the next deal. */
  waitMs: v.optional(amount),
  closed: v.optional(v.boolean()),
  sitting: v.optional(SittingSchema),
});

export const SessionRequestSchema = fields({
  /** The player has read a reality check, and chosen to go on. */
  realityChecked: v.optional(flag),
});

export const ReplySchema = v.object({
  balance: amount,
  revision,
  commitment: v.optional(hex32),
  round: ReplyRoundSchema,
  /** Empty when the round is void. */
  events: v.array(RoundEventSchema),
});

export type Proof = v.InferOutput<typeof ProofSchema>;
export type Table = v.InferOutput<typeof TableSchema>;
export type Session = v.InferOutput<typeof SessionSchema>;
export type SessionRequest = v.InferOutput<typeof SessionRequestSchema>;
export type Reply = v.InferOutput<typeof ReplySchema>;
