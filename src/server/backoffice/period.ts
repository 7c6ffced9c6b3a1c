import type { SelectQueryBuilder } from 'kysely';
import type { Database, Tables } from '../store/schema.ts';

/** Which finished rounds. A round belongs to the moment when it finished: `from` is in, and `to` is out. */
export interface Selection {
  readonly from?: Date;
  readonly to?: Date;
  readonly player?: string;
  readonly currency?: string;
  readonly wallet?: string;
}

export function finishedRounds(
  database: Database,
  { from, to, player, currency, wallet }: Selection,
): SelectQueryBuilder<Tables, 'rounds' | 'accounts', object> {
  let rounds = database
    .selectFrom('rounds')
    .innerJoin('accounts', 'accounts.id', 'rounds.accountId')
    .where('finishedAt', 'is not', null);
  if (from) rounds = rounds.where('finishedAt', '>=', from);
  if (to) rounds = rounds.where('finishedAt', '<', to);
  if (player !== undefined) rounds = rounds.where('player', '=', player);
  if (currency !== undefined) rounds = rounds.where('currency', '=', currency.toUpperCase());
  return wallet === undefined ? rounds : rounds.where('wallet', '=', wallet);
}
