import type { RoundEvent } from '../../engine/round.ts';
import type { BetSlip, ChipRail, PlacedChip } from './betting.ts';
import type { ShownRound } from './shown-round.ts';

/** All that lies on the table at one moment. */
export interface TableView {
  readonly slip: BetSlip;
  readonly rail: ChipRail | null;
  readonly round: ShownRound | null;
  /** The box whose cards the player has asked to see larger, once the round is over. */
  readonly enlarged?: number | null;
  /** No bet can be made now, so none is invited. */
  readonly paused?: boolean;
}

/** Something that happens at the table: the round's events, and the moves between rounds. */
export type TableEvent =
  | RoundEvent
  | { readonly type: 'rail-moved' }
  | { readonly type: 'chip-placed'; readonly chip: PlacedChip }
  | { readonly type: 'chip-taken'; readonly chip: PlacedChip }
  | { readonly type: 'bets-cleared' }
  /** The slip has become any other, as when it is doubled. */
  | { readonly type: 'bets-changed' }
  /** The round is swept away, and the chips of the view's slip are put down. */
  | { readonly type: 'table-cleared' };

/** An event, and the table as it is after it. */
export interface Step<Event = TableEvent> {
  readonly event: Event;
  readonly view: TableView;
  /** Called once the table has shown it, between two frames, so it must be quick. */
  readonly onShown?: () => void;
}

/** What the game asks of whatever shows the table. */
export interface Presenter {
  show(view: TableView): void;
  /** Acts out the steps in turn, and ends where `show` of the last view would. A later call drops those left. */
  play(steps: readonly Step[]): Promise<void>;
}
