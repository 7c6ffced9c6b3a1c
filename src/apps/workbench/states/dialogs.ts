import { checkRecord, type CheckedRound, type HistorySource } from '../../../client/fairness/checker.ts';
import { shownRoundOf } from '../../../client/game/shown-round.ts';
import type { GameState } from '../../../client/game/state.ts';
import { tableUnder } from '../../../client/game/tables.ts';
import { rulesOfTitle } from '../../../config/titles.ts';
import { refuse } from '../../../engine/errors.ts';
import type { RoundRecord } from '../../../engine/record.ts';
import type { FinishedRound } from '../../../protocol/history.ts';
import { previewState, recordOf, tableOf, viewAfter, type StateSetup } from './builders.ts';
import { longSitting, REGULATED_TABLE } from './table.ts';
import { SIDE_BETS_WON } from './titles.ts';

const SPLIT = recordOf(
  [2500, 0, 1000],
  '8S KD AC 8D 9S 7H TD 3C 9H',
  'accept decline split stand double stand',
);
const NATURAL = recordOf([0, 2500, 0], 'AS 9H KD 8C');
const SIDE_BETS = {
  ...recordOf(SIDE_BETS_WON.bets, SIDE_BETS_WON.cards, 'stand stand stand'),
  rules: rulesOfTitle('side-bets'),
  sideBets: SIDE_BETS_WON.sideBets,
};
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

const button = (action: string): string => `[data-action="${action}"]`;

function forMoney({ state, props, presses }: StateSetup): StateSetup {
  return {
    state: { table: tableOf({}, 'real'), refillable: false, ...state },
    props: { mode: 'real', history: fullHistory, ...props },
    presses,
  };
}

function inHistory(history: HistorySource, ...presses: string[]): StateSetup {
  return forMoney({ props: { history }, presses: [button('settings'), button('history'), ...presses] });
}

const OTHER_RULES = {
  ...REGULATED_TABLE,
  rules: { decks: 2, dealerHitsSoft17: true, doubleAfterSplit: false },
};
const realityCheck = (): Partial<GameState> => ({ realityCheck: true, sitting: longSitting() });

export const DIALOGS = [
  previewState('settings', 'Settings', () => forMoney({ presses: [button('settings')] })),
  previewState('language-failed', 'Language not loaded', () => ({
    presses: [button('settings'), 'select[name="language"]'],
  })),
  previewState('rules', 'Rules, for fun', () => ({ presses: [button('rules')] })),
  previewState('rules-real', 'Rules, for money', () =>
    forMoney({ state: { table: tableOf(OTHER_RULES, 'real') }, presses: [button('rules')] }),
  ),
  previewState('reality-check', 'Reality check', () => forMoney({ state: realityCheck() })),
  previewState('left', 'After leaving', () => {
    const exitLinks = { available: [], canSave: true, follow: () => undefined, onLink: () => undefined };
    return forMoney({ state: realityCheck(), props: { exitLinks }, presses: [button('leave')] });
  }),
  previewState('history', 'History', () =>
    inHistory(fullHistory, '[data-check="passed"] summary', '[data-check="unseen"] summary'),
  ),
  previewState('history-side-bets', 'History, side bets', () => {
    const rounds = [exampleRound(SIDE_BETS, 3, {}, { sideBets: SIDE_BETS.sideBets })];
    return inHistory(() => Promise.resolve({ rounds, next: null }), '[data-check="passed"] summary');
  }),
  previewState('history-unchecked', 'History, unchecked', () => {
    const rounds = [exampleRound(SPLIT, 3, { unchecked: true, events: [], choices: [] })];
    return inHistory(() => Promise.resolve({ rounds, next: null }), '[data-check="unchecked"] summary');
  }),
  previewState('history-empty', 'History, empty', () =>
    inHistory(() => Promise.resolve({ rounds: [], next: null })),
  ),
  previewState('history-loading', 'History, on its way', () => inHistory(() => new Promise(() => undefined))),
  previewState('history-failed', 'History, failed', () =>
    inHistory(() => Promise.resolve(refuse('unavailable', 'HTTP 503'))),
  ),
  previewState('playback', 'Playback', () => {
    const playback = {
      checked: exampleRound(SPLIT, 3, {}),
      table: tableOf(),
      round: shownRoundOf(viewAfter(SPLIT)),
    };
    return forMoney({ state: { playback } });
  }),
  previewState('rules-playback', 'Rules, in a playback', () => {
    const playback = {
      checked: exampleRound(SIDE_BETS, 3, {}, { sideBets: SIDE_BETS.sideBets }),
      table: tableUnder(tableOf(), SIDE_BETS.rules),
      round: shownRoundOf(viewAfter(SIDE_BETS)),
    };
    return forMoney({ state: { playback }, presses: [button('rules')] });
  }),
  previewState('dialog-loading', 'A dialog on its way', () => ({
    props: { loadContents: () => new Promise(() => undefined) },
    presses: [button('settings')],
  })),
  previewState('dialog-failed', 'A dialog not loaded', () => ({
    props: { loadContents: () => Promise.reject(new Error('Failed to fetch')) },
    presses: [button('settings')],
  })),
  previewState('alarm', 'Failed check', () => forMoney({ props: { alarm: CHECK_FAILURE } })),
];
