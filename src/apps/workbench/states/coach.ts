import type { Coach } from '../../../client/coach/coach.ts';
import { review, type Move } from '../../../client/coach/grading.ts';
import { shownRoundOf } from '../../../client/game/shown-round.ts';
import { viewForHint, type GameState } from '../../../client/game/state.ts';
import type { RoundRecord } from '../../../engine/record.ts';
import { previewState, stateOf, viewAfter, type Examples, type Script, type StateSetup } from './builders.ts';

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
  let graded: ReturnType<typeof review> | undefined;
  return {
    review: () =>
      Promise.resolve((graded ??= review(undefined, moves, state.table.rules, viewForHint(state)))),
  };
}

const SIXTEEN_OF_THREE: Script = { boxes: ['4S 5D hit 7S'], dealer: 'TH 9C' };

const PLAYED: readonly Script[] = [
  { boxes: ['6S 5D stand'], dealer: '6H TC 9S', bets: [12_500] },
  { boxes: ['TS 9D accept stand'], dealer: 'AC 7H' },
  { boxes: ['AS KD accept'], dealer: 'AH 9C' },
  { boxes: ['4S 5D hit 7S hit KC'], dealer: 'TH 9C', bets: [50] },
  SIXTEEN_OF_THREE,
];

/** On a narrow screen its button is in the settings. Elsewhere the second press does nothing. */
const OPEN_REVIEW = [
  '[data-action="review"], [data-action="settings"]',
  'dialog [data-action="review"], .review h2',
];

function inReview(examples: Examples, played: readonly Script[], setup: StateSetup = {}): StateSetup {
  const coach = coachAfter(played.map(examples.record), stateOf(setup, examples));
  return { ...setup, props: { coach }, presses: OPEN_REVIEW };
}

export const REVIEW = [
  previewState('review', 'Review', (examples) =>
    inReview(examples, PLAYED, { view: examples.view(SIXTEEN_OF_THREE) }),
  ),
  previewState('review-empty', 'Review, empty', (examples) => inReview(examples, [])),
];
