import { setImmediate } from 'node:timers/promises';
import { sql, type AliasedRawBuilder, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { RulesSchema } from '../../config/rules.ts';
import { mainGameKey, type Rules } from '../../engine/rules.ts';
import { paytablesOf, SIDE_BET_KINDS, type SideBetKind } from '../../engine/side-bets.ts';
import { openingsOf, returnOver } from '../../odds/return.ts';
import { sideBetReturn } from '../../odds/side-bets.ts';
import { check } from '../../validation/check.ts';
import type { Report, ReportFigures, ReportQuery, ReportRow } from '../console/api.ts';
import { gameOfRecord } from '../money/place.ts';
import { withShownWallet } from '../operator-config.ts';
import { InvalidInput, OperatorError } from '../operator-error.ts';
import { databaseTime } from '../store/heartbeat.ts';
import type { Database, Tables } from '../store/schema.ts';
import { loadLabels, type OperatorScope } from './accounts.ts';
import { daysAround } from '../../locale/time-zones.ts';
import { filterOf } from './period.ts';
import { finishedRounds, ofDeal, type RoundFilter } from './rounds.ts';

export const DIMENSIONS = ['operator', 'subPartner', 'table', 'game', 'day'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** What divides the rows, beside the wallet and the currency. Only `subPartner` can be null. */
export interface Grouping {
  readonly by?: readonly Dimension[];
  /** Of the days. */
  readonly timeZone?: string;
}

type Place = Partial<
  Readonly<Record<Exclude<Dimension, 'subPartner'>, string> & { subPartner: string | null }>
>;

/** Of settled rounds. The last three are fractions, or null with no stakes. */
export interface Figures {
  readonly rounds: number;
  readonly staked: bigint;
  readonly returned: bigint;
  readonly actualRtp: number | null;
  /** With best play, each bet under each set of rules weighted by what was staked on it. */
  readonly theoreticalRtp: number | null;
  /** Of `actualRtp`, from the spread of these rounds. */
  readonly standardError: number | null;
}

/** All bets in one currency in one wallet. Void rounds are only counted. */
export interface Totals extends Figures, Place {
  readonly wallet: string;
  readonly currency: string;
  readonly voids: number;
  /** Gross gaming revenue: what was staked, less what was returned. */
  readonly ggr: bigint;
  /** These two divide the totals up, and are present only if a side bet was made. */
  readonly mainGame?: Figures;
  readonly sideBets?: Partial<Record<SideBetKind, Figures>>;
}

/** Sums over rounds that share their rules: of the whole rounds, or of one bet in them. */
interface Group extends Place {
  readonly wallet: string;
  readonly currency: string;
  readonly phase: string;
  readonly rules: string | null;
  readonly bet: 'all' | 'main' | SideBetKind;
  readonly rounds: number;
  readonly staked: string;
  readonly returned: string;
  readonly stakedSquares: number;
  readonly returnedSquares: number;
  readonly products: number;
}

/** Rows are in order of wallet, of currency, and then of each dimension as it is listed. */
export async function reportTotals(
  database: Database,
  filter: RoundFilter,
  { by = [], timeZone = 'UTC' }: Grouping = {},
): Promise<Totals[]> {
  const groups = await readGroups(database, filter, by, timeZone);
  return divide(groups, by, await theoryOf(groups)).map(withShownWallet);
}

const CONSOLE_DIMENSIONS = ['day', 'operator', 'table', 'game'] as const satisfies Dimension[];

/** Its rows, totals and days are sums of the same reading, so they agree while rounds are being played. */
export async function financeReport(
  database: Database,
  scope: OperatorScope | undefined,
  query: ReportQuery,
): Promise<Report> {
  const by = [...new Set(query.by ? query.by.split(',') : [])].map((name) => {
    const dimension = CONSOLE_DIMENSIONS.find((known) => known === name);
    if (dimension) return dimension;
    throw new InvalidInput(`"by" must be any of ${CONSOLE_DIMENSIONS.join(', ')}, with commas between.`);
  });
  const { timeZone, ...filter } = await filterOf(database, scope, query);
  const groups = await readGroups(database, filter, [...new Set([...by, 'day' as const])], timeZone);
  const rtpOf = await theoryOf(groups);
  const { decimalsOf } = await loadLabels(database);
  const rowsBy = (dimensions: readonly Dimension[]): ReportRow[] =>
    divide(groups, dimensions, rtpOf).map((totals) => {
      const { mainGame, sideBets = {}, ggr, ...row } = withShownWallet(totals);
      const sides = Object.entries(sideBets).map(
        ([kind, figures]) => [kind, withSumsAsText(figures)] as const,
      );
      return {
        ...withSumsAsText(row),
        decimals: decimalsOf(totals),
        ggr: String(ggr),
        ...(mainGame && { mainGame: withSumsAsText(mainGame), sideBets: Object.fromEntries(sides) }),
      };
    });
  return { timeZone, rows: rowsBy(by), totals: rowsBy([]), days: rowsBy(['day']) };
}

function withSumsAsText<Row extends Figures>(row: Row): Omit<Row, keyof Figures> & ReportFigures {
  return { ...row, staked: String(row.staked), returned: String(row.returned) };
}

const mainReturns = new Map<string, Promise<number>>();

/** Gives each settled group's theoretical return. A main game's is worked out once in a process's life. */
async function theoryOf(groups: readonly Group[]): Promise<(group: Group) => number> {
  const returns = new Map<Group, number>();
  const known = new Map<string, number>();
  for (const group of groups.filter(({ phase }) => phase === 'settled')) {
    const key = `${group.bet} ${group.rules}`;
    const rtp = known.get(key) ?? (await returnOf(group));
    known.set(key, rtp);
    returns.set(group, rtp);
  }
  return (group) => returns.get(group) ?? NaN;
}

function returnOf(group: Group): number | Promise<number> {
  const rules = rulesIn(group);
  const paytable = paytablesOf(rules).find(({ kind }) => kind === group.bet);
  if (paytable) return sideBetReturn(paytable, rules.decks);
  const rtp = mainReturns.get(mainGameKey(rules)) ?? mainReturn(rules);
  mainReturns.set(mainGameKey(rules), rtp);
  return rtp;
}

/** An opening at a time, since a server that answers the console is also dealing. Each analysis keeps its work. */
async function mainReturn(rules: Rules): Promise<number> {
  const openings = [...openingsOf(rules)];
  for (const { analysis, cards } of openings) {
    analysis.opening(cards);
    await setImmediate();
  }
  return returnOver(openings).rtp;
}

function divide(all: readonly Group[], by: readonly Dimension[], rtpOf: (group: Group) => number): Totals[] {
  const rows = new Map<string, [Group, ...Group[]]>();
  for (const group of all) {
    const key = JSON.stringify([group.wallet, group.currency, placeOf(group, by)]);
    rows.set(key, [group, ...(rows.get(key) ?? [])]);
  }
  const order = ['wallet', 'currency', ...by] as const;
  const textOf = (row: Totals, field: (typeof order)[number]): string => withShownWallet(row)[field] ?? '';
  return [...rows.values()]
    .map((groups) => totalsOf(groups, by, rtpOf))
    .sort(
      (a, b) =>
        order.map((field) => textOf(a, field).localeCompare(textOf(b, field), 'en')).find(Boolean) ?? 0,
    );
}

function placeOf(group: Group, by: readonly Dimension[]): Place {
  return Object.fromEntries(by.map((dimension) => [dimension, group[dimension]]));
}

function totalsOf(
  groups: [Group, ...Group[]],
  by: readonly Dimension[],
  rtpOf: (group: Group) => number,
): Totals {
  const { wallet, currency } = groups[0];
  const voids = sumOf(groups, ({ phase, rounds }) => (phase === 'void' ? rounds : 0));
  const settled = groups.filter(({ phase }) => phase === 'settled');
  const of = (bet: Group['bet']): Group[] => settled.filter((group) => group.bet === bet);
  const main = [...of('all').filter((group) => !rulesIn(group).sideBets), ...of('main')];
  const kinds = SIDE_BET_KINDS.filter((kind) => of(kind).length > 0);

  const figuresOf = (rounds: readonly Group[], bets = rounds): Figures =>
    figures(
      rounds,
      sumOf(bets, (group) => Number(group.staked) * rtpOf(group)),
    );
  const { rounds, ...all } = figuresOf(of('all'), [...main, ...kinds.flatMap(of)]);
  const totals = {
    wallet,
    currency,
    ...placeOf(groups[0], by),
    rounds,
    voids,
    ...all,
    ggr: all.staked - all.returned,
  };
  if (kinds.length === 0) return totals;
  const sideBets = Object.fromEntries(kinds.map((kind) => [kind, figuresOf(of(kind))]));
  return { ...totals, mainGame: figuresOf(main), sideBets };
}

function figures(groups: readonly Group[], expectedReturn: number): Figures {
  const money = (field: 'staked' | 'returned'): bigint =>
    groups.reduce((total, group) => total + BigInt(group[field]), 0n);
  const [staked, returned] = [money('staked'), money('returned')];
  const rounds = sumOf(groups, (group) => group.rounds);
  const counts = { rounds, staked, returned };
  if (staked === 0n) return { ...counts, actualRtp: null, theoreticalRtp: null, standardError: null };

  const rtp = Number(returned) / Number(staked);
  const spread = sumOf(
    groups,
    (group) => group.returnedSquares - 2 * rtp * group.products + rtp ** 2 * group.stakedSquares,
  );
  return {
    ...counts,
    actualRtp: rtp,
    theoreticalRtp: expectedReturn / Number(staked),
    standardError:
      rounds > 1 ? Math.sqrt((Math.max(spread, 0) * rounds) / (rounds - 1)) / Number(staked) : null,
  };
}

function sumOf(groups: readonly Group[], of: (group: Group) => number): number {
  return groups.reduce((total, group) => total + of(group), 0);
}

function parseRules({ rules }: Group): unknown {
  return JSON.parse(rules ?? 'null');
}

function rulesIn(group: Group): Rules {
  const { rules, currency } = group;
  const checked = check(RulesSchema, parseRules(group));
  if ('value' in checked) return checked.value;
  throw new OperatorError(
    `A settled round in ${currency} has rules that this version cannot read: ${String(rules)}`,
  );
}

const WHOLE_ROUND = sql`select 'all' as bet, staked, returned`;

/** A row for each kind of side bet in the round, and one for what is left. */
const EACH_BET = sql`
  select coalesce(kind, 'main') as bet,
    case when kind is null then rounds.staked - coalesce(sum(stake), 0) else sum(stake) end as staked,
    case when kind is null then rounds.returned - coalesce(sum(side.returned), 0) else sum(side.returned) end as returned
  from json_to_recordset(final_view -> 'sideBets') as side (kind text, stake bigint, returned bigint)
  group by rollup (kind)`;

/** In one statement, so that the parts add up while rounds are being played. */
async function readGroups(
  database: Database,
  filter: RoundFilter,
  by: readonly Dimension[],
  timeZone: string,
): Promise<Group[]> {
  const values: Record<Dimension, RawBuilder<unknown>> = {
    operator: sql`operator`,
    subPartner: ofDeal('sub_partner'),
    table: sql`table_name`,
    game: ofDeal('game'),
    day: by.includes('day') ? await dayOfRound(database, filter, timeZone) : sql`null`,
  };
  const dimensions = by.map((name) => values[name].as(name));
  const rounds = finishedRounds(database, filter);
  // In a settled round's record, the word can only be that of its rules' paytables or of bets on them.
  const offered = rounds.where('phase', '=', 'settled').where(sql`record::text`, 'like', '%"sideBets"%');
  const groups = await groupsOf(rounds, WHOLE_ROUND, dimensions)
    .unionAll(groupsOf(offered, EACH_BET, dimensions))
    .execute();
  return groups.map((group) =>
    by.includes('game') && !group.game
      ? { ...group, game: gameOfRecord({ rules: parseRules(group) }) }
      : group,
  );
}

async function dayOfRound(
  database: Database,
  { from, to }: RoundFilter,
  timeZone: string,
): Promise<RawBuilder<unknown>> {
  const { first, last } = await database
    .selectFrom('rounds')
    .select(({ fn }) => [
      fn.min<Date | null>('finishedAt').as('first'),
      fn.max<Date | null>('finishedAt').as('last'),
    ])
    .executeTakeFirstOrThrow();
  // Up to the present, for the rounds that finish meanwhile.
  const now = await databaseTime(database);
  const [earliest, latest] = [first ?? now, last && last > now ? last : now];
  const days = daysAround(
    from && from > earliest ? from : earliest,
    to && to < latest ? to : latest,
    timeZone,
  );
  const starts = days.map(({ start }) => start.toISOString());
  return sql`(${days.map(({ day }) => day)}::text[])[width_bucket(finished_at, ${starts}::timestamptz[])]`;
}

function groupsOf(
  rounds: ReturnType<typeof finishedRounds>,
  bets: RawBuilder<unknown>,
  dimensions: readonly AliasedRawBuilder<unknown, Dimension>[],
): SelectQueryBuilder<Tables, 'rounds' | 'accounts', Group> {
  return rounds
    .crossJoinLateral(sql<Pick<Group, 'bet'>>`(${bets})`.as('part'))
    .select(({ fn }) => [
      'wallet',
      'currency',
      'phase',
      sql<string | null>`(record -> 'rules')::text`.as('rules'),
      'bet',
      fn.countAll<number>().as('rounds'),
      // As text: a year's stakes in a small unit can pass what a number holds exactly.
      sql<string>`sum(part.staked)::text`.as('staked'),
      sql<string>`sum(part.returned)::text`.as('returned'),
      sql<number>`sum(part.staked::float8 * part.staked)`.as('stakedSquares'),
      sql<number>`sum(part.returned::float8 * part.returned)`.as('returnedSquares'),
      sql<number>`sum(part.staked::float8 * part.returned)`.as('products'),
    ])
    .select(dimensions)
    .groupBy(['wallet', 'currency', 'phase', 'rules', 'bet'])
    .groupBy(dimensions.map(({ alias }) => sql.ref(alias as Dimension)))
    .$castTo<Group>();
}
