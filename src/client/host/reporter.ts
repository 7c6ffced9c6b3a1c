import type { Report } from '../../protocol/host.ts';
import { isInPlay, metersOf, type GameState } from '../game/state.ts';

/** Turns the game's states into the host's events. A state holds only what the table has shown. */
export class Reporter {
  #last: GameState | undefined;
  /** The revision at which a round was last seen in play, until its end is reported. */
  #inPlayAt: number | undefined;

  /** For a host that has heard nothing yet. */
  greet(state: GameState, lang: string): Report[] {
    const { code: currency, decimals } = state.table.currency;
    this.#last = { ...state, pause: 'none', realityCheck: false };
    this.#inPlayAt = undefined;
    return [{ type: 'ready', balance: state.balance, currency, decimals, lang }, ...this.follow(state)];
  }

  follow(state: GameState): Report[] {
    const last = this.#last;
    if (!last) return [];
    this.#last = state;
    const { balance, pause, realityCheck, sitting } = state;
    const reports: (Report | false)[] = [
      this.#started(state),
      balance !== last.balance && { type: 'balanceChanged', balance },
      this.#ended(state),
      pause === 'on' && last.pause !== 'on' && { type: 'paused' },
      pause !== 'on' && last.pause === 'on' && { type: 'resumed' },
      realityCheck &&
        !last.realityCheck && {
          type: 'realityCheck',
          playedSeconds: Math.floor((Date.now() - sitting.beganAt) / 1000),
          net: sitting.net,
        },
    ];
    return reports.filter((report) => report !== false);
  }

  #started(state: GameState): Report | false {
    if (!isInPlay(state)) return false;
    const known = this.#inPlayAt !== undefined;
    this.#inPlayAt = state.revision;
    const { balance, bet: staked } = metersOf({ ...state, playback: null });
    return !known && { type: 'roundStarted', staked, balance, resumed: state.round?.stage !== 'deal' };
  }

  /** The revision moves with the final balance, a moment after the last chip has. */
  #ended(state: GameState): Report | false {
    if (this.#inPlayAt === undefined || this.#inPlayAt === state.revision || isInPlay(state)) return false;
    this.#inPlayAt = undefined;
    const { balance, bet: staked, win: returned } = metersOf({ ...state, playback: null });
    return state.round !== null && { type: 'roundEnded', staked, returned, balance };
  }
}
