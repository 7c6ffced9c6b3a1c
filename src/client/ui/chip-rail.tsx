import { ChevronLeft, ChevronRight } from 'lucide';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { chipsInView, scroll, type ChipRail as Rail } from '../game/chip-rail.ts';
import { railPitch } from '../layout/controls.ts';
import { Icon } from './icon.tsx';
import { placed, type TableProps } from './props.ts';

/** One notch of a mouse wheel is at least this; a trackpad sends many smaller steps. */
const WHEEL_STEP = 40;

/** Transparent buttons over the chips that the scene draws. */
export function ChipRail({
  rail,
  state,
  game,
  words,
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
      style={{ width: `${controls.arrow}px` }}
      data-action={by < 0 ? 'lower-chips' : 'higher-chips'}
      aria-label={words.t(by < 0 ? 'controls.lowerChips' : 'controls.higherChips')}
      disabled={state.busy || scroll(rail, by).first === rail.first}
      onClick={() => game.scrollChips(by)}
    >
      <Icon shape={by < 0 ? ChevronLeft : ChevronRight} />
    </button>
  );

  return (
    <div
      class="rail"
      role="group"
      aria-label={words.t('term.chips')}
      style={placed(controls.centre)}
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
          aria-label={words.t('controls.chip', { amount: words.shortMoney(value) })}
          aria-pressed={rail.first + slot === rail.picked}
          disabled={state.busy}
          onClick={() => game.pickChip(rail.first + slot)}
        />
      ))}
      {arrow(1)}
    </div>
  );
}
