import { Inbox, SearchX } from 'lucide';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Player, PlayersPage } from '../../../server/console/api.ts';
import { call, hasCode } from '../api.ts';
import { Badge, Empty, Loaded, Moment, Panel, Tabs } from '../components.tsx';
import { operatorName } from '../format.ts';
import { useLoad } from '../loading.ts';
import { playerParams, useOffice } from '../office.ts';
import { Page } from '../page.tsx';
import { readRoughTime, roughTimeParams } from '../rough-time.ts';
import { RoundList, useRounds } from '../round/list.tsx';
import { SearchForm } from '../search-form.tsx';
import { Table } from '../table.tsx';

const STATES = [
  ['All', undefined, 'Rounds appear here as soon as they are dealt.'],
  ['Unfinished', 'open', 'No round is in play.'],
  ['Not dealt', 'not-dealt', 'No stake was refused or rolled back.'],
] as const;

export function SearchPage(): VNode {
  const { params, operator, operators, timeZone, href } = useOffice();
  const { who = '', when = '' } = params;
  return (
    <Page title="Search" lead="Find a round by its player and a rough time, or by any id.">
      <SearchForm
        who={who}
        when={when}
        timeZone={timeZone}
        zoneMayDiffer={!operator && operators.some((other) => other.timeZone !== timeZone)}
        onSearch={(asked) => location.assign(href('search', { ...asked }))}
      />
      {who ? <Matches who={who} when={when} /> : <LatestRounds />}
    </Page>
  );
}

/** A name may look like an id, so only the server can tell which it is. */
async function find(who: string, operator: string | undefined): Promise<PlayersPage & { round?: string }> {
  const found = await call('GET /api/players', { query: { name: who, operator } });
  if (found.players.length > 0 || !/^[\w:-]{8,}$/.test(who)) return found;
  try {
    return { ...found, round: (await call('GET /api/rounds/:id', { id: who })).id };
  } catch (error) {
    if (hasCode(error, 'not-found', 'invalid-input')) return found;
    throw error;
  }
}

function Matches({ who, when }: { readonly who: string; readonly when: string }): VNode {
  const { operator, timeZone, href, session } = useOffice();
  const found = useLoad([who, operator], () => find(who, operator));
  const hrefOfPlayer = (player: Player): string =>
    href('player', { ...playerParams(player), ...roughTimeParams(readRoughTime(when, player.timeZone)) });

  const { round, players: [first, second] = [] } = found.data ?? {};
  const only = round ? href('round', { id: round }) : first && !second && hrefOfPlayer(first);
  useEffect(() => {
    // Replaced, or Back would lead here and straight on again.
    if (only) location.replace(only);
  }, [only]);

  return (
    <Panel title="Players" note={found.data?.more && 'More names start this way. Type more of the name.'}>
      <Loaded from={only ? {} : found}>
        {({ players }) =>
          players.length === 0 ? (
            <Empty icon={SearchX} title="No player, round or transaction matches">
              Use the name that the casino gives the game, which is often an account number, or a whole id.
              {operator && !session.staff.operator && ` Only the players of ${operator} were searched.`}
            </Empty>
          ) : (
            <Table
              label="Players"
              linked
              rows={players}
              keyOf={hrefOfPlayer}
              columns={[
                {
                  name: 'Player',
                  cell: (player) => (
                    <span class="badges">
                      <a href={hrefOfPlayer(player)}>
                        <bdi>{player.player}</bdi>
                      </a>
                      {player.block && <Badge tone="bad">Blocked</Badge>}
                    </span>
                  ),
                },
                {
                  name: 'Operator',
                  kind: 'aside',
                  cell: operatorName,
                },
                { name: 'Currencies', cell: ({ currencies }) => currencies.join(', ') },
                {
                  name: 'Last round',
                  cell: ({ lastDealtAt }) =>
                    lastDealtAt ? <Moment at={lastDealtAt} timeZone={timeZone} /> : 'None',
                },
              ]}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}

function LatestRounds(): VNode {
  const { params, operator, timeZone } = useOffice();
  const [, state, whenEmpty] = STATES.find(([, value]) => value === params.state) ?? STATES[0];
  const rounds = useRounds({ operator, state, limit: 20 });
  const tabs = STATES.map(([name, value]) => ({
    name,
    params: { state: value },
    isCurrent: value === state,
  }));
  return (
    <Panel title="Latest rounds" tools={<Tabs label="Which rounds" tabs={tabs} />}>
      <Loaded from={rounds}>
        {(pages) =>
          pages.rows.length > 0 ? (
            <RoundList {...pages} timeZone={timeZone} />
          ) : (
            <Empty icon={Inbox} title="Nothing here">
              {whenEmpty}
            </Empty>
          )
        }
      </Loaded>
    </Panel>
  );
}
