import type { VNode } from 'preact';
import { at } from '../../engine/errors.ts';
import { betsOn, sum } from '../game/bet-slip.ts';
import { phaseOf } from '../game/state.ts';
import { boxName } from '../i18n/phrases.ts';
import { placed, type TableProps } from './props.ts';

/** From left to right, which is the order for the Tab key and for the number keys. */
export const BOXES_ON_SCREEN = [2, 1, 0];

/** Transparent buttons over the boxes that the scene draws. */
export function Boxes({ state, game, words, layout }: TableProps): VNode {
  const stakeOn = (box: number): number =>
    state.round
      ? sum(state.round.hands.filter((hand) => hand.box === box).map(({ stake }) => stake))
      : at(betsOn(state.slip), box);
  return (
    <>
      {BOXES_ON_SCREEN.map((box, place) => (
        <button
          key={box}
          type="button"
          class="box"
          style={placed(at(layout.boxes, box).target)}
          data-box={box}
          aria-label={words.t('controls.box', {
            box: boxName(words, box),
            amount: words.shortMoney(stakeOn(box)),
          })}
          aria-keyshortcuts={`${place + 1}`}
          disabled={phaseOf(state) !== 'betting'}
          onClick={() => game.placeChip(box)}
        />
      ))}
    </>
  );
}
