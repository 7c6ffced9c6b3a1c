import { sql } from 'kysely';
import Papa from 'papaparse';
import { rulesKey } from '../../engine/rules.ts';
import { listSideBets } from '../../engine/side-bets.ts';
import type { FinishedRound } from '../../protocol/history.ts';
import { withShownWallet } from '../operator-config.ts';
import { OperatorError } from '../operator-error.ts';
import { finishedRound } from '../play/history.ts';
import type { Account, Database, Debit, StoredRound } from '../store/schema.ts';
import { accountsOf } from './accounts.ts';
import { finishedRounds, ofDeal, type RoundFilter } from './rounds.ts';

const PAGE_SIZE = 500;
const REVISIONS_A_PAGE = 1000;

export interface ExportedRound extends Omit<FinishedRound, 'view'> {
  readonly wallet: string;
  readonly operator: string;
  readonly player: string;
  readonly currency: string;
  readonly table: string;
  readonly voidReason: string | undefined;
  /** The casino behind the aggregator's launch in which it was dealt. */
  readonly subPartner: string | undefined;
  /** The side bets' part of `staked` and of `returned`, in a round that has any. */
  readonly sideStaked?: number;
  readonly sideReturned?: number;
}

/** In the order in which they finished, a page at a time: no transaction stays open while a slow reader reads. */
export async function* exportedRounds(
  database: Database,
  filter: RoundFilter,
): AsyncGenerator<ExportedRound> {
  for await (const row of finishedRows(database, filter)) {
    const { wallet, operator, player, currency, tableName: table, voidReason } = withShownWallet(row);
    const { id, ...round } = finishedRound({ ...row, finalView: null });
    const side = round.sideBets && sideTotals(round, row);
    yield {
      id,
      wallet,
      operator,
      player,
      currency,
      table,
      ...round,
      voidReason: voidReason ?? undefined,
      ...side,
      subPartner: row.subPartner ?? undefined,
    };
  }
}

function sideTotals(
  { sideBets, phase }: FinishedRound,
  { finalView }: StoredRound,
): Pick<ExportedRound, 'sideStaked' | 'sideReturned'> {
  const sideStaked = listSideBets(sideBets).reduce((sum, { stake }) => sum + stake, 0);
  const won = (finalView?.sideBets ?? []).reduce((sum, { returned }) => sum + returned, 0);
  return { sideStaked, sideReturned: phase === 'void' ? sideStaked : won };
}

const OWNER_COLUMNS = ['wallet', 'operator', 'player', 'currency'] as const;
const SUB_PARTNER = ofDeal('sub_partner').as('subPartner');
type Row = StoredRound & Pick<Account, (typeof OWNER_COLUMNS)[number]> & Pick<Debit, 'subPartner'>;

export function finishedRows(database: Database, filter: RoundFilter): AsyncGenerator<Row> {
  return (filter.player === undefined ? rowsByTime : rowsOfPlayer)(database, filter);
}

async function* rowsByTime(database: Database, filter: RoundFilter): AsyncGenerator<Row> {
  const first = finishedRounds(database, filter)
    .selectAll('rounds')
    // As text, since a Date would drop any microseconds and the next page would begin too early.
    .select([...OWNER_COLUMNS, SUB_PARTNER, sql<string>`finished_at::text`.as('cursor')])
    .orderBy('finishedAt')
    .orderBy('rounds.id')
    .limit(PAGE_SIZE);
  for (let page = first; ;) {
    const rows = await page.execute();
    yield* rows;
    const last = rows[PAGE_SIZE - 1];
    if (!last) return;
    page = first.where(
      sql<boolean>`(finished_at, rounds.id) > (${last.cursor}::text::timestamptz, ${last.id}::uuid)`,
    );
  }
}

/** No index holds a player's rounds by their end, so each page would sort them all. Each account's are read in order, and merged. */
async function* rowsOfPlayer(database: Database, filter: RoundFilter): AsyncGenerator<Row> {
  const accounts = await accountsOf(database, filter).select('id').execute();
  const heads: { row: Row; rest: AsyncGenerator<Row> }[] = [];
  async function advance(rest: AsyncGenerator<Row>): Promise<void> {
    const next = await rest.next();
    if (!next.done) heads.push({ row: next.value, rest });
    heads.sort(
      (a, b) => Number(a.row.finishedAt) - Number(b.row.finishedAt) || (a.row.id < b.row.id ? -1 : 1),
    );
  }
  for (const { id } of accounts) await advance(rowsOfAccount(database, filter, id));
  for (let head = heads.shift(); head; head = heads.shift()) {
    yield head.row;
    await advance(head.rest);
  }
}

