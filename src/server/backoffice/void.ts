// Unfinished rounds, and the two ways in which staff end one. Each stores what it owes and leaves a server to pay it,
// since only a server is joined to the wallet.
import { replay } from '../../engine/record.ts';
import { viewOf, type RoundView } from '../../engine/view.ts';
import { provenShoe } from '../../fairness/shuffle.ts';
import { RecordSchema } from '../../protocol/record.ts';
import { check, isUuid } from '../../validation/check.ts';
import type { EndedRound, Reasoned, VoidBody } from '../console/api.ts';
import { overdueIntent, rollBackIntent } from '../money/payments.ts';
import { withShownWallet } from '../operator-config.ts';
import { NotFound, OperatorError } from '../operator-error.ts';
import {
  hasUnknownRules,
  playOut,
  resumeRound,
  unknownRulesMessage,
  type LiveRound,
} from '../play/rounds.ts';
import { settleRound, voidRound } from '../play/settlement.ts';
import { commit, createStore, loadAccount } from '../store/accounts.ts';
import { databaseTime } from '../store/heartbeat.ts';
import type { Database } from '../store/schema.ts';
import { afterWrites, type AccountSnapshot, type Decision, type OpenRound } from '../store/snapshot.ts';
import { accountsOf, currencyOfAccount, type AccountFilter, type OperatorScope } from './accounts.ts';
import { recordAudit, type Actor, type AuditEvent } from './audit.ts';
import { roundIdOf } from './transactions.ts';

interface UnfinishedRound {
  readonly id: string;
  readonly player: string;
  readonly currency: string;
  readonly table: string;
  readonly staked: number;
  readonly startedAt: Date;
  readonly playOutAt: Date;
  readonly wallet: string;
  readonly operator: string;
  /** What its side bets have already won, if they have. */
  readonly sideWin?: number;
}

/** Oldest first, with no card and no secret. */
export async function unfinishedRounds(
  database: Database,
  filter: AccountFilter = {},
): Promise<UnfinishedRound[]> {
  const rounds = await accountsOf(database, filter)
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .select(['rounds.id', 'player', 'currency', 'tableName as table', 'staked', 'startedAt', 'playOutAt'])
    .select(['wallet', 'operator', 'record'])
    .where('phase', '=', 'open')
    .orderBy('startedAt')
    .execute();
  return rounds.map(({ record, ...round }) => {
    const checked = check(RecordSchema, record);
    const step = 'value' in checked ? replay(checked.value) : undefined;
    const sideWin = step && 'round' in step ? sideWinOf(viewOf(step.round)) : 0;
    return { ...withShownWallet(round), ...(sideWin > 0 && { sideWin }) };
  });
}

export function sideWinOf({ sideBets = [] }: RoundView): number {
  return sideBets.reduce((sum, { returned }) => sum + returned, 0);
}

export function voidByStaff(
  database: Database,
  scope: OperatorScope | undefined,
  id: string,
  { reason, cancelSideWin = false }: VoidBody,
  actor: Actor,
): Promise<EndedRound> {
  return endRound(database, scope, id, actor, { action: 'void', reason }, (snapshot, round, live, now) => {
    const sideWin = live ? sideWinOf(viewOf(live.round)) : 0;
    if (sideWin > 0 && !cancelSideWin) {
      throw new OperatorError(
        `A side bet of round ${round.id} has won ${sideWin} minor units of ${snapshot.account.currency}, and a void would cancel that. Play the round out to pay it, or send "cancelSideWin": true.`,
      );
    }
    const { writes, result } = voidRound(snapshot, round, live, reason, now);
    return { writes, result: { returned: result.staked, ...(sideWin > 0 && { cancelledSideWin: sideWin }) } };
  });
}

/** As the time-out would, and it is stored as one, since earlier releases know no other ending. */
export function playOutByStaff(
  database: Database,
  scope: OperatorScope | undefined,
  id: string,
  { reason }: Reasoned,
  actor: Actor,
): Promise<EndedRound> {
  return endRound(
    database,
    scope,
    id,
    actor,
    { action: 'play-out', reason },
    (snapshot, round, live, now) => {
      if (!live) throw new OperatorError(`Round ${round.id} is damaged, so it can only be voided.`);
      const overdue = overdueIntent(snapshot, now);
      if (snapshot.intent && !overdue)
        throw new OperatorError(
          `The player is raising the stake of round ${round.id} now. Look again in a few seconds.`,
        );
      const { writes, result } = afterWrites(
        snapshot,
        overdue ? rollBackIntent(snapshot, overdue, now) : {},
        (after) => settleRound(after, round, playOut(live), 'timeout', now),
      );
      return { writes, result: { returned: result.returned ?? 0 } };
    },
  );
}

type Money = Pick<EndedRound, 'returned' | 'cancelledSideWin'>;

/** Its result goes into the audit log. `live` is missing if the round is damaged. */
type Ending = (
  snapshot: AccountSnapshot,
  round: OpenRound,
  live: LiveRound | undefined,
  now: Date,
) => Decision<Money>;

/** It commits under the account's version, as the player and the sweep do, so only one of them ends the round. */
async function endRound(
  database: Database,
  operator: OperatorScope | undefined,
  anyId: string,
  actor: Actor,
  event: Pick<AuditEvent, 'action'> & Reasoned,
  ending: Ending,
): Promise<EndedRound> {
  const found =
    isUuid(anyId) &&
    (await accountsOf(database, { operator })
      .innerJoin('debits', 'debits.accountId', 'accounts.id')
      .select(['roundId as id', 'accountId', 'player', 'currency'])
      .where('roundId', '=', roundIdOf(anyId))
      .executeTakeFirst());
  if (!found) throw new NotFound(`No round has the id ${anyId}.`);
  const { id, accountId, player, currency } = found;

  const ended = await database.transaction().execute(async (transaction) => {
    const store = createStore(transaction);
    const now = await databaseTime(transaction);
    const { result } = await commit<Money | undefined>(
      store,
      await loadAccount(store, accountId),
      (snapshot) => {
        const { round } = snapshot;
        if (round?.id !== id) return { result: undefined };
        if (hasUnknownRules(round)) throw new OperatorError(unknownRulesMessage(round));
        return ending(snapshot, round, resumeRound(round, provenShoe), now);
      },
    );
    if (result)
      await recordAudit(transaction, actor, {
        ...event,
        account: accountId,
        round: id,
        details: { ...result, ...(await currencyOfAccount(transaction, accountId)) },
      });
    return result;
  });
  if (ended) return { id, player, currency, ...ended, reason: event.reason };
  const stored = await database
    .selectFrom('rounds')
    .select(['phase', 'voidReason'])
    .where('id', '=', id)
    .executeTakeFirst();
  const why = stored?.voidReason ? ` (${stored.voidReason})` : '';
  const state = stored ? `is already ${stored.phase}${why}` : 'has not been dealt';
  const done = event.action === 'void' ? 'voided' : 'played out';
  throw new OperatorError(`Round ${id} ${state}. Only an unfinished round can be ${done}.`);
}
