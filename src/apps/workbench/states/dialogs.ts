import { checkRecord, type CheckedRound, type HistorySource } from '../../../client/fairness/checker.ts';
import { shownRoundOf } from '../../../client/game/shown-round.ts';
import type { GameState } from '../../../client/game/state.ts';
import { refuse } from '../../../engine/errors.ts';
import type { RoundRecord } from '../../../engine/record.ts';
import type { FinishedRound } from '../../../protocol/history.ts';
import { previewState, recordOf, stateOf, tableOf, viewAfter, type StateSetup } from './builders.ts';
import { longSitting, REGULATED_TABLE } from './table.ts';

const SPLIT = recordOf(
  [2500, 0, 1000],
  '8S KD AC 8D 9S 7H TD 3C 9H',
  'accept decline split stand double stand',
);
const NATURAL = recordOf([0, 2500, 0], 'AS 9H KD 8C');
const CHECK_FAILURE = 'The secret does not match the commitment.';

/** The seeds are only for show, so the verdict of the check is given too. */
function exampleRound(
  played: RoundRecord,
  number: number,
  verdict: Partial<CheckedRound>,
  more?: Partial<FinishedRound>,
): CheckedRound {
  const { staked, returned = 0 } = viewAfter(played);
  const hex = (digits: string): string => `${number}${digits}`.repeat(8);
  const record: FinishedRound = {
    id: `${number}f6c1d52-7a0e-4b8d-9c33-5e21a7d4b690`,
    startedAt: `2026-09-2${number}T20:45:10Z`,
    rules: played.rules,
    bets: [...played.bets],
    cards: [...played.cards],
    actions: [...played.actions],
    phase: 'settled',
    staked,
    returned,
    proof: { commitment: hex('c41e9a7'), serverSeed: hex('b03d5f8'), clientSeed: '4be07d19a2c6f358' },
    balanceBefore: 1_234_550,
    balanceAfter: 1_234_550 - staked + returned,
    ...more,
  };
  return { ...checkRecord(record, undefined), seen: record.proof, failure: undefined, ...verdict };
}

const fullHistory: HistorySource = () =>
  Promise.resolve({
    rounds: [
      exampleRound(SPLIT, 3, {}),
      exampleRound(NATURAL, 2, { seen: undefined }, { endedBy: 'timeout' }),
      exampleRound(NATURAL, 1, { failure: CHECK_FAILURE }),
    ],
    next: 'older',
  });

function realMoneySetup(actions: string[], history = fullHistory, change?: Partial<GameState>): StateSetup {
  return {
    state: stateOf({ table: tableOf({}, 'real'), refillable: false, ...change }),
    props: { mode: 'real', history },
    presses: actions.map((action) => `[data-action="${action}"]`),
  };
}

const HISTORY = ['settings', 'history'];
const OTHER_RULES = {
  ...REGULATED_TABLE,
  rules: { decks: 2, dealerHitsSoft17: true, doubleAfterSplit: false },
};
const realityCheck = (): Partial<GameState> => ({ realityCheck: true, sitting: longSitting() });

export const DIALOGS = [
  previewState('settings', 'Settings', () => realMoneySetup(['settings'])),
  previewState('language-failed', 'Language not loaded', () => ({
    state: stateOf(),
    presses: ['[data-action="settings"]', 'select[name="language"]'],
  })),
  previewState('rules', 'Rules, for fun', () => ({ state: stateOf(), presses: ['[data-action="rules"]'] })),
  previewState('rules-real', 'Rules, for money', () =>
    realMoneySetup(['rules'], fullHistory, { table: tableOf(OTHER_RULES, 'real') }),
  ),
  previewState('reality-check', 'Reality check', () => realMoneySetup([], fullHistory, realityCheck())),
  previewState('left', 'After leaving', () => {
    const setup = realMoneySetup(['leave'], fullHistory, realityCheck());
    const exitLinks = { available: [], follow: () => undefined, onLink: () => undefined };
    return { ...setup, props: { ...setup.props, exitLinks } };
  }),
  previewState('history', 'History', () => ({
    ...realMoneySetup(HISTORY),
    presses: [
      ...(realMoneySetup(HISTORY).presses ?? []),
      '[data-check="passed"] summary',
      '[data-check="unseen"] summary',
    ],
  })),
  previewState('history-empty', 'History, empty', () =>
    realMoneySetup(HISTORY, () => Promise.resolve({ rounds: [], next: null })),
  ),
  previewState('history-loading', 'History, on its way', () =>
    realMoneySetup(HISTORY, () => new Promise(() => undefined)),
  ),
  previewState('history-failed', 'History, failed', () =>
    realMoneySetup(HISTORY, () => Promise.resolve(refuse('unavailable', 'HTTP 503'))),
  ),
  previewState('playback', 'Playback', () =>
    realMoneySetup([], fullHistory, {
      playback: { checked: exampleRound(SPLIT, 3, {}), round: shownRoundOf(viewAfter(SPLIT)) },
    }),
  ),
  previewState('alarm', 'Failed check', () => ({
    ...realMoneySetup([]),
    props: { mode: 'real', history: fullHistory, alarm: CHECK_FAILURE },
  })),
];