/** A page is a span of revisions, so it costs the same whatever plan the database picks. */
async function* rowsOfAccount(
  database: Database,
  filter: RoundFilter,
  accountId: number,
): AsyncGenerator<Row> {
  const start = database
    .selectFrom('rounds')
    .select(({ fn }) => fn.min<number | null>('revision').as('from'))
    .where('accountId', '=', accountId);
  for (let next = start; ;) {
    const { from } = await next.executeTakeFirstOrThrow();
    if (from === null) return;
    yield* await finishedRounds(database, filter)
      .selectAll('rounds')
      .select([...OWNER_COLUMNS, SUB_PARTNER])
      .where('accountId', '=', accountId)
      .where((row) => row.between('rounds.revision', from, from + REVISIONS_A_PAGE - 1))
      .orderBy('rounds.revision')
      .execute();
    next = start.where('revision', '>=', from + REVISIONS_A_PAGE);
  }
}

const USUAL_COLUMNS = [
  'id',
  'wallet',
  'operator',
  'player',
  'currency',
  'table',
  'startedAt',
  'finishedAt',
  'phase',
  'endedBy',
  'staked',
  'returned',
  'balanceBefore',
  'balanceAfter',
  'rules',
  'bets',
  'cards',
  'actions',
  'commitment',
  'serverSeed',
  'clientSeed',
  'voidReason',
] as const;
const SIDE_BET_COLUMNS = ['sideBets', 'sideStaked', 'sideReturned'] as const;

type Column = (typeof USUAL_COLUMNS | typeof SIDE_BET_COLUMNS)[number] | 'subPartner';

// The search of the text spares most records from being parsed.
const HAS_SIDE_BETS = sql<boolean>`case when record::text like '%"sideBets"%' then record -> 'sideBets' is not null end`;

/** The side bets' columns and the sub-partner's come last, and only where they are needed, since a reader may count columns. */
export async function csvColumns(database: Database, filter: RoundFilter): Promise<readonly Column[]> {
  const any = finishedRounds(database, filter).select('rounds.id').limit(1);
  const withSideBet = await any.where(HAS_SIDE_BETS).executeTakeFirst();
  const withSubPartner = await any.where(ofDeal('sub_partner'), 'is not', null).executeTakeFirst();
  return [
    ...USUAL_COLUMNS,
    ...(withSideBet ? SIDE_BET_COLUMNS : []),
    ...(withSubPartner ? (['subPartner'] as const) : []),
  ];
}

export function csvHeader(columns: readonly string[]): string {
  return `${columns.join(',')}\r\n`;
}

// Where the list separator is a semicolon, a spreadsheet starts a cell there whatever the quotes say.
const FORMULA_START = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;
// Left to itself, Papa Parse would also quote a cell that starts or ends with a space, and change the format.
const NEEDS_QUOTES = /[",;\t\r\n]/;

export function csvLine(exported: ExportedRound, columns: readonly Column[]): string {
  const { rules, bets, sideBets = {}, cards, actions, proof, ...round } = exported;
  if (exported.sideBets && !columns.includes('sideBets'))
    throw new OperatorError("The period's first side bet was made meanwhile. Export it again.");
  if (exported.subPartner !== undefined && !columns.includes('subPartner'))
    throw new OperatorError("The period's first round with a sub-partner ended meanwhile. Export it again.");
  const row = {
    sideStaked: 0,
    sideReturned: 0,
    ...round,
    ...proof,
    rules: rulesKey(rules),
    bets: bets.join(' '),
    sideBets: Object.entries(sideBets)
      .map(([kind, stakes]) => `${kind}=${stakes.join('/')}`)
      .join(' '),
    cards: cards.join(' '),
    actions: actions.join(' '),
  };
  return `${columns.map((column) => csvCell(row[column])).join(',')}\r\n`;
}

/** A player chooses their own seed, so no text may be read as a formula. */
export function csvCell(value: string | number = ''): string {
  const text = typeof value === 'string' ? value.replace(FORMULA_START, "$1'") : String(value);
  return NEEDS_QUOTES.test(text) ? Papa.unparse([[text]], { quotes: true }) : text;
}
