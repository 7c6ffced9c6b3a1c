// Finds rounds, and stakes that led to none, by the time of their first stake. A page is read from indexes in that
// order, so it costs the same however much is stored.
import { sql, type RawBuilder } from 'kysely';
import type { RoundsPage, RoundsQuery, RoundState, RoundSummary } from '../console/api.ts';
import { gameOfRecord, RECORD_OF_DEBIT, TABLE_OF_DEBIT } from '../money/place.ts';
import { withShownWallet } from '../operator-config.ts';
import { InvalidInput } from '../operator-error.ts';
import type { Database, Debit, StoredRound } from '../store/schema.ts';
import { accountsOf, loadLabels, type AccountFilter, type OperatorScope } from './accounts.ts';
import { PAYMENT_STATUS } from './owed.ts';
import { filterOf } from './period.ts';
import type { RoundFilter } from './rounds.ts';
import { BET_STATES } from './transactions.ts';

const PAGE_SIZE = 50;
/** Up to this many, reading each account's newest is cheaper than looking for them among everyone's. */
const FEW_ACCOUNTS = 250;
const CURSOR = /^(\d{1,14})(\d{3})_([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/;

interface Source {
  readonly state?: RoundsQuery['state'];
  /** Its condition is that of an index, word for word. */
  readonly rows: RawBuilder<unknown>;
}

const rounds = (condition: string): RawBuilder<unknown> =>
  sql`select id, account_id, started_at as at from rounds where ${sql.raw(condition)}`;
// "offset 0" keeps it a look-up for each stake, and not a join with every round.
const undealt = (condition: string): RawBuilder<unknown> => sql`
  select round_id as id, account_id, created_at as at from debits
  where ${sql.raw(condition)} and not exists (select from rounds where rounds.id = round_id offset 0)`;

export const FAILED_STAKES = undealt(`state in ('refused', 'rolled-back')`);

const SOURCES: readonly Source[] = [
  { rows: rounds('finished_at is not null') },
  { state: 'open', rows: rounds(`phase = 'open'`) },
  { state: 'not-dealt', rows: FAILED_STAKES },
  { state: 'not-dealt', rows: undealt(`state = 'intent'`) },
];

/** Newest first. */
export async function searchRounds(
  database: Database,
  scope: OperatorScope | undefined,
  query: RoundsQuery,
): Promise<RoundsPage> {
  const { state, cursor, limit = PAGE_SIZE } = query;
  const filter = await filterOf(database, scope, query, { widest: true });
  const newest = sql`order by at desc, id desc limit ${limit + 1}`;
  const wanted = sql`${inPeriod(filter)} and ${cursor ? sql`(at, id) < ${placeAt(cursor)}` : sql`true`}`;
  const isNamed = filter.operator !== undefined || filter.player !== undefined;
  const some = isNamed
    ? await accountsOf(database, filter)
        .select('id')
        .limit(FEW_ACCOUNTS + 1)
        .execute()
    : undefined;

  const pageOf = ({ rows }: Source): RawBuilder<unknown> =>
    some && some.length <= FEW_ACCOUNTS
      ? sql`(
          select page.* from unnest(${some.map(({ id }) => id)}::bigint[]) as account
          cross join lateral (select * from (${rows}) source where account_id = account and ${wanted} ${newest}) page
          ${newest})`
      : sql`(select * from (${rows}) source where ${inAccounts(database, filter)} and ${wanted} ${newest})`;
  const pages = SOURCES.filter((source) => !state || source.state === state).map(pageOf);
  const found = await summarise(
    database,
    sql`select * from (${sql.join(pages, sql` union all `)}) pages ${newest}`,
  );
  return {
    rounds: found.slice(0, limit).map(({ summary }) => summary),
    next: found.length > limit ? (found[limit - 1]?.cursor ?? null) : null,
  };
}

/** For rows that have `account_id`. Given a join, the planner may read a whole period by account and sort it. */
export function inAccounts(database: Database, filter: AccountFilter): RawBuilder<boolean> {
  return sql`${accountsOf(database, filter)
    .select(sql`true`.as('found'))
    .where('accounts.id', '=', sql<number>`account_id`)}`;
}

/** For rows that have the column `at`. */
export function inPeriod({ from, to }: RoundFilter): RawBuilder<boolean> {
  return sql`${from ? sql`at >= ${from}` : sql`true`} and ${to ? sql`at < ${to}` : sql`true`}`;
}

/** The time and id of the row that gave a cursor. It counts microseconds, which a Date would drop. */
export function placeAt(cursor: string): RawBuilder<unknown> {
  const [, milliseconds, microseconds, id] = CURSOR.exec(cursor) ?? [];
  if (id === undefined) throw new InvalidInput('"cursor" must be the "next" of an earlier page.');
  const time = new Date(Number(milliseconds)).toISOString().replace('Z', `${microseconds}Z`);
  return sql`(${time}::text::timestamptz, ${id}::uuid)`;
}

interface Row
  extends
    Pick<RoundSummary, 'id' | 'wallet' | 'operator' | 'player' | 'currency' | 'table' | 'game' | 'owed'>,
    Pick<Debit, 'amount' | 'subPartner' | 'serverVersion'>,
    Pick<StoredRound, 'finishedAt' | 'record'> {
  readonly at: Date;
  readonly cursor: string;
  readonly state: RoundState;
  readonly bet: Debit['state'];
  readonly staked: number | null;
  readonly returned: number | null;
}

export interface Found extends Pick<Debit, 'subPartner' | 'serverVersion'> {
  readonly summary: RoundSummary;
  readonly cursor: string;
}

/** Describes each row of `page`, which has a round's `id`, its `account_id` and the time `at`. Newest first. */
export async function summarise(database: Database, page: RawBuilder<unknown>): Promise<Found[]> {
  const { rows } = await sql<Row>`
    select page.id, at, (extract(epoch from at) * 1000000)::bigint || '_' || page.id as cursor,
      wallet, operator, player, currency, coalesce(phase, 'not-dealt') as state, finished_at, staked, returned, first.*,
      (
        select coalesce(sum(payments.amount), 0)::bigint from debits join payments on debit_id = debits.id
        where debits.round_id = page.id and paid_at is null and ${PAYMENT_STATUS} <> 'unheard-of'
      ) as owed
    from (${page}) page
    join accounts on accounts.id = page.account_id
    left join rounds on rounds.id = page.id
    left join lateral (
      select state as bet, amount, game, sub_partner, server_version,
        ${TABLE_OF_DEBIT} as table, ${RECORD_OF_DEBIT} as record
      from debits where round_id = page.id order by created_at limit 1
    ) first on true
    order by at desc, page.id desc`.execute(database);
  const labels = await loadLabels(database);
  return rows.map((row) => {
    const { id, state, operator, player, currency, table, game, record, amount, bet, owed } = row;
    const returned = { open: null, 'not-dealt': bet === 'rolled-back' ? amount : null };
    const summary: RoundSummary = {
      id,
      state,
      bet: state === 'not-dealt' && bet !== 'applied' ? BET_STATES[bet] : null,
      wallet: withShownWallet(row).wallet,
      operator,
      player,
      currency,
      decimals: labels.decimalsOf(row),
      table,
      game: game ?? (record ? gameOfRecord(record) : null),
      startedAt: row.at.toISOString(),
      finishedAt: row.finishedAt?.toISOString() ?? null,
      timeZone: labels.timeZoneOf(row),
      staked: row.staked ?? amount,
      returned: state === 'open' || state === 'not-dealt' ? returned[state] : row.returned,
      owed,
    };
    return { summary, subPartner: row.subPartner, serverVersion: row.serverVersion, cursor: row.cursor };
  });
}
