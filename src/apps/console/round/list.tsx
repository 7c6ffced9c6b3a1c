import type { VNode } from 'preact';
import type { RoundsQuery, RoundSummary } from '../../../server/console/api.ts';
import { call } from '../api.ts';
import { Badge, Moment, PlayerLink, type Tone } from '../components.tsx';
import { money, operatorName } from '../format.ts';
import { usePages, type Loading, type Pages } from '../loading.ts';
import { useOffice } from '../office.ts';
import { Table } from '../table.tsx';

export function useRounds(
  query: RoundsQuery,
  isEnough?: (round: RoundSummary) => boolean,
): Loading<Pages<RoundSummary>> {
  async function load(cursor?: string): Promise<{ rows: RoundSummary[]; next: string | null }> {
    const { rounds, next } = await call('GET /api/rounds', { query: { ...query, cursor } });
    // To the server, no operator means every operator.
    return { rows: rounds.filter(({ operator }) => query.operator !== '' || operator === ''), next };
  }
  return usePages(query, load, isEnough);
}

function resultOf({ state, bet, staked, returned }: RoundSummary): [string, Tone] {
  if (state === 'open') return ['Unfinished', 'info'];
  if (state === 'void') return ['Void', 'warning'];
  if (bet === 'unanswered') return ['Awaiting the wallet', 'info'];
  if (state === 'not-dealt')
    return bet === 'refused' ? ['Stake refused', 'plain'] : ['Rolled back, not dealt', 'warning'];
  if (returned === staked) return ['Stake returned', 'plain'];
  if (!returned) return ['Lost', 'plain'];
  return returned > staked ? ['Won', 'good'] : ['Partly returned', 'plain'];
}

export function Result({ of }: { readonly of: RoundSummary }): VNode {
  const [name, tone] = resultOf(of);
  return (
    <span class="badges">
      <Badge tone={tone}>{name}</Badge>
      {of.owed > 0 && <Badge tone="bad">{money(of.owed, of)} owed</Badge>}
    </span>
  );
}

interface RoundListProps extends Pages<RoundSummary> {
  readonly timeZone: string;
  readonly ofOnePlayer?: true;
  readonly nearest?: RoundSummary;
}

export function RoundList({ timeZone, ofOnePlayer, nearest, ...pages }: RoundListProps): VNode {
  const { href, operator } = useOffice();
  return (
    <Table
      {...pages}
      label="Rounds"
      linked
      marked={nearest}
      keyOf={({ id }) => id}
      columns={[
        {
          name: 'Time',
          cell: (round) => (
            <span class="badges">
              <a href={href('round', { id: round.id })}>
                <Moment at={round.startedAt} timeZone={timeZone} />
              </a>
              {round === nearest && <Badge tone="info">Nearest</Badge>}
            </span>
          ),
        },
        !ofOnePlayer && { name: 'Player', kind: 'text', cell: (round) => <PlayerLink of={round} /> },
        !ofOnePlayer &&
          !operator && {
            name: 'Operator',
            kind: 'extra',
            cell: operatorName,
          },
        { name: 'Table', kind: 'extra', cell: ({ table }) => table },
        { name: 'Result', kind: 'aside', cell: (round) => <Result of={round} /> },
        { name: 'Staked', kind: 'figure', cell: (round) => money(round.staked, round) },
        {
          name: 'Returned',
          kind: 'figure',
          cell: (round) => (round.returned === null ? '—' : money(round.returned, round)),
        },
      ]}
    />
  );
}
