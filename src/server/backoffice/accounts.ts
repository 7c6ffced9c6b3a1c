// Whose accounts a piece of back-office work may see.
import type { SelectQueryBuilder } from 'kysely';
import { walletNameOf, walletNamesShownAs } from '../operator-config.ts';
import { OperatorError } from '../operator-error.ts';
import { hasOperators } from '../store/migrations.ts';
import type { Database, Tables } from '../store/schema.ts';

const MAX_IDS_SHOWN = 20;

/** An operator as the database knows it. The wallets tell it from another that has the same id. */
export interface OperatorScope {
  readonly id: string;
  readonly wallets: readonly string[];
  /** Only one that is configured under `operators` has these. */
  readonly timeZone?: string;
  readonly tables?: readonly string[];
}

export interface AccountFilter {
  readonly operator?: OperatorScope | undefined;
  readonly wallet?: string | undefined;
  readonly player?: string | undefined;
  readonly currency?: string | undefined;
}

/**
 * A configured operator, or else the one that Hub88's launches or those of `serve()` have named so. `wallet` settles
 * it where both exist. An unknown id is refused, since a misspelt one must not look like an operator with no rounds.
 */
export async function findOperator(database: Database, id: string, wallet?: string): Promise<OperatorScope> {
  const configured = (await hasOperators(database))
    ? await database.selectFrom('operators').selectAll().orderBy('id').execute()
    : [];
  const found = configured.find((operator) => operator.id === id);
  if (found && (wallet === undefined || walletNamesShownAs(wallet).includes(walletNameOf(id))))
    return { ...found, wallets: [walletNameOf(id)] };

  const launched = await accountsOf(database, { wallet })
    .select(['wallet', 'operator'])
    .distinct()
    .where('operator', '!=', '')
    .orderBy('operator')
    .execute();
  const wallets = launched.filter(({ operator }) => operator === id).map((account) => account.wallet);
  if (wallets.length > 0) return { id, wallets };
  const known = new Set([
    ...(wallet === undefined ? configured.map((operator) => operator.id) : []),
    ...launched.map(({ operator }) => operator),
  ]);
  throw new OperatorError(
    `No operator${wallet === undefined ? '' : ` of the wallet "${wallet}"`} has the id "${id}". Name one of: ${[...known].slice(0, MAX_IDS_SHOWN).join(', ') || '(none)'}.`,
  );
}

export function accountsOf(
  database: Database,
  { operator, wallet, player, currency }: AccountFilter,
): SelectQueryBuilder<Tables, 'accounts', object> {
  let accounts = database.selectFrom('accounts');
  if (operator)
    accounts = accounts.where('operator', '=', operator.id).where('wallet', 'in', operator.wallets);
  if (wallet !== undefined) accounts = accounts.where('wallet', 'in', walletNamesShownAs(wallet));
  if (player !== undefined) accounts = accounts.where('player', '=', player);
  return currency === undefined ? accounts : accounts.where('currency', '=', currency.toUpperCase());
}
