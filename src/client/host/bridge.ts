import type { GameEventBody, HostCommand, RoundDetails } from '../../protocol/host.ts';
import type { Game } from '../game/game.ts';
import type { LimitKind } from '../game/session-limits.ts';
import { isInPlay, metersOf, type GameState } from '../game/state.ts';
import type { Store } from '../game/store.ts';
import type { PageState, Preferences } from '../page.ts';
import type { HostChannel } from './channel.ts';

interface CommandTargets {
  readonly store: Store<PageState>;
  readonly game: Game;
  readonly preferences: Preferences;
}

/** Applies the host's commands and sends it the game's events, until a fatal error. */
export function connectHost(host: HostChannel, targets: CommandTargets): void {
  const { store } = targets;
  const events = new HostEvents();
  store.subscribe((state) => {
    if (!state.fatalError) for (const event of events.after(state)) host.send(event);
  });
  host.start({
    onConnect() {
      for (const event of events.onConnect(store.state)) host.send(event);
    },
    onCommand(command) {
      if (!store.state.fatalError) applyHostCommand(command, targets);
    },
  });
}

function applyHostCommand(command: HostCommand, { store, game, preferences }: CommandTargets): void {
  switch (command.type) {
    case 'setMuted':
      store.update({ mutedByHost: command.muted });
      break;
    case 'setLanguage':
      void preferences.showLanguage(command.lang);
      break;
    case 'handle':
      store.update({ handledByHost: command.events });
      break;
    default:
      game[command.type]();
  }
}

/** Turns the game's states into the host's events. A state holds only what the table has shown. */
class HostEvents {
  #last: PageState | undefined;
  /** The revision at which a round was last seen in play, until its end is reported. */
  #inPlayAt: number | undefined;

  /** The limits that the host has been warned of. The player's warning comes again after each round. */
  readonly #warned = new Set<LimitKind>();

  /** For a host that has heard nothing yet. */
  onConnect(state: PageState): GameEventBody[] {
    const { language: lang } = state.translator;
    const { code: currency, decimals } = state.table.currency;
    this.#last = { ...state, hostPause: 'none', realityCheck: false, sessionLimits: null, stop: null };
    this.#warned.clear();
    this.#inPlayAt = undefined;
    return [{ type: 'ready', balance: state.balance, currency, decimals, lang }, ...this.after(state)];
  }

  /** The events since the last state. There are none until a host has connected. */
  after(state: PageState): GameEventBody[] {
    const last = this.#last;
    if (!last) return [];
    this.#last = state;
    const { balance, hostPause, realityCheck, sitting } = state;
    const { language: lang } = state.translator;
    const events: (GameEventBody | false)[] = [
      this.#started(state),
      balance !== last.balance && { type: 'balanceChanged', balance },
      this.#ended(state),
      lang !== last.translator.language && { type: 'languageChanged', lang },
      hostPause === 'on' && last.hostPause !== 'on' && { type: 'paused' },
      hostPause !== 'on' && last.hostPause === 'on' && { type: 'resumed' },
      realityCheck &&
        !last.realityCheck && {
          type: 'realityCheck',
          playedSeconds: Math.floor((Date.now() - sitting.beganAt) / 1000),
          net: sitting.net,
        },
      ...this.#limits(state, last),
    ];
    return events.filter((event) => event !== false);
  }

  #limits(
    { sessionLimits: limits, nearLimits, stop }: GameState,
    last: GameState,
  ): (GameEventBody | false)[] {
    const changed =
      limits?.minutes !== last.sessionLimits?.minutes || limits?.loss !== last.sessionLimits?.loss;
    if (changed) this.#warned.clear();
    const near = nearLimits.filter((limit) => !this.#warned.has(limit));
    for (const limit of near) this.#warned.add(limit);
    const stopped = stop !== last.stop && stop;
    return [
      changed && limits !== null && { type: 'limitsSet', minutes: limits.minutes, loss: limits.loss },
      ...near.map((limit) => ({ type: 'limitNear' as const, limit })),
      (stopped === 'time' || stopped === 'loss') && { type: 'limitReached', limit: stopped },
      stopped === 'blocked' && { type: 'blocked' },
    ];
  }

  #started(state: GameState): GameEventBody | false {
    if (!isInPlay(state)) return false;
    const known = this.#inPlayAt !== undefined;
    this.#inPlayAt = state.revision;
    return !known && { type: 'roundStarted', ...roundDetails(state), resumed: state.round?.stage !== 'deal' };
  }

  /** The revision moves with the final balance, a moment after the last chip has. */
  #ended(state: GameState): GameEventBody | false {
    if (this.#inPlayAt === undefined || this.#inPlayAt === state.revision || isInPlay(state)) return false;
    this.#inPlayAt = undefined;
    const { win: returned } = metersOf({ ...state, playback: null });
    return state.round !== null && { type: 'roundEnded', ...roundDetails(state), returned };
  }
}

function roundDetails(state: GameState): RoundDetails {
  const { balance, bet: staked } = metersOf({ ...state, playback: null });
  const { roundId, table } = state;
  return { ...(roundId !== null && { roundId }), game: table.game ?? 'classic', staked, balance };
}
