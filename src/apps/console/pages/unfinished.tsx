import { CircleCheck } from 'lucide';
import type { VNode } from 'preact';
import { Empty, Loaded, Moment, Panel, PlayerLink } from '../components.tsx';
import { money, operatorName } from '../format.ts';
import { useOffice } from '../office.ts';
import { Page } from '../page.tsx';
import { RoundActions } from '../round/actions.tsx';
import { useRounds } from '../round/list.tsx';
import { Table } from '../table.tsx';
import { ageText } from '../time.ts';

export function UnfinishedPage(): VNode {
  const { operator, timeZone, href } = useOffice();
  const rounds = useRounds({ operator, state: 'open' });
  return (
    <Page
      title="Unfinished rounds"
      lead="A recent one is probably being played now. One that is abandoned plays itself out after its timeout."
    >
      <Panel title="Newest first">
        <Loaded from={rounds}>
          {(pages) =>
            pages.rows.length === 0 ? (
              <Empty icon={CircleCheck} title="Every round is finished">
                No stake is waiting for a result.
              </Empty>
            ) : (
              <Table
                {...pages}
                label="Unfinished rounds"
                linked
                keyOf={({ id }) => id}
                columns={[
                  {
                    name: 'Dealt',
                    cell: ({ id, startedAt }) => (
                      <a href={href('round', { id })}>
                        <Moment at={startedAt} timeZone={timeZone} />
                      </a>
                    ),
                  },
                  { name: 'Player', kind: 'text', cell: (round) => <PlayerLink of={round} /> },
                  !operator && {
                    name: 'Operator',
                    cell: operatorName,
                  },
                  { name: 'Table', kind: 'extra', cell: ({ table }) => table },
                  { name: 'Open for', cell: ({ startedAt }) => ageText(startedAt) },
                  { name: 'Staked', kind: 'figure aside', cell: (round) => money(round.staked, round) },
                  { name: 'Actions', kind: 'actions', cell: ({ id }) => <RoundActions id={id} /> },
                ]}
              />
            )
          }
        </Loaded>
      </Panel>
    </Page>
  );
}
