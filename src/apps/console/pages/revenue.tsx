import { ChartLine, Download } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../../client/ui/icon.tsx';
import { SIDE_BET_KINDS } from '../../../engine/side-bets.ts';
import type { PeriodQuery, Report, ReportFigures, ReportRow } from '../../../server/console/api.ts';
import { changeParams, hrefWith } from '../address.ts';
import { call, messageOf, RequestError, urlOf } from '../api.ts';
import { Empty, Facts, Loaded, Panel } from '../components.tsx';
import { ListFilter, TypedFilter } from '../filters.tsx';
import { counted, english, gameName, money, percent, operatorName, walletName, whole } from '../format.ts';
import { useLoad } from '../loading.ts';
import { useOffice } from '../office.ts';
import { Page } from '../page.tsx';
import { ReturnChart, verdictOn } from '../return-chart.tsx';
import { Table, type Column } from '../table.tsx';
import { addDays, clockIn, dayText, isDay, isTimeZone } from '../time.ts';

type Division = 'day' | 'operator' | 'table' | 'game';

const DIVISIONS: Record<Division, Column<ReportRow>> = {
  day: { name: 'Day', cell: ({ day }) => day && <time dateTime={day}>{dayText(day)}</time> },
  operator: { name: 'Operator', cell: operatorName },
  table: { name: 'Table', cell: ({ table }) => table },
  game: { name: 'Game', cell: ({ game }) => gameName(game) },
};
const DIVISION_NAMES = Object.keys(DIVISIONS) as Division[];

/** The first and last day of each, by its name in the address. */
function periodsUpTo(today: string): Record<string, [name: string, from: string, to: string]> {
  const monthOf = (day: string): string => `${day.slice(0, 8)}01`;
  const [yesterday, endOfLastMonth] = [addDays(today, -1), addDays(monthOf(today), -1)];
  return {
    today: ['Today', today, today],
    yesterday: ['Yesterday', yesterday, yesterday],
    week: ['Last 7 days', addDays(today, -6), today],
    '30-days': ['Last 30 days', addDays(today, -29), today],
    month: ['This month', monthOf(today), today],
    'last-month': ['Last month', monthOf(endOfLastMonth), endOfLastMonth],
  };
}

