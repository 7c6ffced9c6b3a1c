// A period's rounds or transactions as CSV, a page at a time, so that no size of period fills the memory.
import { sql } from 'kysely';
import type { PeriodQuery, RoundSummary, WalletCall } from '../console/api.ts';
import type { Database } from '../store/schema.ts';
import { accountsOf, type OperatorScope } from './accounts.ts';
import { recordAudit, type Actor } from './audit.ts';
import { csvCell, csvColumns, csvHeader, csvLine, exportedRounds, finishedRows } from './export.ts';
import { filterOf } from './period.ts';
import type { RoundFilter } from './rounds.ts';
import { FAILED_STAKES, inAccounts, inPeriod, placeAt, summarise, type Found } from './search.ts';
import { walletCallsOf } from './transactions.ts';

const PAGE_SIZE = 500;
/** Without it, Excel reads a name such as Ștefan in the machine's own code page. */
const BYTE_ORDER_MARK = '\uFEFF';

export interface ExportedTransaction
  extends
    WalletCall,
    Pick<RoundSummary, 'wallet' | 'operator' | 'player' | 'currency' | 'decimals' | 'table' | 'game'> {
  readonly subPartner: string | null;
  /** That dealt its round. */
  readonly serverVersion: string | null;
  readonly round: string;
  readonly roundState: RoundSummary['state'];
}

const TRANSACTION_COLUMNS = [
  'id',
  'kind',
  'state',
  'amount',
  'currency',
  'decimals',
  'at',
  'paidAt',
  'wallet',
  'operator',
  'subPartner',
  'player',
  'table',
  'game',
  'round',
  'roundState',
  'serverVersion',
  'bet',
  'attempts',
  'lastError',
  'settledReason',
] as const satisfies (keyof ExportedTransaction)[];

export const TRANSACTIONS_HEADER = csvHeader(TRANSACTION_COLUMNS);

export function transactionLine(transaction: ExportedTransaction): string {
  return `${TRANSACTION_COLUMNS.map((column) => csvCell(transaction[column] ?? '')).join(',')}\r\n`;
}

/**
 * Those of the rounds that finished in the period, and then those of its stakes that were never dealt. A round's
 * transactions stay together even across midnight, so a period's add up to its report.
 */
export async function* exportedTransactions(
  database: Database,
  filter: RoundFilter,
): AsyncGenerator<ExportedTransaction> {
  for (const pages of [finishedPages, undealtPages]) {
    for await (const page of pages(database, filter)) {
      const calls = await walletCallsOf(
        database,
        page.map(({ summary }) => summary.id),
      );
      for (const { summary, subPartner, serverVersion } of page) {
        const { id, state, wallet, operator, player, currency, decimals, table, game } = summary;
        const account = { currency, decimals, wallet, operator, subPartner, player };
        const round = { table, game, round: id, roundState: state, serverVersion };
        for (const call of calls.get(id) ?? []) yield { ...call, ...account, ...round };
      }
    }
  }
}

async function* finishedPages(database: Database, filter: RoundFilter): AsyncGenerator<Found[]> {
  const pageOf = async (ids: string[]): Promise<Found[]> =>
    (
      await summarise(
        database,
        sql`select id, account_id, finished_at as at from rounds where id = any(${ids})`,
      )
    ).reverse();
  const ids: string[] = [];
  for await (const { id } of finishedRows(database, filter)) {
    if (ids.push(id) === PAGE_SIZE) yield await pageOf(ids.splice(0));
  }
  yield await pageOf(ids);
}

async function* undealtPages(database: Database, filter: RoundFilter): AsyncGenerator<Found[]> {
  for (let after = sql`true`; ;) {
    const page = await summarise(
      database,
      sql`
        select * from (${FAILED_STAKES}) stakes
        where ${inAccounts(database, filter)} and ${inPeriod(filter)} and ${after}
        order by at, id limit ${PAGE_SIZE}`,
    );
    const [last] = page;
    if (!last) return;
    after = sql`(at, id) > ${placeAt(last.cursor)}`;
    yield page.reverse().filter(({ subPartner }) => (filter.subPartner ?? subPartner) === subPartner);
  }
}

/** The query is checked and the download is recorded before the first line is read. */
export async function download(
  database: Database,
  scope: OperatorScope | undefined,
  what: 'rounds' | 'transactions',
  query: PeriodQuery,
  actor: Actor,
): Promise<{ fileName: string; lines: AsyncIterable<string> }> {
  const filter = await filterOf(database, scope, query);
  const { operator, from, to, player, currency } = filter;
  const columns = what === 'rounds' ? await csvColumns(database, filter) : undefined;
  const ofPlayer =
    player === undefined ? undefined : await accountsOf(database, filter).select('id').executeTakeFirst();
  await recordAudit(database, actor, {
    action: 'download',
    operator,
    account: ofPlayer?.id,
    details: { what, from, to, currency },
  });

  async function* lines(): AsyncGenerator<string> {
    yield BYTE_ORDER_MARK + (columns ? csvHeader(columns) : TRANSACTIONS_HEADER);
    if (columns) for await (const round of exportedRounds(database, filter)) yield csvLine(round, columns);
    else
      for await (const transaction of exportedTransactions(database, filter))
        yield transactionLine(transaction);
  }
  const name = [what, operator?.id, query.from, query.to].filter(Boolean).join('_');
  return { fileName: `${name.replace(/[^\w-]/g, '')}.csv`, lines: lines() };
}
