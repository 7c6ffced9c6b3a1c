import type { Table } from '../../config/table.ts';
import type { CheckedRound } from '../fairness/checker.ts';
import type { Presenter, Step, TableView } from './presenter.ts';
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
  const steps: Step[] = [];
  for (const [index, event] of checked.events.entries()) {
    round = applyEvent(round, event);
    steps.push({ event, view: viewOf(round) });
    // As in play, all that lies between two decisions is prepared together.
    const isDecision = event.type === 'turn' || event.type === 'offer';
    if (!isDecision && index < checked.events.length - 1) continue;
    await presenter.play(steps.splice(0));
    if (isWanted()) onShown(round);
    if (isDecision) await new Promise((resolve) => setTimeout(resolve, THINKING_MS));
    if (!isWanted()) return;
  }
  // The table ends on what the server recorded, even where that is not what the rules give.
  if (checked.view) round = shownRoundOf(checked.view);
  presenter.show(viewOf(round));
  onShown(round);
}