export function RevenuePage(): VNode {
  const office = useOffice();
  const { params, operator } = office;
  const timeZone = isTimeZone(params.zone) ? params.zone : office.timeZone;
  const today = clockIn(timeZone, Date.now()).day;
  const periods = periodsUpTo(today);
  const from = isDay(params.from) ? params.from : addDays(today, -6);
  const to = isDay(params.to) ? params.to : today;
  const chosen = DIVISION_NAMES.filter((name) => params.by?.split(',').includes(name));
  const by: Division[] = chosen.length > 0 ? chosen : ['day'];
  const period = { operator, timeZone, from, to: addDays(to, 1) };
  const report = useLoad([period, by], async () => {
    if (from > to) throw new RequestError('invalid-input', 'The period’s first day is after its last.');
    return call('GET /api/report', { query: { ...period, by: by.join() } });
  });
  const zones = new Set([office.timeZone, timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')]);

  return (
    <Page
      title="Revenue"
      lead="A round counts on the day that it finished. Currencies are never added together."
      timeZone={timeZone}
      tools={from <= to && <Downloads period={period} />}
    >
      <div class="filters">
        <ListFilter
          label="Period"
          value={Object.entries(periods).find(([, days]) => days[1] === from && days[2] === to)?.[0] ?? ''}
          options={[...Object.entries(periods).map(([key, [name]]) => [key, name] as const), ['', 'Custom']]}
          onChange={(key) => changeParams({ from: periods[key]?.[1] ?? from, to: periods[key]?.[2] ?? to })}
        />
        <ListFilter
          label="Time zone"
          value={timeZone}
          options={[...zones].map((zone) => [zone, zone])}
          onChange={(zone) => changeParams({ zone })}
        />
        <TypedFilter
          label="From"
          type="date"
          value={from}
          onChange={(day) => day && changeParams({ from: day, to })}
        />
        <TypedFilter
          label="To"
          type="date"
          value={to}
          onChange={(day) => day && changeParams({ from, to: day })}
        />
        <fieldset class="field toggles">
          <legend>Divide by</legend>
          {DIVISION_NAMES.map((name) => (
            <button
              key={name}
              aria-pressed={by.includes(name)}
              onClick={() =>
                changeParams({
                  by: DIVISION_NAMES.filter((other) => by.includes(other) !== (other === name)).join(),
                })
              }
            >
              {DIVISIONS[name].name}
            </button>
          ))}
        </fieldset>
      </div>
      <Loaded from={report}>
        {(data) => (
          <Figures
            report={data}
            by={by}
            note={from === to ? dayText(from, 'long') : `${dayText(from)} to ${dayText(to)}`}
          />
        )}
      </Loaded>
    </Page>
  );
}

function Downloads({ period }: { readonly period: PeriodQuery }): VNode {
  const { announce } = useOffice();
  // The browser saves the file as it streams in. Were the session over, it would save the refusal without a word.
  function download(event: Event, href: string): void {
    event.preventDefault();
    call('GET /api/operators', {}).then(
      () => Object.assign(document.createElement('a'), { href, download: '' }).click(),
      (error: unknown) => announce(messageOf(error)),
    );
  }
  return (
    <>
      {(['rounds', 'transactions'] as const).map((what) => {
        const href = urlOf(`GET /api/downloads/${what}.csv`, { query: period });
        return (
          <a key={what} class="button" href={href} download onClick={(event) => download(event, href)}>
            <Icon shape={Download} />
            <span class="unseen">Download </span>
            {what === 'rounds' ? 'Rounds' : 'Transactions'} CSV
          </a>
        );
      })}
    </>
  );
}

const nameOf = ({ wallet, currency }: ReportRow): string => `${walletName(wallet)} · ${currency}`;

function Wallets({ totals, chosen }: { readonly totals: ReportRow[]; readonly chosen: ReportRow }): VNode {
  const link = (row: ReportRow): VNode => (
    <a href={hrefWith({ wallet: row.wallet, currency: row.currency })} aria-current={row === chosen}>
      {nameOf(row)}
    </a>
  );
  return (
    <Panel title="Each wallet and currency" note="Pick one to see it in detail below.">
      <Table
        label="Wallets and currencies"
        linked
        marked={chosen}
        rows={totals}
        keyOf={({ wallet, currency }) => `${wallet} ${currency}`}
        columns={[
          { name: 'Wallet', cell: link },
          { name: 'Rounds', kind: 'figure extra', cell: ({ rounds }) => whole(rounds) },
          { name: 'Staked', kind: 'figure', cell: (row) => money(row.staked, row) },
          { name: 'Returned', kind: 'figure', cell: (row) => money(row.returned, row) },
          { name: 'GGR', kind: 'figure aside', cell: (row) => money(row.ggr, row) },
        ]}
      />
    </Panel>
  );
}

interface FiguresProps {
  readonly report: Report;
  readonly by: Division[];
  readonly note: string;
}

function Figures({ report, by, note }: FiguresProps): VNode {
  const { params } = useOffice();
  const isOf = (book: { wallet?: string; currency?: string }) => (row: ReportRow) =>
    row.wallet === book.wallet && row.currency === book.currency;
  const total = report.totals.find(isOf(params)) ?? report.totals.toSorted((a, b) => b.rounds - a.rounds)[0];
  if (!total) {
    return (
      <div class="panel">
        <Empty icon={ChartLine} title="No round finished in this period">
          Choose other days, or another operator.
        </Empty>
      </div>
    );
  }
  const figure = (
    name: string,
    cell: (row: ReportRow) => string,
    kind: Column<ReportRow>['kind'] = 'figure',
  ): Column<ReportRow> => ({
    name,
    kind,
    cell,
    total: cell(total),
  });
  const rows = report.rows.filter(isOf(total));

  return (
    <>
      {report.totals.length > 1 && <Wallets totals={report.totals} chosen={total} />}
      <Panel title={nameOf(total)} note={note}>
        <Facts
          tiles
          of={{
            'Gross gaming revenue': money(total.ggr, total),
            Staked: money(total.staked, total),
            Returned: money(total.returned, total),
            Rounds: (
              <>
                {whole(total.rounds)} {total.voids > 0 && <small>and {counted(total.voids, 'void')}</small>}
              </>
            ),
          }}
        />
      </Panel>
      <Panel title="Return to player" note={verdictOn(total)}>
        <ReturnChart key={JSON.stringify(total)} days={report.days.filter(isOf(total))} />
      </Panel>
      <Panel title={`By ${new Intl.ListFormat('en-GB').format(by)}`}>
        <Table
          label="Revenue"
          rows={rows}
          keyOf={(row) => JSON.stringify(by.map((name) => row[name]))}
          columns={[
            ...by.map((name, index) => ({ ...DIVISIONS[name], total: index === 0 && 'Total' })),
            figure('Rounds', ({ rounds }) => whole(rounds)),
            total.voids > 0 && figure('Voids', ({ voids }) => whole(voids), 'figure extra'),
            figure('Staked', (row) => money(row.staked, row)),
            figure('Returned', (row) => money(row.returned, row)),
            figure('GGR', (row) => money(row.ggr, row), 'figure aside'),
            figure('Actual return', ({ actualRtp }) => percent(actualRtp)),
            figure('Theoretical', ({ theoreticalRtp }) => percent(theoreticalRtp), 'figure extra'),
          ]}
        />
      </Panel>
      {total.mainGame && <Bets total={total} mainGame={total.mainGame} />}
    </>
  );
}

function Bets({ total, mainGame }: { readonly total: ReportRow; readonly mainGame: ReportFigures }): VNode {
  const sideBets = SIDE_BET_KINDS.flatMap((kind) => {
    const figures = total.sideBets?.[kind];
    return figures ? { ...figures, name: english.t(`term.${kind}`) } : [];
  });
  return (
    <Panel
      title="By kind of bet"
      note="A side bet’s rare large wins make its error too small until it has had many thousands of rounds."
    >
      <Table<ReportFigures & { name: string }>
        label="Kinds of bet"
        rows={[{ ...mainGame, name: 'Main game' }, ...sideBets]}
        keyOf={({ name }) => name}
        columns={[
          { name: 'Bet', cell: ({ name }) => name },
          { name: 'Rounds', kind: 'figure', cell: ({ rounds }) => whole(rounds) },
          { name: 'Staked', kind: 'figure', cell: ({ staked }) => money(staked, total) },
          { name: 'Returned', kind: 'figure', cell: ({ returned }) => money(returned, total) },
          { name: 'Actual return', kind: 'figure aside', cell: ({ actualRtp }) => percent(actualRtp) },
          { name: 'Theoretical', kind: 'figure', cell: ({ theoreticalRtp }) => percent(theoreticalRtp) },
          { name: 'Standard error', kind: 'figure', cell: ({ standardError }) => percent(standardError) },
        ]}
      />
    </Panel>
  );
}
