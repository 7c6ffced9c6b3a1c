import { ChevronLeft, ChevronRight } from 'lucide';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { at } from '../../engine/errors.ts';
import { stakesOf, totalStaked } from '../../engine/stakes.ts';
import { chipsInView, scrollRail, stakeOn, type ChipRail as Rail } from '../game/betting.ts';
import { phaseOf } from '../game/state.ts';
import { boxName } from '../i18n/phrases.ts';
import { railArrow, railPitch } from '../layout/controls.ts';
import { Icon } from './icon.tsx';
import { beginningOf } from './presses.ts';
import { rectStyle, type TableProps } from './props.ts';

/** From left to right, which is the order for the Tab key and for the number keys. */
export const BOXES_ON_SCREEN = [2, 1, 0];

/** Transparent buttons over the boxes that the scene draws. */
export function Boxes({ state, game, translator, layout }: TableProps): VNode {
  const stakedOn = (box: number): number =>
    state.round
      ? totalStaked(stakesOf(state.round).filter((stake) => stake.box === box && stake.kind === 'main'))
      : stakeOn(state.slip, { box, kind: 'main' });
  return (
    <>
      {BOXES_ON_SCREEN.map((box, place) => (
        <button
          key={box}
          type="button"
          class="box"
          style={rectStyle(at(layout.boxes, box).target)}
          data-box={box}
          aria-label={translator.t('controls.box', {
            box: boxName(translator, state.table.rules, box),
            amount: translator.shortMoney(stakedOn(box)),
          })}
          aria-keyshortcuts={`${place + 1}`}
          disabled={phaseOf(state) !== 'betting'}
          onClick={(click) => game.placeChip({ box, kind: 'main' }, beginningOf(click))}
        />
      ))}
    </>
  );
}

/** One notch of a mouse wheel is at least this; a trackpad sends many smaller steps. */
const WHEEL_STEP = 40;

/** Transparent buttons over the chips that the scene draws. */
export function ChipRail({
  rail,
  state,
  game,
  translator,
  layout: { controls },
}: TableProps & { readonly rail: Rail }): VNode {
  const pitch = railPitch(controls);
  const wheeled = useRef(0);
  const drag = useRef<{ from: number; steps: number } | null>(null);

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const delta = Math.abs(event.deltaX) > Math.abs(event.deltaY) ? event.deltaX : event.deltaY;
    wheeled.current += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? delta : delta * WHEEL_STEP;
    if (Math.abs(wheeled.current) < WHEEL_STEP) return;
    game.scrollChips(Math.sign(wheeled.current));
    wheeled.current = 0;
  }

  function onPointerMove(event: PointerEvent): void {
    if (!drag.current || event.buttons === 0) return;
    const steps = Math.round((drag.current.from - event.clientX) / pitch);
    if (steps === drag.current.steps) return;
    // The chip under the finger may scroll away, and capturing also keeps the release from being a click.
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    game.scrollChips(steps - drag.current.steps);
    drag.current = { ...drag.current, steps };
  }

  const arrow = (by: -1 | 1): VNode => (
    <button
      type="button"
      class="arrow"
      style={{ width: `${railArrow(controls, by).width}px` }}
      data-action={by < 0 ? 'lower-chips' : 'higher-chips'}
      aria-label={translator.t(by < 0 ? 'controls.lowerChips' : 'controls.higherChips')}
      disabled={state.busy || scrollRail(rail, by).first === rail.first}
      onClick={() => game.scrollChips(by)}
    >
      <Icon shape={by < 0 ? ChevronLeft : ChevronRight} />
    </button>
  );

  return (
    <div
      class="rail"
      role="group"
      aria-label={translator.t('term.chips')}
      style={rectStyle(controls.centre)}
      onWheel={onWheel}
      onPointerDown={({ clientX }) => (drag.current = { from: clientX, steps: 0 })}
      onPointerMove={onPointerMove}
      onPointerUp={() => (drag.current = null)}
    >
      {arrow(-1)}
      {chipsInView(rail).map((value, slot) => (
        <button
          key={value}
          type="button"
          class="chip"
          style={{ width: `${pitch}px`, height: `${Math.min(pitch * 1.1, controls.centre.height)}px` }}
          data-chip={value}
          aria-label={translator.t('controls.chip', { amount: translator.shortMoney(value) })}
          aria-pressed={rail.first + slot === rail.picked}
          disabled={state.busy}
          onClick={() => game.pickChip(rail.first + slot)}
        />
      ))}
      {arrow(1)}
    </div>
  );
}
