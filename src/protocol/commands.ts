import * as v from 'valibot';
import { mustBe, wholeNumber } from '../validation/check.ts';
import { ActionSchema, BetsSchema, ClientSeedSchema, SideBetsSchema } from './record.ts';
import { faultInBets } from '../engine/bets.ts';
import type { Rules } from '../engine/rules.ts';
import { listSideBets } from '../engine/side-bets.ts';
import type { Limits } from '../config/currency.ts';
import { cost, costOfDeal, type OpeningBets } from '../engine/stakes.ts';
import { notAllowed } from '../engine/round.ts';
import { refuse } from '../engine/errors.ts';
import type { RoundView } from '../engine/view.ts';
import { BLOCKED, type ErrorReply } from './errors.ts';
import type { Reply, Session } from './replies.ts';
import { refusalByLimits } from './session-limits.ts';
import type { Table } from '../config/table.ts';

const uuid = mustBe('a UUID');
const envelope = {
  id: v.pipe(v.string(uuid), v.uuid(uuid)),
  revision: wholeNumber(0, Number.MAX_SAFE_INTEGER),
};

const deal = { ...envelope, type: v.literal('deal'), bets: BetsSchema, sideBets: v.optional(SideBetsSchema) };
const act = v.object({ ...envelope, type: v.literal('act'), action: ActionSchema }, 'is missing');
const dealOrAct = mustBe('"deal" or "act"');

export const CommandSchema = v.variant(
  'type',
  [v.object({ ...deal, clientSeed: v.optional(ClientSeedSchema) }, 'is missing'), act],
  dealOrAct,
);

/** A command as a server takes it: only play money may be dealt without a seed. */
export const SeededCommandSchema = v.variant(
  'type',
  [v.object({ ...deal, clientSeed: ClientSeedSchema }, 'is missing'), act],
  dealOrAct,
);

export type Command = v.InferOutput<typeof CommandSchema>;
export type SeededCommand = v.InferOutput<typeof SeededCommandSchema>;

// Which commands are refused, and with what, is part of the protocol: fun mode and the server both ask here.

/** What may keep a new round from starting. */
export type DealGate = Pick<Session, 'closed' | 'blocked' | 'waitMs' | 'sessionLimits'>;

/** All that decides whether a command is allowed. It is public, so a refusal cannot betray a card. */
export interface CommandState extends DealGate {
  readonly revision: number;
  readonly table: Pick<Table, 'rules' | 'limits' | 'sideLimits' | 'jurisdiction'>;
  /** The unfinished round. */
  readonly round: RoundView | null;
}

/** The answer to a command whose id was carried out before. Both commands are as the schema gave them. */
export function answerRepeat(
  earlier: { readonly command: Command; readonly reply: Reply },
  command: Command,
): Reply | ErrorReply {
  const same = JSON.stringify(earlier.command) === JSON.stringify(command);
  return same ? earlier.reply : refuse('invalid-input', 'This id was used for another command.');
}

/** The stake that a new command takes, or its first refusal in the order of checking. Funds come after. */
export function checkCommand(
  command: Command,
  { revision, table, round, closed, blocked, waitMs = 0, sessionLimits }: CommandState,
): { stake: number } | ErrorReply {
  const fault = faultAtTable(command, table.rules, round !== null);
  if (fault) return refuse('invalid-input', fault);
  if (command.revision !== revision) return staleRevision(command, revision);
  if (command.type === 'act') {
    if (!round) return refuse('illegal-action', 'No round is in play.');
    const { action } = command;
    return round.actions.includes(action)
      ? { stake: cost(round, action) }
      : notAllowed(action, round.actions);
  }
  if (round) return roundInPlay();
  if (blocked)
    return {
      error: { code: 'illegal-action', reason: BLOCKED, message: 'The operator has blocked this player.' },
    };
  if (closed) return refuse('illegal-action', 'The game is closed, so no new round can start.');
  const outside = faultInLimits(command, table);
  if (outside) return refuse('outside-limits', outside);
  const stake = costOfDeal(command);
  return (
    refusalByLimits(sessionLimits, table, stake) ??
    (waitMs > 0 ? refuse('too-soon', `The next round may start in ${waitMs} ms.`) : { stake })
  );
}

export function faultAtTable(command: Command, rules: Rules, inPlay: boolean): string | undefined {
  if (command.type === 'deal') return faultInBets(rules, command.bets, command.sideBets);
  // Between rounds, check-server 0.1 sends this as its example of an unknown action.
  const unknown = command.action === 'surrender' && !rules.surrender && !inPlay;
  return unknown ? 'This table has no surrender.' : undefined;
}

function faultInLimits(
  { bets, sideBets }: OpeningBets,
  { limits, sideLimits = limits }: CommandState['table'],
): string | false {
  const fault = (what: string, stakes: readonly number[], { min, max }: Limits): string | false =>
    stakes.some((stake) => stake > 0 && (stake < min || stake > max)) &&
    `Each ${what} must be from ${min} to ${max}.`;
  const sideStakes = listSideBets(sideBets).map(({ stake }) => stake);
  return fault('bet', bets, limits) || fault('side bet', sideStakes, sideLimits);
}

export function staleRevision(command: Command, revision: number): ErrorReply {
  return refuse('stale-revision', `The revision is ${revision}, not ${command.revision}.`);
}

export function roundInPlay(): ErrorReply {
  return refuse('illegal-action', 'A round is still in play.');
}

export function insufficientFunds(stake: number, balance: number | undefined): ErrorReply {
  return refuse('insufficient-funds', `This takes ${stake}, and the balance is ${balance ?? 'less'}.`);
}
