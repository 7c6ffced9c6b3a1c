import { checkRecord, type CheckedRound, type HistorySource } from '../../../client/fairness/checker.ts';
import { shownRoundOf } from '../../../client/game/shown-round.ts';
import type { GameState } from '../../../client/game/state.ts';
import { refuse } from '../../../engine/errors.ts';
import type { RoundRecord } from '../../../engine/record.ts';
import type { FinishedRound } from '../../../protocol/history.ts';
import { recordOf, situation, stateOf, tableOf, viewAfter, type Arrangement } from './situation.ts';
import { longSitting, WATCHFUL } from './table.ts';

const SPLIT = recordOf(
  [2500, 0, 1000],
  '8S KD AC 8D 9S 7H TD 3C 9H',
  'accept decline split stand double stand',
);
const NATURAL = recordOf([0, 2500, 0], 'AS 9H KD 8C');
const FAULT = 'The secret does not match the commitment.';

/** The seeds are only for show, so the verdict of the check is given too. */
function past(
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
      past(SPLIT, 3, {}),
      past(NATURAL, 2, { seen: undefined }, { endedBy: 'timeout' }),
      past(NATURAL, 1, { failure: FAULT }),
    ],
    next: 'older',
  });

function served(actions: string[], history = fullHistory, change?: Partial<GameState>): Arrangement {
  return {
    state: stateOf({ table: tableOf({}, 'real'), refillable: false, ...change }),
    props: { mode: 'real', history },
    presses: actions.map((action) => `[data-action="${action}"]`),
  };
}

const HISTORY = ['settings', 'history'];
const OTHER_RULES = { ...WATCHFUL, rules: { decks: 2, dealerHitsSoft17: true, doubleAfterSplit: false } };
const realityCheck = (): Partial<GameState> => ({ realityCheck: true, sitting: longSitting() });

export const DIALOGS = [
  situation('settings', 'Settings', () => served(['settings'])),
  situation('language-failed', 'Language not loaded', () => ({
    state: stateOf(),
    presses: ['[data-action="settings"]', 'select[name="language"]'],
  })),
  situation('rules', 'Rules, for fun', () => ({ state: stateOf(), presses: ['[data-action="rules"]'] })),
  situation('rules-real', 'Rules, for money', () =>
    served(['rules'], fullHistory, { table: tableOf(OTHER_RULES, 'real') }),
  ),
  situation('reality-check', 'Reality check', () => served([], fullHistory, realityCheck())),
  situation('left', 'After leaving', () => {
    const arrangement = served(['leave'], fullHistory, realityCheck());
    const exitLinks = { available: [], follow: () => undefined, onLink: () => undefined };
    return { ...arrangement, props: { ...arrangement.props, exitLinks } };
  }),
  situation('history', 'History', () => ({
    ...served(HISTORY),
    presses: [
      ...(served(HISTORY).presses ?? []),
      '[data-check="passed"] summary',
      '[data-check="unseen"] summary',
    ],
  })),
  situation('history-empty', 'History, empty', () =>
    served(HISTORY, () => Promise.resolve({ rounds: [], next: null })),
  ),
  situation('history-loading', 'History, on its way', () =>
    served(HISTORY, () => new Promise(() => undefined)),
  ),
  situation('history-failed', 'History, failed', () =>
    served(HISTORY, () => Promise.resolve(refuse('unavailable', 'HTTP 503'))),
  ),
  situation('playback', 'Playback', () =>
    served([], fullHistory, {
      playback: { checked: past(SPLIT, 3, {}), round: shownRoundOf(viewAfter(SPLIT)) },
    }),
  ),
  situation('alarm', 'Failed check', () => ({
    ...served([]),
    props: { mode: 'real', history: fullHistory, alarm: FAULT },
  })),
];
