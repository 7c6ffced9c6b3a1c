import { FATAL_ERROR_KINDS, type FatalErrorKind } from '../../../client/boot/fatal-error.ts';
import type { Notice } from '../../../client/game/state.ts';
import { ERROR_CODES } from '../../../protocol/errors.ts';
import { previewState, type PreviewState, type Script } from './builders.ts';
import { REVIEW } from './coach.ts';
import { DIALOGS } from './dialogs.ts';
import { LOBBY } from './lobby.ts';
import { SESSION } from './session.ts';
import { SPOKEN } from './spoken.ts';
import { BETTING, IN_PLAY, PLAY, RESULTS } from './table.ts';
import { TITLES } from './titles.ts';

function notice(title: string, shown: Notice, played?: Script): PreviewState {
  const id = shown.reason === 'refused' ? `refused-${shown.code}` : shown.reason;
  return previewState(id, title, ({ view }) => ({ state: { notice: shown }, view: played && view(played) }));
}

const NOTICES: readonly PreviewState[] = [
  notice('Over the maximum', { reason: 'over-max' }),
  previewState('double-over-max', 'Doubled over the maximum', ({ table }) => ({
    state: { notice: { reason: 'double-over-max', max: table().limits.max } },
  })),
  notice('Over the balance', { reason: 'over-balance' }),
  notice('No bet yet', { reason: 'no-bet' }),
  notice('Under the minimum', { reason: 'under-min', kind: 'main', box: 0 }),
  previewState('cannot-afford', 'Cannot afford it', ({ amount, view }) => ({
    state: { notice: { reason: 'cannot-afford', amount: amount(12_500) } },
    view: view(IN_PLAY),
  })),
  notice('A limit on the account', { reason: 'player-limit' }),
  notice('The casino refuses', { reason: 'wallet-refuses' }),
  notice('No stake taken', { reason: 'no-stake' }),
  notice('Connection back', { reason: 'reconnected' }, IN_PLAY),
  notice('No hint', { reason: 'no-hint' }, IN_PLAY),
  notice('Round resumed', { reason: 'resumed' }, IN_PLAY),
  notice('Played elsewhere', { reason: 'caught-up' }, IN_PLAY),
  notice('Ended elsewhere', { reason: 'ended-elsewhere' }),
  { ...notice('At another table', { reason: 'other-table' }, IN_PLAY), alsoOn: 'each title' },
  notice('At the own table', { reason: 'own-table' }),
  notice('Side bet over its maximum', { reason: 'side-over-max' }),
  notice('No main bet', { reason: 'needs-main-bet' }),
  notice('Rules changed', { reason: 'new-table' }),
  previewState('reconnecting', 'Reconnecting', () => ({ props: { reconnecting: true } })),
  previewState('paused', 'Paused', () => ({ state: { hostPause: 'on' } })),
  previewState('pending', 'A win on its way', ({ amount }) => ({ props: { pendingReturn: amount(12_500) } })),
  previewState('unchecked', 'A round unchecked', () => ({ props: { unchecked: true } })),
  previewState('closed', 'Table closed', () => ({ state: { closed: true } })),
];

const REFUSALS = ERROR_CODES.map((code) =>
  notice(code.charAt(0).toUpperCase() + code.slice(1).replace('-', ' '), { reason: 'refused', code }),
);

const FATAL_ERROR_TITLES: Record<FatalErrorKind, string> = {
  load: 'Failed to load',
  config: 'Bad configuration',
  address: 'Bad link',
  crash: 'Crash',
  server: 'Bad answer',
  unauthorized: 'Not signed in',
  expired: 'Session ended',
  origin: 'Wrong site',
  canvas: 'No canvas',
  browser: 'Old browser',
};

const LOADING_AND_ERRORS = [
  previewState('loading', 'Loading', () => ({ loadingScreen: 'loading' })),
  ...FATAL_ERROR_KINDS.map((kind) =>
    previewState(`fault-${kind}`, FATAL_ERROR_TITLES[kind], () => ({ loadingScreen: kind })),
  ),
];

export const STATE_GROUPS: Readonly<Record<string, readonly PreviewState[]>> = {
  Betting: BETTING,
  'Offers and play': PLAY,
  Results: RESULTS,
  Dialogs: [...DIALOGS, ...REVIEW],
  'Session and limits': SESSION,
  'Particular games': TITLES,
  Notices: NOTICES,
  'Server refusals': REFUSALS,
  'Loading and errors': LOADING_AND_ERRORS,
  Lobby: LOBBY,
  'Screen reader': SPOKEN,
};

export const PREVIEW_STATES = Object.values(STATE_GROUPS).flat();
