import type { Table } from '../../config/table.ts';
import type { CheckedRound } from '../fairness/checker.ts';
import type { Presenter, TableView } from './presenter.ts';
import { applyEvent, NOTHING_DEALT, shownRoundOf, type ShownRound } from './shown-round.ts';

/** Long enough to see whose turn it was before the choice is made. */
const THINKING_MS = 700;

export interface Playback {
  readonly checked: CheckedRound;
  /** The table under that round's own rules. */
  readonly table: Table;
  readonly round: ShownRound;
}

/** Deals a past round again, for as long as `isWanted` says so. It touches no money and sends nothing. */
export async function playBack(
  presenter: Presenter,
  checked: CheckedRound,
  onShown: (round: ShownRound) => void,
  isWanted: () => boolean,
): Promise<void> {
  const viewOf = (round: ShownRound): TableView => ({ slip: [], rail: null, round });
  let round = NOTHING_DEALT;
  for (const event of checked.events) {
    round = applyEvent(round, event);
    await presenter.play(event, viewOf(round));
    if (event.type === 'turn' || event.type === 'offer')
      await new Promise((resolve) => setTimeout(resolve, THINKING_MS));
    if (!isWanted()) return;
    onShown(round);
  }
  // The table ends on what the server recorded, even where that is not what the rules give.
  if (checked.view) round = shownRoundOf(checked.view);
  presenter.show(viewOf(round));
  onShown(round);
}
