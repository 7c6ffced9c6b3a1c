import { ChevronLeft, ChevronRight } from 'lucide';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { chipsInView, pickedChip, scrollRail } from '../game/betting.ts';
import { railArrow, railChip, railPitch } from '../layout/controls.ts';
import type { Rect } from '../layout/geometry.ts';
import { Icon } from './icon.tsx';
import { rectStyle, type TableProps } from './props.ts';

/** One notch of a mouse wheel is at least this; a trackpad sends many smaller steps. */
const WHEEL_STEP = 40;

/** Transparent buttons over the chips that the scene draws. */
export function ChipRail({ state, game, translator, layout: { controls } }: TableProps): VNode {
  const { rail } = state;
  const inView = chipsInView(rail);
  const pitch = railPitch(controls);
  const along = (event: PointerEvent): number => (controls.sideways ? event.clientY : event.clientX);
  const onRail = (rect: Rect): ReturnType<typeof rectStyle> =>
    rectStyle({ ...rect, x: rect.x - controls.rail.x, y: rect.y - controls.rail.y });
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
    const steps = Math.round((drag.current.from - along(event)) / pitch);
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
      style={onRail(railArrow(controls, by))}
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
      style={rectStyle(controls.rail)}
      onWheel={onWheel}
      onPointerDown={(event) => (drag.current = { from: along(event), steps: 0 })}
      onPointerMove={onPointerMove}
      onPointerUp={() => (drag.current = null)}
    >
      {arrow(-1)}
      {inView.map((value, slot) => (
        <button
          key={value}
          type="button"
          class="chip"
          style={onRail(railChip(controls, slot, inView.length))}
          data-chip={value}
          aria-label={translator.t('controls.chip', { amount: translator.shortMoney(value) })}
          aria-pressed={value === pickedChip(rail)}
          disabled={state.busy}
          onClick={() => game.pickChip(rail.chips.indexOf(value))}
        />
      ))}
      {arrow(1)}
    </div>
  );
}
