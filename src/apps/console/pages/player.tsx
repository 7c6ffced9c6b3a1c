import { Ban, Crosshair, LogOut, SearchX, Undo2 } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../../client/ui/icon.tsx';
import { MINUTE_MS } from '../../../locale/time-zones.ts';
import type { PeriodQuery, Player, RoundSummary } from '../../../server/console/api.ts';
import { changeParams, hrefWith } from '../address.ts';
import { call, RequestError } from '../api.ts';
import { Empty, Loaded, Notice, Panel, Tabs } from '../components.tsx';
import { Action } from '../confirm.tsx';
import { counted, money, operatorName } from '../format.ts';
import { useLoad } from '../loading.ts';
import { useOffice, type Confirmation } from '../office.ts';
import { Page } from '../page.tsx';
import {
  readRoughTime,
  roughTimeIn,
  roughTimeParams,
  roughTimeText,
  USUAL_MINUTES,
  VAGUE_MINUTES,
  type RoughTime,
} from '../rough-time.ts';
import { RoundList, useRounds } from '../round/list.tsx';
import { SearchForm, type Asked } from '../search-form.tsx';
import { addDays, dayText, durationText, instantsOf, momentText, timeText } from '../time.ts';

const WINDOWS = [USUAL_MINUTES, VAGUE_MINUTES, 1440];

