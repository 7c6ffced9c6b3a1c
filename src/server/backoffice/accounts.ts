// Whose accounts a piece of back-office work may see.
import { sql, type SelectQueryBuilder } from 'kysely';
import type { Currency, OperatorSummary } from '../console/api.ts';
import { operatorOfWallet, walletNameOf, walletNamesShownAs } from '../operator-config.ts';
import { InvalidInput, NotFound } from '../operator-error.ts';
import { hasBackOffice, hasOperators } from '../store/migrations.ts';
import type { Account, Database, Tables } from '../store/schema.ts';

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

  const launches = accountsOf(database, { wallet }).where('operator', '!=', '');
  // From one wallet to the next in the index, where "distinct" would read each of the operator's accounts.
  const first = launches.select('wallet').where('operator', '=', id).orderBy('wallet').limit(1);
  const wallets: string[] = [];
  for (let next = await first.executeTakeFirst(); next;) {
    wallets.push(next.wallet);
    next = await first.where('wallet', '>', next.wallet).executeTakeFirst();
  }
  if (wallets.length > 0) return { id, wallets };
  const launched = await launches.select('operator').distinct().orderBy('operator').execute();
  const known = new Set([
    ...(wallet === undefined ? configured.map((operator) => operator.id) : []),
    ...launched.map(({ operator }) => operator),
  ]);
  throw new InvalidInput(
    `No operator${wallet === undefined ? '' : ` of the wallet "${wallet}"`} has the id "${id}". Name one of: ${[...known].slice(0, MAX_IDS_SHOWN).join(', ') || '(none)'}.`,
  );
}

/** The operator that a request names, if any. Staff who are bound to one can name no other. */
export async function narrowScope(
  database: Database,
  scope: OperatorScope | undefined,
  id?: string,
  wallet?: string,
): Promise<OperatorScope | undefined> {
  if (!id || id === scope?.id) return scope;
  if (scope) throw new NotFound(`No operator that you can see has the id "${id}".`);
  return findOperator(database, id, wallet);
}

/** Those that are configured, and those that launches have named. */
export async function listOperators(
  database: Database,
  scope: OperatorScope | undefined,
): Promise<OperatorSummary[]> {
  if (scope) return scope.id === '' ? [] : [{ id: scope.id, timeZone: scope.timeZone ?? 'UTC' }];
  // It jumps from one id to the next in the index, where "distinct" would read every account.
  const { rows } = await sql<OperatorSummary>`
    with recursive launched (id) as (
      select min(operator) from accounts where operator > ''
      union all select (select min(operator) from accounts where operator > launched.id) from launched where id is not null
    )
    select id, coalesce(time_zone, 'UTC') as time_zone from launched full join operators using (id)
    where id is not null order by id`.execute(database);
  return rows;
}

/** What it takes to show an account's amounts and times. The wallet is named as it is stored. */
interface Labels {
  readonly decimalsOf: (account: Pick<Account, 'wallet' | 'currency'>) => number | null;
  readonly timeZoneOf: (account: Pick<Account, 'wallet'>) => string;
}

export async function loadLabels(database: Database): Promise<Labels> {
  const currencies = await database.selectFrom('currencies').select(['wallet', 'code', 'decimals']).execute();
  const operators = await database.selectFrom('operators').select(['id', 'timeZone']).execute();
  const decimals = new Map(currencies.map((row) => [`${row.code} ${row.wallet}`, row.decimals]));
  const zones = new Map<string | undefined, string>(operators.map(({ id, timeZone }) => [id, timeZone]));
  return {
    decimalsOf: ({ wallet, currency }) => decimals.get(`${currency} ${wallet}`) ?? null,
    timeZoneOf: ({ wallet }) => zones.get(operatorOfWallet(wallet)) ?? 'UTC',
  };
}

/** For an amount in the audit log. A database that has no such log yet may lack the decimals too. */
export async function currencyOfAccount(database: Database, id: number): Promise<Currency | undefined> {
  if (!(await hasBackOffice(database))) return undefined;
  return database
    .selectFrom('accounts')
    .leftJoin('currencies', (join) =>
      join.onRef('code', '=', 'currency').onRef('currencies.wallet', '=', 'accounts.wallet'),
    )
    .select(['currency', 'decimals'])
    .where('id', '=', id)
    .executeTakeFirst();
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
