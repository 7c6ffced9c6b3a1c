import type { RoundEvent } from '../../engine/round.ts';
import type { BetSlip, PlacedChip } from './bet-slip.ts';
import type { ChipRail } from './chip-rail.ts';
import type { ShownRound } from './shown-round.ts';

/** All that lies on the table at one moment. */
export interface TableView {
  readonly slip: BetSlip;
  readonly rail: ChipRail | null;
  readonly round: ShownRound | null;
  /** No bet can be made now, so none is invited. */
  readonly held?: boolean;
}

/** Something that happens at the table: the round's events, and the moves between rounds. */
export type Cue =
  | RoundEvent
  | { readonly type: 'rail-moved' }
  | { readonly type: 'chip-placed'; readonly chip: PlacedChip }
  | { readonly type: 'chip-taken'; readonly chip: PlacedChip }
  | { readonly type: 'bets-cleared' }
  | { readonly type: 'table-cleared' };

/** What the game asks of whatever shows the table. */
export interface Presenter {
  show(view: TableView): void;
  /** Acts out a cue, and ends where `show(view)` would. */
  play(cue: Cue, view: TableView): Promise<void>;
}
