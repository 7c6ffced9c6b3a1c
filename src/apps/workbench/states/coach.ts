import type { Coach } from '../../../client/coach/coach.ts';
import { review, type Move } from '../../../client/coach/grading.ts';
import { shownRoundOf } from '../../../client/game/shown-round.ts';
import { viewForHint, type GameState } from '../../../client/game/state.ts';
import type { RoundRecord } from '../../../engine/record.ts';
import { previewState, recordOf, stateOf, viewAfter, type StateSetup } from './builders.ts';

/** The moves of a record, as the page notes them. */
function movesOf(record: RoundRecord, firstRevision: number): Move[] {
  const { rules, bets, actions } = record;
  const viewAt = (count: number): ReturnType<typeof viewAfter> =>
    viewAfter({ ...record, actions: actions.slice(0, count) });
  return [undefined, ...actions].map((action, index): Move => {
    const before = action && viewAt(index - 1);
    const revision = firstRevision + index;
    return {
      rules,
      command: action
        ? { id: '', revision, type: 'act', action }
        : { id: '', revision, type: 'deal', bets: [...bets] },
      before: {
        round: before ? shownRoundOf(before) : null,
        actions: before?.actions ?? [],
        balance: Infinity,
      },
      after: { revision: revision + 1, round: viewAt(index) },
    };
  });
}

/** A coach that has seen these rounds, and grades them with no worker. */
export function coachAfter(records: readonly RoundRecord[], state: GameState): Pick<Coach, 'review'> {
  const moves: Move[] = [];
  for (const record of records) moves.push(...movesOf(record, moves.length));
  return { review: () => Promise.resolve(review(undefined, moves, state.table.rules, viewForHint(state))) };
}

const SIXTEEN_OF_THREE = recordOf([0, 2500, 0], '4S TH 5D 9C 7S', 'hit');

const PLAYED = [
  recordOf([12_500, 0, 0], '6S 6H 5D TC 9S', 'stand'),
  recordOf([2500, 0, 2500], 'TS KD AC 9D QH 7H', 'accept-all stand stand'),
  recordOf([2500, 0, 0], 'AS AH KD 9C', 'accept'),
  recordOf([50, 0, 0], '4S TH 5D 9C 7S KC', 'hit hit'),
  SIXTEEN_OF_THREE,
];

/** On a narrow screen its button is in the settings. Elsewhere the second press does nothing. */
const OPEN_REVIEW = [
  '[data-action="review"], [data-action="settings"]',
  'dialog [data-action="review"], .review h2',
];

function inReview(records: readonly RoundRecord[], setup: StateSetup = {}): StateSetup {
  const coach = coachAfter(records, stateOf(setup));
  return { ...setup, props: { coach }, presses: OPEN_REVIEW };
}

export const REVIEW = [
  previewState('review', 'Review', () => inReview(PLAYED, { view: viewAfter(SIXTEEN_OF_THREE) })),
  previewState('review-empty', 'Review, empty', () => inReview([])),
];
