// Which button lies where, at each step of a round.
import { cannotAffordABet, canRebet, slipToRepeat, type Control, type GameState } from '../game/state.ts';
import type { ControlsLayout } from '../layout/controls.ts';
import type { Covered } from './presses.ts';

/** In the order of the Tab key, for a right hand. */
export const GROUPS = ['left', 'centre', 'centreRight', 'right'] as const;
export type Group = (typeof GROUPS)[number];

/**
 * A null keeps an absent button's place, so that its neighbour never moves. A button that is listed again
 * takes that place too, and two in a list of their own share one.
 */
export type Slot = Control | 'hint' | 'paytable' | null | readonly Control[];

/** From left to right, or sideways from the top down. */
type Slots = Partial<Record<Group, readonly Slot[]>>;

export function slotsFor(state: GameState, { sideways, stacked }: ControlsLayout, covered: Covered): Slots {
  const { betting, round, slip, table } = state;
  const refill = state.refillable && cannotAffordABet(state) ? 'refill' : null;
  const hint = table.hint ? 'hint' : null;
  const paytable = table.rules.sideBets ? 'paytable' : null;
  const repeat = (): Slot => (slipToRepeat(state).length > 0 ? 'last-bets' : null);
  const withPaytable = (start: Slot): Slot[] => {
    if (sideways) return [paytable, start];
    return stacked ? [paytable ?? start, start] : [start, start, paytable ?? start];
  };

  if (betting) {
    const start = refill ?? 'deal';
    const more = (slip.length === 0 && repeat()) || 'double-bet';
    if (!sideways) return { left: ['clear', 'undo', more], right: withPaytable(start) };
    return {
      centreRight: paytable ? [more, ['clear', 'undo']] : ['undo', 'clear'],
      right: [paytable ?? more, start],
    };
  }
  if (round?.stage === 'settled') {
    return {
      left: sideways ? [repeat(), 'new-bet'] : ['new-bet', 'new-bet', repeat()],
      right: withPaytable(refill ?? (canRebet(state) && covered !== 'rebet' ? 'rebet' : null)),
    };
  }
  if (round?.stage === 'offer') {
    const several = round.active !== round.hands.length - 1;
    const yes = [several ? 'accept-all' : null, 'accept'] as const;
    const no = ['decline', several ? 'decline-all' : null] as const;
    if (sideways) return { left: yes, centreRight: [null, hint], right: [no[1], no[0]] };
    const centre = [hint, null, null, null, null] as const;
    return stacked
      ? { left: [...yes, null], centre, right: no }
      : { left: [null, ...yes], centre, right: [...no, null] };
  }

  // The moves are in their places, switched off, while the cards are dealt.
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
