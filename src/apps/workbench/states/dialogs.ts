import { checkRecord, type CheckedRound, type HistorySource } from '../../../client/fairness/checker.ts';
import { CAUSES, type Failure } from '../../../client/fairness/failure.ts';
import { shownRoundOf } from '../../../client/game/shown-round.ts';
import type { GameState } from '../../../client/game/state.ts';
import { tableUnder } from '../../../client/game/tables.ts';
import { refuse } from '../../../engine/errors.ts';
import type { FinishedRound } from '../../../protocol/history.ts';
import {
  previewState,
  viewAfter,
  type Examples,
  type PreviewState,
  type Script,
  type StateSetup,
} from './builders.ts';
import { longSitting, REGULATED_TABLE } from './table.ts';
import { SIDE_BETS_WON } from './titles.ts';

const SPLIT: Script = {
  boxes: ['KD 9S decline stand', '8S 8D accept split TD 3C stand hit 9H stand', '6H 5C decline double 9D'],
  dealer: 'AC 7H',
};
const NATURAL: Script = { boxes: ['AS KD'], dealer: '9H 8C' };
const SIDE_BETS: Script = { ...SIDE_BETS_WON, boxes: SIDE_BETS_WON.boxes.map((box) => `${box} stand`) };
const CHECK_FAILURE: Failure = { cause: 'secret', message: 'The secret does not match the commitment.' };

/** The seeds are only for show, so the verdict of the check is given too. */
function exampleRound(
  examples: Examples,
  script: Script,
  number: number,
  verdict: Partial<CheckedRound>,
  more?: Partial<FinishedRound>,
): CheckedRound {
  const played = examples.record(script);
  const balanceBefore = examples.amount(1_234_550);
  const { staked, returned = 0 } = viewAfter(played);
  const hex = (digits: string): string => `${number}${digits}`.repeat(8);
  const record: FinishedRound = {
    id: `${number}f6c1d52-7a0e-4b8d-9c33-5e21a7d4b690`,
    startedAt: `2026-09-2${number}T20:45:10Z`,
    rules: played.rules,
    bets: [...played.bets],
    ...(played.sideBets && { sideBets: played.sideBets as FinishedRound['sideBets'] }),
    cards: [...played.cards],
    actions: [...played.actions],
    phase: 'settled',
    staked,
    returned,
    proof: { commitment: hex('c41e9a7'), serverSeed: hex('b03d5f8'), clientSeed: '4be07d19a2c6f358' },
    balanceBefore,
    balanceAfter: balanceBefore - staked + returned,
    ...more,
  };
  return { ...checkRecord(record, undefined), seen: record.proof, failure: undefined, ...verdict };
}

function fullHistory(examples: Examples): HistorySource {
  const rounds = [
    exampleRound(examples, SPLIT, 3, {}),
    exampleRound(examples, NATURAL, 2, { seen: undefined }, { endedBy: 'timeout' }),
    exampleRound(examples, NATURAL, 1, { failure: CHECK_FAILURE }),
  ];
  return () => Promise.resolve({ rounds, next: 'older' });
}

export const button = (action: string): string => `[data-action="${action}"]`;

/** A state of a game that is played for money. */
export function forMoney(id: string, title: string, setUp: PreviewState['setUp']): PreviewState {
  return previewState(id, title, (examples) => {
    const { state, props, ...setup } = setUp(examples);
    return {
      ...setup,
      state: { table: examples.table({}, 'real'), refillable: false, ...state },
      props: { mode: 'real', history: fullHistory(examples), ...props },
    };
  });
}

function inHistory(history: HistorySource, ...presses: string[]): StateSetup {
  return { props: { history }, presses: [button('settings'), button('history'), ...presses] };
}

function onlyRound(round: CheckedRound): HistorySource {
  return () => Promise.resolve({ rounds: [round], next: null });
}

function playbackOf(examples: Examples, script: Script): Partial<GameState> {
  const checked = exampleRound(examples, script, 3, {});
  const table = tableUnder(examples.on('classic').table(), checked.record.rules);
  return { playback: { checked, table, round: shownRoundOf(examples.view(script)) } };
}

function realityCheck(examples: Examples): Partial<GameState> {
  return { realityCheck: true, sitting: longSitting(examples) };
}

export const DIALOGS = [
  forMoney('settings', 'Settings', () => ({ presses: [button('settings')] })),
  previewState('language-failed', 'Language not loaded', () => ({
    presses: [button('settings'), 'select[name="language"]'],
  })),
  previewState('rules', 'Rules, for fun', () => ({ presses: [button('rules')] }), 'each title'),
  forMoney('rules-real', 'Rules, for money', ({ on }) => ({
    state: { table: on('european', { dealerHitsSoft17: true }).table(REGULATED_TABLE, 'real') },
    presses: [button('rules')],
  })),
  forMoney('reality-check', 'Reality check', (examples) => ({ state: realityCheck(examples) })),
  forMoney('left', 'After leaving', (examples) => {
    const exitLinks = { available: [], canSave: true, follow: () => undefined, onLink: () => undefined };
    return { state: realityCheck(examples), props: { exitLinks }, presses: [button('leave')] };
  }),
  forMoney('history', 'History', (examples) =>
    inHistory(fullHistory(examples), '[data-check="passed"] summary', '[data-check="unseen"] summary'),
  ),
  forMoney('history-side-bets', 'History, side bets', ({ on }) =>
    inHistory(onlyRound(exampleRound(on('side-bets'), SIDE_BETS, 3, {})), '[data-check="passed"] summary'),
  ),
  forMoney('history-unchecked', 'History, unchecked', (examples) => {
    const round = exampleRound(examples, SPLIT, 3, { unchecked: true, events: [], choices: [] });
    return inHistory(onlyRound(round), '[data-check="unchecked"] summary');
  }),
  forMoney('history-causes', 'History, failed checks', (examples) => {
    const rounds = CAUSES.map((cause, index) =>
      exampleRound(examples, NATURAL, index + 1, { failure: { ...CHECK_FAILURE, cause } }),
    );
    return inHistory(() => Promise.resolve({ rounds, next: null }));
  }),
  forMoney('history-empty', 'History, empty', () =>
    inHistory(() => Promise.resolve({ rounds: [], next: null })),
  ),
  forMoney('history-loading', 'History, on its way', () => inHistory(() => new Promise(() => undefined))),
  forMoney('history-failed', 'History, failed', () =>
    inHistory(() => Promise.resolve(refuse('unavailable', 'HTTP 503'))),
  ),
  forMoney('playback', 'Playback', (examples) => ({ state: playbackOf(examples, SPLIT) })),
  forMoney('rules-playback', 'Rules, in a playback', ({ on }) => ({
    state: playbackOf(on('side-bets'), SIDE_BETS),
    presses: [button('rules')],
  })),
  previewState('dialog-loading', 'A dialog on its way', () => ({
    props: { loadContents: () => new Promise(() => undefined) },
    presses: [button('settings')],
  })),
  previewState('dialog-failed', 'A dialog not loaded', () => ({
    props: { loadContents: () => Promise.reject(new Error('Failed to fetch')) },
    presses: [button('settings')],
  })),
  forMoney('alarm', 'Failed check', () => ({ props: { alarm: CHECK_FAILURE } })),
];
