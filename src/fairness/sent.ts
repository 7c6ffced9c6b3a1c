// What a device sent in a round. The page keeps it while playing, so this file needs no engine to run.
import * as v from 'valibot';
import type { Action } from '../engine/rules.ts';
import type { RoundView } from '../engine/view.ts';
import { RulesSchema } from '../config/rules.ts';
import { ActionSchema, BetsSchema, SideBetsSchema } from '../protocol/record.ts';

/** A move, between the positions that the table showed before it and in its reply. */
const MoveSchema = v.object({ from: v.string(), action: ActionSchema, to: v.string() });

export const SentSchema = v.object({
  /** As shown before the bet, or when the device joined the round. */
  rules: RulesSchema,
  /** Present if this device dealt the round. */
  bets: v.optional(BetsSchema),
  /** Where `bets` is present, leaving this out says that there were none. */
  sideBets: v.optional(SideBetsSchema),
  /** The position in the deal's reply, if that came. */
  dealt: v.optional(v.string()),
  /** Those that the server said it had made, in order. */
  moves: v.array(MoveSchema),
});

export type Sent = v.InferOutput<typeof SentSchema>;
export type Move = v.InferOutput<typeof MoveSchema>;

type Position = Pick<RoundView, 'phase' | 'active'> & Cards;

interface Cards {
  readonly dealer: readonly unknown[];
  readonly hands: readonly { readonly cards: readonly unknown[] }[];
}

/**
 * Names a point in a round, such as "play 0 4". Every action draws a card or passes the turn on, so none comes
 * twice. A revision would not do, since more than moves can raise it.
 */
export function positionOf(round: Position): string {
  return `${round.phase} ${round.active ?? '-'} ${cardCount(round)}`;
}

export function cardCount({ dealer, hands }: Cards): number {
  return dealer.length + hands.flatMap(({ cards }) => cards).length;
}

/** Every action of the round, if this device made them all from the deal up to `end`. */
export function allActions({ dealt, moves }: Sent, end: string): Action[] | undefined {
  const reached = [dealt, ...moves.map(({ to }) => to)];
  const unbroken = moves.every(({ from }, index) => from === reached[index]) && reached.at(-1) === end;
  return unbroken ? moves.map(({ action }) => action) : undefined;
}
