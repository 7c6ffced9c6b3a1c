import { OperatorError } from '../operator-error.ts';
import type { Database } from '../store/schema.ts';
import { Desk, type Office } from './desk.ts';
import { voidRound } from './endings.ts';
import { openRoundAt } from './rounds.ts';

export interface RoundSummary {
  readonly id: string;
  readonly player: string;
  readonly currency: string;
  readonly table: string;
  readonly staked: number;
  readonly startedAt: Date;
  readonly playOutAt: Date;
}

/** Oldest first, with no card and no secret. */
export function unfinishedRounds(database: Database, player?: string): Promise<RoundSummary[]> {
  const all = database
    .selectFrom('rounds')
    .innerJoin('accounts', 'accounts.id', 'rounds.accountId')
    .select(['rounds.id', 'player', 'currency', 'tableName as table', 'staked', 'startedAt', 'playOutAt'])
    .where('phase', '=', 'open')
    .orderBy('startedAt');
  return (player === undefined ? all : all.where('player', '=', player)).execute();
}

/** Stores the void and what it owes. A server pays it, since only a server is joined to the wallet. */
export async function voidByOperator(
  office: Office,
  id: string,
  reason: string,
): Promise<{ id: string; player: string; currency: string; returned: number; reason: string }> {
  const round = await office.database
    .selectFrom('rounds')
    .select('accountId')
    .where('id', '=', id)
    .executeTakeFirst();
  if (!round) throw new OperatorError(`No round has the id ${id}. "void --list" shows the unfinished ones.`);
  const desk = await Desk.of(office, round.accountId);
  const voided = await desk.commit(() => {
    const open = openRoundAt(desk);
    return open?.stored.id === id ? voidRound(desk, open, reason) : undefined;
  });
  if (voided) {
    const { player, currency } = desk.account;
    return { id, player, currency, returned: voided.stored.returned, reason };
  }
  const { phase, voidReason } = await office.database
    .selectFrom('rounds')
    .select(['phase', 'voidReason'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const why = voidReason === null ? '' : ` (${voidReason})`;
  throw new OperatorError(`Round ${id} is already ${phase}${why}. Only an unfinished round can be voided.`);
}
