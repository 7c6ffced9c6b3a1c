import type { VNode } from 'preact';
import type { TableClosure, TableList, TableState } from '../../../server/console/api.ts';
import { call } from '../api.ts';
import { Badge, Loaded, Moment, Panel } from '../components.tsx';
import { Action } from '../confirm.tsx';
import { gameName, whole } from '../format.ts';
import { useLoad } from '../loading.ts';
import { useOffice, type Confirmation } from '../office.ts';
import { Page } from '../page.tsx';
import { Table } from '../table.tsx';

type Reach = Pick<TableClosure, 'table' | 'operator'>;

const CLOSED_BY: Record<TableState['closedBy'][number], string> = {
  configuration: 'Closed in the configuration',
  everyone: 'Closed for everyone',
  operator: 'Closed for this operator',
};

const tableOf = ({ table }: Reach): string => table ?? 'Every table';

function playersOf({ operator }: Reach): string {
  return operator === null ? 'Every operator’s players' : `The players of ${operator || 'the demo'}`;
}

function confirmationOf(verb: 'close' | 'open', reach: Reach): Confirmation {
  const { table, operator } = reach;
  const isClosing = verb === 'close';
  const action = `${isClosing ? 'Close' : 'Open'} ${table === null ? 'every table' : 'table'}`;
  return {
    id: JSON.stringify([verb, table, operator]),
    title: table === null ? `${action}?` : `${action} “${table}”?`,
    facts: { Table: tableOf(reach), For: playersOf(reach) },
    effect: isClosing
      ? 'No new round can start. Rounds in play are finished and paid as usual, and no money moves.'
      : 'Players can bet again at once, unless another closure applies. No money moves.',
    verb: action,
    isDestructive: isClosing,
    async run(reason) {
      // The empty operator is the demo's, and its key closes tables for that one alone.
      const body = {
        reason,
        table: table ?? undefined,
        operator: operator === '' && isClosing ? undefined : (operator ?? undefined),
      };
      await call(`POST /api/tables/${verb}`, { body });
      return isClosing
        ? `${table === null ? 'Every table' : `Table “${table}”`} is closed.`
        : 'The closure is lifted.';
    },
  };
}

export function TablesPage(): VNode {
  const { operator, session } = useOffice();
  const list = useLoad(operator ?? '', () => call('GET /api/tables', { query: { operator } }));
  const reach = { table: null, operator: session.staff.demo ? '' : (operator ?? null) };
  const isAllClosed = list.data?.closures.some(
    (closure) => closure.table === null && closure.operator === reach.operator,
  );
  return (
    <Page
      title="Tables"
      lead={`What you close here is closed for ${playersOf(reach).replace(/^./, (letter) => letter.toLowerCase())}.`}
      tools={
        list.data && (
          <Action ask={() => confirmationOf(isAllClosed ? 'open' : 'close', reach)}>
            {isAllClosed ? 'Open' : 'Close'} every table
          </Action>
        )
      }
    >
      <Loaded from={list}>
        {(data) => <Tables {...data} operator={reach.operator} isAllClosed={isAllClosed === true} />}
      </Loaded>
    </Page>
  );
}

interface TablesProps extends TableList, Pick<Reach, 'operator'> {
  readonly isAllClosed: boolean;
}

function Tables({ tables, closures, operator, isAllClosed }: TablesProps): VNode {
  const { timeZone, session } = useOffice();
  const mayActForAll = session.staff.operator === null && !session.staff.demo;

  function actionOn({ table }: TableState): VNode {
    const isClosed = closures.some((closure) => closure.table === table && closure.operator === operator);
    return (
      <Action ask={() => confirmationOf(isClosed ? 'open' : 'close', { table, operator })}>
        {isClosed ? 'Open' : 'Close'}
        <span class="unseen"> {table}</span>
      </Action>
    );
  }

  return (
    <>
      <div class="panel">
        <Table
          label="Tables"
          rows={tables}
          keyOf={({ table }) => table}
          columns={[
            { name: 'Table', cell: ({ table }) => <strong>{table}</strong> },
            { name: 'Game', cell: ({ game }) => gameName(game) },
            { name: 'Rounds in play', kind: 'figure', cell: ({ openRounds }) => whole(openRounds) },
            {
              name: 'State',
              kind: 'aside',
              cell: ({ closedBy }) => (
                <span class="badges">
                  {closedBy.length === 0 && <Badge tone="good">Open</Badge>}
                  {closedBy.map((cause) => (
                    <Badge key={cause} tone="warning">
                      {CLOSED_BY[cause]}
                    </Badge>
                  ))}
                </span>
              ),
            },
            !isAllClosed && { name: 'Actions', kind: 'actions', cell: actionOn },
          ]}
        />
      </div>
      {closures.length > 0 && (
        <Panel
          title="Closures"
          note="A closure for everyone and one for an operator are separate. Neither lifts the other."
        >
          <Table
            label="Closures"
            rows={closures}
            keyOf={(closure) => JSON.stringify(closure)}
            columns={[
              { name: 'Table', cell: (closure) => <strong>{tableOf(closure)}</strong> },
              { name: 'For', cell: playersOf },
              { name: 'Since', cell: ({ closedAt }) => <Moment at={closedAt} timeZone={timeZone} /> },
              {
                name: 'Actions',
                kind: 'actions',
                cell: (closure) =>
                  (mayActForAll || closure.operator !== null) && (
                    <Action ask={() => confirmationOf('open', closure)}>Lift</Action>
                  ),
              },
            ]}
          />
        </Panel>
      )}
    </>
  );
}
