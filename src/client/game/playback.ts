import type { PastRound } from '../adapters/past-round.ts';
import type { Presenter, TableView } from './cues.ts';
import { advance, NOTHING_DEALT, shownInFull, type ShownRound } from './shown-round.ts';

/** Long enough to see whose turn it was before the choice is made. */
const THINKING_MS = 700;

export interface Playback {
  readonly past: PastRound;
  readonly round: ShownRound;
}

/** Deals a past round again, for as long as it is `wanted`. It touches no money and sends nothing. */
export async function playBack(
  presenter: Presenter,
  past: PastRound,
  onShown: (round: ShownRound) => void,
  wanted: () => boolean,
): Promise<void> {
  const viewOf = (round: ShownRound): TableView => ({ slip: [], rail: null, round });
  let round = NOTHING_DEALT;
  presenter.show(viewOf(round));
  for (const event of past.events) {
    round = advance(round, event);
    await presenter.play(event, viewOf(round));
    if (event.type === 'turn' || event.type === 'offer')
      await new Promise((resolve) => setTimeout(resolve, THINKING_MS));
    if (!wanted()) return;
    onShown(round);
  }
  // The table ends on what the server recorded, even where that is not what the rules give.
  if (past.view) round = shownInFull(past.view);
  presenter.show(viewOf(round));
  onShown(round);
}