export function PlayerPage(): VNode {
  const { params, href } = useOffice();
  const { name = '', wallet, of: operator } = params;
  const rough = roughTimeIn(params);
  const found = useLoad([name, wallet, operator], async () => {
    const { players } = await call('GET /api/players', { query: { name, operator, wallet } });
    const player = players.find(
      (one) =>
        one.player === name && one.wallet === (wallet ?? one.wallet) && one.operator === (operator ?? ''),
    );
    if (!player) throw new RequestError('not-found', 'No player that you may see has this name.');
    return player;
  });
  const player = found.data;

  function search({ who, when }: Asked, timeZone: string): void {
    if (who === name) changeParams(roughTimeParams(readRoughTime(when, timeZone)));
    else location.assign(href('search', { who, when }));
  }

  return (
    <Page
      title="Player"
      heading={name ? <bdi>{name}</bdi> : undefined}
      lead={player && summaryOf(player)}
      owner={player}
      timeZone={player?.timeZone}
      tools={player && <PlayerActions player={player} />}
    >
      <Loaded from={found}>
        {(shown) => (
          <>
            {shown.block && (
              <Notice tone="bad" icon={Ban} title="This player is blocked">
                By <bdi>{shown.block.staff}</bdi> on {momentText(shown.block.at, shown.timeZone)}:{' '}
                <bdi>{shown.block.reason}</bdi>
              </Notice>
            )}
            <SearchForm
              who={name}
              when={rough ? roughTimeText(rough) : ''}
              timeZone={shown.timeZone}
              onSearch={(asked) => search(asked, shown.timeZone)}
            />
            <Rounds player={shown} rough={rough} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function summaryOf({ currencies, liveSessions, lastDealtAt, timeZone }: Player): string {
  const last = lastDealtAt ? `Last round ${momentText(lastDealtAt, timeZone)}` : 'No round yet';
  return [`Plays in ${currencies.join(', ')}`, counted(liveSessions, 'live session'), last].join(' · ');
}

function periodOf(rough: RoughTime | undefined, instants: number[]): PeriodQuery {
  if (!rough) return {};
  if (!rough.within) return { from: rough.day, to: addDays(rough.day, 1) };
  const margin = rough.within * MINUTE_MS;
  return {
    from: new Date(Math.min(...instants) - margin).toISOString(),
    to: new Date(Math.max(...instants) + margin).toISOString(),
  };
}

function Rounds({
  player,
  rough,
}: {
  readonly player: Player;
  readonly rough: RoughTime | undefined;
}): VNode {
  const { href } = useOffice();
  const { wallet, operator, timeZone } = player;
  const { day = '', time, within } = rough ?? {};
  const instants = time ? instantsOf(day, time, timeZone) : [];
  const startOf = ({ startedAt }: RoundSummary): number => Date.parse(startedAt);
  const distanceOf = (round: RoundSummary): number =>
    Math.min(...instants.map((at) => Math.abs(startOf(round) - at)));
  const rounds = useRounds(
    {
      player: player.player,
      wallet,
      operator,
      timeZone,
      limit: time ? 200 : 50,
      ...periodOf(rough, instants),
    },
    // Newest first, so the nearest is known once the list has passed the time.
    (round) => startOf(round) <= Math.min(...instants),
  );
  const nearest = time ? rounds.data?.rows.toSorted((a, b) => distanceOf(a) - distanceOf(b))[0] : undefined;
  const undealt = rough ? (rounds.data?.rows.filter(({ bet }) => bet === 'rolled-back') ?? []) : [];
  const wider = WINDOWS.find((minutes) => within && minutes > within);
  const tabs = WINDOWS.map((minutes) => ({
    name: `± ${durationText(minutes * MINUTE_MS)}`,
    params: { within: String(minutes) },
    isCurrent: minutes === within,
  }));

  return (
    <>
      {nearest && (
        <Notice
          tone="info"
          icon={Crosshair}
          title={`Nearest to ${time ?? ''}: a stake of ${money(nearest.staked, nearest)} at ${timeText(nearest.startedAt, timeZone)}`}
          tools={
            <a class="button" href={href('round', { id: nearest.id })}>
              Open the nearest round
            </a>
          }
        />
      )}
      {undealt.length > 0 && (
        <Notice
          tone="warning"
          icon={Undo2}
          title={`${counted(undealt.length, 'stake')} in this period led to no round`}
        >
          The player may have seen money leave and no cards:{' '}
          {undealt.slice(0, 5).map((stake, index) => [
            index > 0 && ', ',
            <a key={stake.id} href={href('round', { id: stake.id })}>
              {money(stake.staked, stake)} at {timeText(stake.startedAt, timeZone)}
            </a>,
          ])}
          {undealt.length > 5 ? ', and more below.' : '.'}
        </Notice>
      )}
      <Panel
        title={rough ? `Rounds ${time ? `around ${time} ` : ''}on ${dayText(day)}` : 'Latest rounds'}
        tools={time && <Tabs label="How far around that time" tabs={tabs} />}
      >
        <Loaded from={rounds}>
          {(pages) =>
            pages.rows.length > 0 ? (
              <RoundList {...pages} timeZone={timeZone} nearest={nearest} ofOnePlayer />
            ) : (
              <Empty
                icon={SearchX}
                title={rough ? 'No round in this period' : 'No round yet'}
                tools={
                  rough && (
                    <a
                      class="button"
                      href={hrefWith(wider ? { within: String(wider) } : roughTimeParams(undefined))}
                    >
                      {wider ? 'Look further around it' : 'Show the latest rounds'}
                    </a>
                  )
                }
              >
                {rough
                  ? `Times are those of ${timeZone}. The player’s own clock may differ.`
                  : 'This player has opened the game, but has made no bet.'}
              </Empty>
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}

function PlayerActions({
  player: { player, wallet, operator, block, liveSessions },
}: {
  readonly player: Player;
}): VNode {
  const owner = { player, wallet, operator };
  const about = (action: string): Pick<Confirmation, 'id' | 'facts'> => ({
    id: JSON.stringify([action, owner]),
    facts: { Player: <bdi>{player}</bdi>, Operator: operatorName(owner) },
  });

  const endSessions = (): Confirmation => ({
    ...about('end-sessions'),
    title: 'End this player’s sessions?',
    effect: `The game stops on every device (${counted(liveSessions, 'live session')} now), and the player can launch it again from the casino. No money moves. An unfinished round waits for them until its timeout.`,
    verb: 'End sessions',
    async run(reason) {
      const { ended } = await call('POST /api/players/end-sessions', { body: { ...owner, reason } });
      return `Ended ${counted(ended, 'session')}.`;
    },
  });
  const blockPlayer = (): Confirmation => ({
    ...about('block'),
    title: 'Block this player?',
    effect:
      'They cannot start a round in any currency until someone unblocks them, and the game tells them so. No money moves. A round in play is still finished and paid.',
    verb: 'Block player',
    isDestructive: true,
    run: (reason) =>
      call('POST /api/players/block', { body: { ...owner, reason } }).then(() => 'The player is blocked.'),
  });
  const unblock = (): Confirmation => ({
    ...about('unblock'),
    title: 'Unblock this player?',
    effect: 'They can bet again at once. No money moves.',
    verb: 'Unblock player',
    run: (reason) =>
      call('POST /api/players/unblock', { body: { ...owner, reason } }).then(
        () => 'The player is unblocked.',
      ),
  });

  return (
    <>
      <Action ask={endSessions}>
        <Icon shape={LogOut} />
        End sessions
      </Action>
      <Action ask={block ? unblock : blockPlayer}>
        <Icon shape={block ? Undo2 : Ban} />
        {block ? 'Unblock' : 'Block'}
      </Action>
    </>
  );
}
