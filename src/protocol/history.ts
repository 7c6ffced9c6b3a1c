import * as v from 'valibot';
import { ActionSchema, CardsSchema, ProofSchema, SideBetsSchema } from './record.ts';
import { RulesSchema } from '../config/rules.ts';
import { amount } from '../validation/check.ts';
import { RoundViewSchema } from './replies.ts';

const time = v.pipe(v.string(), v.isoTimestamp());

/** An operator's own server may leave out the optional fields. */
export const FinishedRoundSchema = v.object({
  id: v.optional(v.string()),
  startedAt: v.optional(time),
  finishedAt: v.optional(time),
  rules: RulesSchema,
  /** All 0 in a void round whose bets can no longer be read. */
  bets: v.array(amount),
  sideBets: v.optional(SideBetsSchema),
  /** As drawn, and no more. */
  cards: CardsSchema,
  actions: v.array(ActionSchema),
  phase: v.picklist(['settled', 'void']),
  staked: amount,
  returned: amount,
  proof: ProofSchema,
  balanceBefore: v.optional(amount),
  balanceAfter: v.optional(amount),
  endedBy: v.optional(v.picklist(['player', 'timeout', 'void'])),
  /** Absent for a void round that cannot be replayed. */
  view: v.optional(RoundViewSchema),
});

/** Newest first. `next` is the cursor of the following page. */
export const HistorySchema = v.object({
  rounds: v.array(FinishedRoundSchema),
  next: v.nullable(v.string()),
});

export type FinishedRound = v.InferOutput<typeof FinishedRoundSchema>;
export type History = v.InferOutput<typeof HistorySchema>;
