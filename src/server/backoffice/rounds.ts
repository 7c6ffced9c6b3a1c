import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import type { FinishedRound } from '../../protocol/history.ts';
import type { WalletCall } from '../console/api.ts';
import type { ServerContext } from '../context.ts';
import { finishedRound } from '../play/history.ts';
import type { Database, Tables } from '../store/schema.ts';
import { accountsOf, type AccountFilter } from './accounts.ts';
import { walletCallsOf } from './transactions.ts';

/** Which finished rounds. A round belongs to the moment when it finished: `from` is in, and `to` is out. */
export interface RoundFilter extends AccountFilter {
  readonly from?: Date | undefined;
  readonly to?: Date | undefined;
  readonly subPartner?: string | undefined;
}

export function finishedRounds(
  database: Database,
  { from, to, subPartner, ...accounts }: RoundFilter,
): SelectQueryBuilder<Tables, 'rounds' | 'accounts', object> {
  let rounds = accountsOf(database, accounts)
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .where('finishedAt', 'is not', null);
  if (from) rounds = rounds.where('finishedAt', '>=', from);
  if (to) rounds = rounds.where('finishedAt', '<', to);
  return subPartner === undefined ? rounds : rounds.where(ofDeal('sub_partner'), '=', subPartner);
}

/** What was stored with a round's first debit. It is read through JSON, since the database may not have the column yet. */
export function ofDeal(column: 'game' | 'sub_partner'): RawBuilder<string | null> {
  return sql`(
    select to_json(debits) ->> ${sql.lit(column)} from debits
    where round_id = rounds.id order by created_at limit 1
  )`;
}

type RoundSearch = Partial<Record<'operator' | 'player' | 'round' | 'transaction', string | null>>;

/** The round of this wallet that agrees with all that is given. `transaction` is a debit's or a payment's id. */
export async function findRoundId(
  { database, walletName }: ServerContext,
  { operator, player, round, transaction }: RoundSearch,
): Promise<string | undefined> {
  let debits = database
    .selectFrom('debits')
    .innerJoin('accounts', 'accounts.id', 'debits.accountId')
    .select('roundId')
    .where('wallet', '=', walletName);
  if (operator) debits = debits.where('operator', '=', operator);
  if (player) debits = debits.where('player', '=', player);
  if (round) debits = debits.where('roundId', '=', round);
  if (transaction) {
    const payment = await database
      .selectFrom('payments')
      .select('debitId')
      .where('id', '=', transaction)
      .executeTakeFirst();
    debits = debits.where('debits.id', '=', payment?.debitId ?? transaction);
  }
  return (await debits.executeTakeFirst())?.roundId;
}

export interface RoundDetail {
  readonly id: string;
  readonly player: string;
  readonly currency: string;
  /** Absent if no table has the currency any more. */
  readonly decimals: number | undefined;
  /** An unfinished round gives nothing but its transactions, so no card or secret of it can leak. */
  readonly round: FinishedRound | 'unfinished' | 'never-dealt';
  readonly transactions: readonly WalletCall[];
}

/** For the id of a round that has at least one debit, taken or not. */
export async function loadRoundDetail({ database, config }: ServerContext, id: string): Promise<RoundDetail> {
  const stored = await database.selectFrom('rounds').selectAll().where('id', '=', id).executeTakeFirst();
  const { player, currency } = await database
    .selectFrom('debits')
    .innerJoin('accounts', 'accounts.id', 'debits.accountId')
    .select(['player', 'currency'])
    .where('roundId', '=', id)
    .executeTakeFirstOrThrow();
  const transactions = (await walletCallsOf(database, [id])).get(id) ?? [];
  const decimals = Object.values(config.tables)
    .flatMap(({ currencies }) => Object.entries(currencies))
    .find(([code]) => code.toUpperCase() === currency)?.[1].decimals;
  const round = !stored ? 'never-dealt' : stored.phase === 'open' ? 'unfinished' : finishedRound(stored);
  return { id, player, currency, decimals, round, transactions };
}
