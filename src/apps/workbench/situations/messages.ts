import type { Notice } from '../../../client/game/state.ts';
import { FATAL_ERROR_KINDS, type FatalErrorKind } from '../../../client/boot/fatal-error.ts';
import { ERROR_CODES } from '../../../protocol/errors.ts';
import { situation, stateOf, viewAfter, type Situation } from './situation.ts';
import { IN_PLAY } from './table.ts';

function notice(title: string, shown: Notice, inPlay = false): Situation {
  const id = shown.reason === 'refused' ? `refused-${shown.code}` : shown.reason;
  return situation(id, title, () => ({
    state: stateOf({ notice: shown }, inPlay ? viewAfter(IN_PLAY) : undefined),
  }));
}

export const NOTICES = [
  notice('Over the maximum', { reason: 'over-max' }),
  notice('Over the balance', { reason: 'over-balance' }),
  notice('No bet yet', { reason: 'no-bet' }),
  notice('Under the minimum', { reason: 'under-min', box: 1 }),
  notice('Cannot afford it', { reason: 'cannot-afford', amount: 12500 }, true),
  notice('A limit on the account', { reason: 'player-limit' }),
  notice('The casino refuses', { reason: 'wallet-refuses' }),
  notice('No hint', { reason: 'no-hint' }, true),
  notice('Round resumed', { reason: 'resumed' }, true),
  notice('Played elsewhere', { reason: 'caught-up' }, true),
  notice('Ended elsewhere', { reason: 'ended-elsewhere' }),
  notice('Rules changed', { reason: 'new-table' }),
  situation('reconnecting', 'Reconnecting', () => ({ state: stateOf(), props: { reconnecting: true } })),
  situation('paused', 'Paused', () => ({ state: stateOf({ hostPause: 'on' }) })),
  situation('pending', 'A win on its way', () => ({ state: stateOf(), props: { pendingReturn: 12_500 } })),
  situation('closed', 'Table closed', () => ({ state: stateOf({ closed: true }) })),
];

export const REFUSALS = ERROR_CODES.map((code) =>
  notice(code.charAt(0).toUpperCase() + code.slice(1).replace('-', ' '), { reason: 'refused', code }),
);

const FAULT_TITLES: Record<FatalErrorKind, string> = {
  load: 'Failed to load',
  config: 'Bad configuration',
  address: 'Bad link',
  crash: 'Crash',
  server: 'Bad answer',
  unauthorized: 'Not signed in',
  expired: 'Session ended',
  origin: 'Wrong site',
};

export const COVERS = [
  situation('loading', 'Loading', () => ({ state: stateOf(), cover: 'loading' })),
  ...FATAL_ERROR_KINDS.map((cover) =>
    situation(`fault-${cover}`, FAULT_TITLES[cover], () => ({ state: stateOf(), cover })),
  ),
];
