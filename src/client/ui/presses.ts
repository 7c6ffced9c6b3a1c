import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { HANDOVER_MS } from '../game/press-guard.ts';
import type { Rect } from '../layout/geometry.ts';
import type { TableProps } from './props.ts';

/** An event that claims to be older than this was stamped by another clock, as iOS may do after a sleep. */
const LONGEST_LAG_MS = 2000;
/** In case a release is never heard, as when it comes outside the frame. */
const LONGEST_HOLD_MS = 10_000;

let pointerDownAt: number | undefined;
let keyDownAt: number | undefined;

/** When the player acted, which on a busy device is before the page hears of it. */
export function timeOf({ timeStamp }: Event): number {
  const now = performance.now();
  return now - timeStamp < LONGEST_LAG_MS ? Math.min(timeStamp, now) : now;
}

/** When the finger, mouse button or key of a click went down. A screen reader's click has only its own time. */
export function beginningOf(click: MouseEvent): number {
  return (click.detail > 0 ? pointerDownAt : keyDownAt) ?? timeOf(click);
}

/** These two appear in a wing where another button has just been, and cannot be taken back. */
const WINGS = [
  ['rebet', 'right'],
  ['surrender', 'left'],
] as const;

export type Covered = (typeof WINGS)[number][0] | undefined;

/** Follows each press from its beginning. Gives the button whose wing has a finger on it that pressed something else. */
export function usePresses(props: TableProps): Covered {
  const [covered, setCovered] = useState<Covered>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let held: Covered;
    let current: Covered;
    function cover(control: Covered, milliseconds = 0): void {
      clearTimeout(timer);
      setCovered((current = control));
      if (control) timer = setTimeout(() => cover(undefined), milliseconds);
    }

    function onPointerDown(event: PointerEvent): void {
      if (!event.isPrimary) return;
      pointerDownAt = timeOf(event);
      const { controls } = latest.current.layout;
      const [control] = WINGS.find(([, wing]) => contains(controls[wing], event)) ?? [];
      const pressed = closest(event.target, '.slot, dialog');
      const other = pressed && !pressed.querySelector(`[data-action="${control ?? ''}"]`);
      // Further taps prolong it, even while there is no button under them.
      held = other || current === control ? control : undefined;
      if (held) cover(held, LONGEST_HOLD_MS);
    }
    function onPointerUp({ type }: PointerEvent): void {
      if (type === 'pointercancel') pointerDownAt = undefined;
      if (held) cover(held, HANDOVER_MS);
      held = undefined;
    }
    function onKeyDown(event: KeyboardEvent): void {
      if (!event.repeat && canClick(event)) keyDownAt = timeOf(event);
    }
    function onKeyUp(event: KeyboardEvent): void {
      if (!canClick(event)) return;
      const released = keyDownAt;
      // Space clicks as it is released. After that, a click is not this key's.
      setTimeout(() => {
        if (keyDownAt === released) keyDownAt = undefined;
      });
    }
    function onClick({ target, detail, clientX, clientY }: MouseEvent): void {
      pointerDownAt = keyDownAt = undefined;
      if (!closest(target, 'dialog') || document.querySelector('dialog[open]')) return;
      // The click has closed a dialog, and a second one would land on what that uncovered.
      const next = detail > 0 ? document.elementFromPoint(clientX, clientY) : document.activeElement;
      if (closest(next, '.group')) latest.current.game.lockControls();
    }

    const stop = new AbortController();
    const first = { signal: stop.signal, capture: true };
    addEventListener('pointerdown', onPointerDown, first);
    addEventListener('pointerup', onPointerUp, first);
    addEventListener('pointercancel', onPointerUp, first);
    addEventListener('keydown', onKeyDown, first);
    addEventListener('keyup', onKeyUp, first);
    addEventListener('click', onClick, { signal: stop.signal });
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, []);
  return covered;
}

function contains({ x, y, width, height }: Rect, { clientX, clientY }: PointerEvent): boolean {
  return clientX >= x && clientX <= x + width && clientY >= y && clientY <= y + height;
}

function canClick({ key }: KeyboardEvent): boolean {
  return key === ' ' || key === 'Enter';
}

function closest(target: EventTarget | null, selector: string): Element | null {
  return target instanceof Element ? target.closest(selector) : null;
}
