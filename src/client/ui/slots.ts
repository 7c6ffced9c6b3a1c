// Which button lies where, at each step of a round.
import { cannotAffordABet, canRebet, type Control, type GameState } from '../game/state.ts';
import type { ControlsLayout } from '../layout/controls.ts';
import type { Covered } from './presses.ts';

/** In the order of the Tab key. */
export const GROUPS = ['left', 'centre', 'centreRight', 'right'] as const;
export type Group = (typeof GROUPS)[number];

/** A null keeps an absent button's place, so that its neighbour never moves. */
type Slot = Control | 'hint' | 'paytable' | null;

/** From left to right, or sideways from the top down. */
type Slots = Partial<Record<Group, readonly Slot[]>>;

export function slotsFor(state: GameState, { sideways, stacked }: ControlsLayout, covered: Covered): Slots {
  const { betting, round, table } = state;
  const refill = state.refillable && cannotAffordABet(state) ? 'refill' : null;
  const hint = table.hint ? 'hint' : null;
  const paytable = table.rules.sideBets ? 'paytable' : null;
  const withPaytable = (start: Slot): Slot[] => {
    if (sideways) return [paytable, start];
    if (!paytable) return [start];
    return stacked ? [paytable, start] : [start, paytable];
  };

  if (betting) {
    const right = withPaytable(refill ?? 'deal');
    return sideways ? { centreRight: ['undo', 'clear'], right } : { left: ['clear', 'undo'], right };
  }
  switch (round?.stage) {
    case 'offer': {
      const several = round.active !== round.hands.length - 1;
      const left = [several ? 'accept-all' : null, 'accept'] as const;
      const declineAll = several ? 'decline-all' : null;
      return sideways
        ? { left, centreRight: [null, hint], right: [declineAll, 'decline'] }
        : { left, centre: [hint, null, null, null, null], right: ['decline', declineAll] };
    }
    case 'play': {
      // A button that does no harm, or an empty place, lies between Surrender and the other moves.
      const { surrender } = table.rules;
      if (!sideways) {
        const before: Slot[] = surrender ? ['surrender', hint] : hint ? [hint] : [];
        return { centre: [...before, 'split', 'double', 'hit', 'stand'] };
      }
      return {
        left: [surrender && covered !== 'surrender' ? 'surrender' : null, null],
        centre: ['stand', 'split'],
        centreRight: ['hit', 'double'],
        right: [hint, null],
      };
    }
    case 'settled':
      return {
        left: sideways ? [null, 'new-bet'] : ['new-bet'],
        right: withPaytable(refill ?? (canRebet(state) && covered !== 'rebet' ? 'rebet' : null)),
      };
    default:
      return {};
  }
}
