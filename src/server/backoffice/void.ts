import type { RoundView } from '../../engine/view.ts';
import { provenShoe } from '../../fairness/shuffle.ts';
import { withShownWallet } from '../operator-config.ts';
import { OperatorError } from '../operator-error.ts';
import { commit, createStore, loadAccount } from '../store/accounts.ts';
import { databaseTime } from '../store/heartbeat.ts';
import type { Database } from '../store/schema.ts';
import { hasUnknownRules, resumeRound, unknownRulesMessage } from '../play/rounds.ts';
import { voidRound } from '../play/settlement.ts';
import { accountsOf, type AccountFilter } from './accounts.ts';

export interface RoundSummary {
  readonly id: string;
  readonly player: string;
  readonly currency: string;
  readonly table: string;
  readonly staked: number;
  readonly startedAt: Date;
  readonly playOutAt: Date;
  readonly wallet: string;
  readonly operator: string;
}

/** Oldest first, with no card and no secret. */
export async function unfinishedRounds(
  database: Database,
  filter: AccountFilter = {},
): Promise<RoundSummary[]> {
  const rounds = await accountsOf(database, filter)
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .select(['rounds.id', 'player', 'currency', 'tableName as table', 'staked', 'startedAt', 'playOutAt'])
    .select(['wallet', 'operator'])
    .where('phase', '=', 'open')
    .orderBy('startedAt')
    .execute();
  return rounds.map(withShownWallet);
}

/** Stores the void and what it owes. A server pays it, since only a server is joined to the wallet. */
export async function voidByOperator(
  database: Database,
  id: string,
  reason: string,
  filter: AccountFilter = {},
): Promise<{ id: string; player: string; currency: string; returned: number; reason: string }> {
  const round = await accountsOf(database, filter)
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .select('accountId')
    .where('rounds.id', '=', id)
    .executeTakeFirst();
  if (!round) throw new OperatorError(`No round has the id ${id}. "void --list" shows the unfinished ones.`);
  const store = createStore(database);
  const now = await databaseTime(database);
  const { result: view, snapshot } = await commit<RoundView | undefined>(
    store,
    await loadAccount(store, round.accountId),
    (current) => {
      const open = current.round;
      if (open?.id !== id) return { result: undefined };
      if (hasUnknownRules(open)) throw new OperatorError(unknownRulesMessage(open));
      return voidRound(current, open, resumeRound(open, provenShoe), reason, now);
    },
  );
  const { player, currency } = snapshot.account;
  if (view) return { id, player, currency, returned: view.staked, reason };
  const { phase, voidReason } = await database
    .selectFrom('rounds')
    .select(['phase', 'voidReason'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const why = voidReason === null ? '' : ` (${voidReason})`;
  throw new OperatorError(`Round ${id} is already ${phase}${why}. Only an unfinished round can be voided.`);
}
