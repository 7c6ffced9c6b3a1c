// Fetched apart from the game, and only once a round is over. It reads finished rounds and decides nothing.
import { at } from '../../engine/errors.ts';
import { replay, replaySteps, type RoundRecord } from '../../engine/record.ts';
import type { RoundEvent } from '../../engine/round.ts';
import type { Action } from '../../engine/rules.ts';
import { listShoe } from '../../engine/shoe.ts';
import { costOfDeal } from '../../engine/stakes.ts';
import { viewOf, type RoundView } from '../../engine/view.ts';
import { cardCount, type Sent } from '../../fairness/sent.ts';
import {
  verifyRecord,
  verifyRound,
  verifySent,
  type PlayedRound,
  type SeenBeforeBet,
  type Verification,
} from '../../fairness/verify.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { FinishedRound } from '../../protocol/history.ts';
import { failureIn, seenIn, type LogEntry } from './commitment-log.ts';
import type { Failure } from './failure.ts';

/** A round of the history, with what the page has worked out from it. */
export interface CheckedRound {
  readonly record: FinishedRound;
  readonly seen: SeenBeforeBet | undefined;
  readonly sent?: Sent;
  /** The checker could not be fetched, so there is no verdict and nothing was replayed. */
  readonly unchecked?: true;
  readonly failure: Failure | undefined;
  readonly view: RoundView | undefined;
  readonly events: readonly RoundEvent[];
  readonly choices: readonly { readonly box: number; readonly action: Action }[];
}

export interface CheckedHistory {
  readonly rounds: readonly CheckedRound[];
  readonly next: string | null;
}

export type HistorySource = (cursor?: string) => Promise<CheckedHistory | ErrorReply>;

/** What the player did in a round. */
export type Moves = Pick<RoundRecord, 'bets' | 'sideBets' | 'actions'>;

/** A finished round as this page was shown it. */
export type ObservedRound = Omit<PlayedRound, keyof Moves>;

/** Checks a round of the history, and compares it with what this device logged of it. */
export function checkRecord(record: FinishedRound, entry: LogEntry | undefined): CheckedRound {
  const seen = seenIn(entry);
  const { steps, last } = replaySteps(record, listShoe(record.cards));
  const settled = record.phase === 'settled';
  const events = 'error' in last ? [] : steps.flatMap((step) => step.events);
  return {
    record,
    seen,
    sent: entry?.sent,
    failure:
      failureIn(entry) ??
      failureOf(verifyRecord(record, seen)) ??
      (entry?.sent && failureOf(verifySent(record, entry.sent))) ??
      (entry && differenceFromLog(record, entry)),
    view: record.view ?? (settled && 'round' in last ? viewOf(last.round) : undefined),
    // A void round paid none of its results.
    events: events.filter(({ type }) => settled || (type !== 'settled' && type !== 'side-bets')),
    choices: steps.flatMap(({ round: { hands, active } }, index) => {
      const action = record.actions[index];
      return action && active !== null ? { box: at(hands, active).box, action } : [];
    }),
  };
}

function differenceFromLog(record: FinishedRound, { staked, returned }: LogEntry): Failure | undefined {
  if (returned === undefined || (staked === record.staked && returned === record.returned)) return undefined;
  const message = `The history has ${record.returned} returned on ${record.staked}, and the table showed ${returned} on ${staked ?? 0}.`;
  return { cause: 'history', message };
}

/** Why the views of a round are not those that its moves give, if they are not. */
export function checkAgainstMoves(
  round: ObservedRound,
  { bets, sideBets, actions }: Moves,
): Failure | undefined {
  return failureOf(verifyRound({ ...round, bets, sideBets, actions }));
}

/** The same, with the moves of the history's record. Without them, only the proof and a refund can be checked. */
export function checkAgainstRecord(
  round: ObservedRound,
  record: FinishedRound | undefined,
): Failure | undefined {
  const settled = round.view.phase === 'settled';
  if (record && (settled || reachesEveryView(record, round))) return checkAgainstMoves(round, record);
  const failure = failureOf(verifyRound({ ...round, bets: [], actions: [] }));
  return settled && failure?.cause === 'payout' ? undefined : failure;
}

/** A void round's own figure for its stakes may leave some out, so its refund is held against what came before. */
export function checkRefund(
  { view, earlier = [] }: ObservedRound,
  { bets = [], sideBets }: Pick<Sent, 'bets' | 'sideBets'> = {},
): Failure | undefined {
  const { phase, returned = 0 } = view;
  const staked = Math.max(costOfDeal({ bets, sideBets }), ...earlier.map((shown) => shown.staked));
  return phase === 'void' && returned < staked
    ? { cause: 'refund', message: `The void round returned ${returned} of the ${staked} that was staked.` }
    : undefined;
}

function failureOf(result: Verification): Failure | undefined {
  return result.ok ? undefined : { cause: result.fault, message: result.message };
}

/** A round may be void because its record is damaged, and such a record may have lost moves that were shown. */
function reachesEveryView(record: FinishedRound, { rules, view, earlier = [] }: ObservedRound): boolean {
  const step = replay({ ...record, rules });
  return 'round' in step && [...earlier, view].every((shown) => cardCount(shown) <= step.round.drawn);
}
