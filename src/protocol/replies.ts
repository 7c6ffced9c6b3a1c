import * as v from 'valibot';
import { TableSchema } from '../config/table.ts';
import { OUTCOMES } from '../engine/payout.ts';
import type { RoundEvent } from '../engine/round.ts';
import { MAX_BOXES, MAX_SPLIT_HANDS } from '../engine/rules.ts';
import { SIDE_BET_KINDS, SIDE_BET_LINES } from '../engine/side-bets.ts';
import { PHASES, type RoundView } from '../engine/view.ts';
import { amount, lenientObject, flag, mustBe, wholeNumber } from '../validation/check.ts';
import {
  ActionSchema,
  BetsSchema,
  CardSchema,
  CardsSchema,
  hex32,
  ProofSchema,
  SideBetsSchema,
  type Proof,
} from './record.ts';
import { ChosenLimitsSchema, SessionLimitsSchema } from './session-limits.ts';

const revision = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const box = wholeNumber(0, MAX_BOXES - 1);
const hand = wholeNumber(0, MAX_SPLIT_HANDS * MAX_BOXES - 1);
const mark = v.optional(v.literal(true));
const sideBetResults = v.array(
  v.object({
    box,
    kind: v.picklist(SIDE_BET_KINDS),
    stake: amount,
    outcome: v.picklist([...Object.values(SIDE_BET_LINES).flat(), 'lose']),
    returned: amount,
  }),
);
const outcome = v.picklist(OUTCOMES);
const view = {
  phase: v.picklist(PHASES),
  dealer: v.array(v.nullable(CardSchema)),
  hands: v.array(
    v.object({
      box,
      cards: CardsSchema,
      stake: amount,
      doubled: mark,
      insurance: v.optional(amount),
      evenMoney: mark,
      noEvenMoney: mark,
      surrendered: mark,
      outcome: v.optional(outcome),
      returned: v.optional(amount),
      insuranceReturned: v.optional(amount),
    }),
  ),
  active: v.nullable(hand),
  actions: v.array(ActionSchema),
  staked: amount,
  sideBets: v.optional(sideBetResults),
  returned: v.optional(amount),
};

export const RoundViewSchema: v.GenericSchema<RoundView> = v.object(view);

export interface ReplyRound extends RoundView {
  readonly id?: string;
  /** From a server, once the round is settled or void. */
  readonly proof?: Proof;
}

export const ReplyRoundSchema: v.GenericSchema<ReplyRound> = v.object({
  ...view,
  id: v.optional(v.string()),
  proof: v.optional(ProofSchema),
});

const RoundEventSchema: v.GenericSchema<unknown, RoundEvent> = v.variant('type', [
  v.object({ type: v.literal('opened'), bets: BetsSchema, sideBets: v.optional(SideBetsSchema) }),
  v.object({ type: v.literal('card'), hand, card: CardSchema }),
  v.object({ type: v.literal('dealer-card'), card: v.nullable(CardSchema) }),
  v.object({ type: v.literal('side-bets'), results: sideBetResults }),
  v.object({ type: v.literal('offer'), hand, noEvenMoney: mark }),
  v.object({ type: v.literal('insured'), hand, stake: amount }),
  v.object({ type: v.literal('even-money'), hand }),
  v.object({ type: v.literal('peek'), blackjack: v.boolean() }),
  v.object({ type: v.literal('turn'), hand }),
  v.object({ type: v.literal('doubled'), hand }),
  v.object({ type: v.literal('split'), hand }),
  v.object({ type: v.literal('surrendered'), hand }),
  v.object({ type: v.literal('revealed'), card: CardSchema }),
  v.object({
    type: v.literal('settled'),
    results: v.array(v.object({ outcome, returned: amount, insuranceReturned: amount })),
  }),
]);

const aboveZero = mustBe('a number above 0');
const minutes = v.pipe(v.number(aboveZero), v.gtValue(0, aboveZero));

/** An unbroken spell of play. Times are durations, since the player's clock may be wrong. */
const SittingSchema = v.object({
  playedMs: amount,
  sinceCheckMs: amount,
  /** Returned less staked, over its finished rounds. */
  net: wholeNumber(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  /** The reality check's interval, if the player has chosen one. It is never longer than the table's. */
  checkMinutes: v.optional(minutes),
  /** Over its settled rounds. A round adds its gain to `won` or its loss to `lost`, so `won - lost` is `net`. */
  totals: v.optional(v.object({ openingBalance: amount, staked: amount, won: amount, lost: amount })),
});

export const SessionSchema = v.object({
  table: TableSchema,
  balance: amount,
  revision,
  commitment: v.optional(hex32),
  round: v.nullable(ReplyRoundSchema),
  /** `table` is that of the unfinished round, and not the token's. Once the round is over, ask again. */
  otherTable: mark,
  /** Until the jurisdiction allows the next deal. */
  waitMs: v.optional(amount),
  closed: v.optional(v.boolean()),
  /** Staff have blocked the player. `closed` comes with it, for a page that does not know this field. */
  blocked: v.optional(v.boolean()),
  sitting: v.optional(SittingSchema),
  sessionLimits: v.optional(SessionLimitsSchema),
  /** A debit of the account awaits the wallet's answer, so a command may yet be carried out. */
  stakePending: v.optional(v.boolean()),
});

export const SessionRequestSchema = lenientObject({
  /** The player has read a reality check, and chosen to go on. */
  realityChecked: v.optional(flag),
  /** The player's choice of interval, up to the table's. */
  realityCheckMinutes: v.optional(minutes),
  /** Sets the limits, or lowers those in force. */
  sessionLimits: v.optional(ChosenLimitsSchema),
});

export const ReplySchema = v.object({
  balance: amount,
  revision,
  commitment: v.optional(hex32),
  round: ReplyRoundSchema,
  /** Empty when the round is void. */
  events: v.array(RoundEventSchema),
  sessionLimits: v.optional(SessionLimitsSchema),
});

export type Session = v.InferOutput<typeof SessionSchema>;
export type SessionRequest = v.InferOutput<typeof SessionRequestSchema>;
export type Reply = v.InferOutput<typeof ReplySchema>;

// Replies as a server gives them: only play money may go without a commitment.
export const ServerSessionSchema = v.object({ ...SessionSchema.entries, commitment: hex32 });
export const ServerReplySchema = v.object({ ...ReplySchema.entries, commitment: hex32 });

/**
 * How much of what rounds have returned is still on its way to the player's wallet. It is a header because it
 * changes, and the body of a command's answer never does.
 */
export const PENDING_HEADER = 'pending-return';

export type ServerSession = v.InferOutput<typeof ServerSessionSchema>;
export type ServerReply = v.InferOutput<typeof ServerReplySchema>;
