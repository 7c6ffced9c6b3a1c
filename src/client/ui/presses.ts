import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { HANDOVER_MS } from '../game/press-guard.ts';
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

/** Follows each press from its beginning. Gives whether a finger that pressed something else is at Rebet's place. */
export function usePresses(props: TableProps): boolean {
  const [covered, setCovered] = useState(false);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let held = false;
    function coverFor(milliseconds: number): void {
      clearTimeout(timer);
      setCovered(true);
      timer = setTimeout(uncover, milliseconds);
    }
    function uncover(): void {
      clearTimeout(timer);
      timer = undefined;
      setCovered(false);
    }

    function onPointerDown(event: PointerEvent): void {
      if (!event.isPrimary) return;
      pointerDownAt = timeOf(event);
      const { x, y, width, height } = latest.current.layout.controls.right;
      const there =
        event.clientX >= x && event.clientX <= x + width && event.clientY >= y && event.clientY <= y + height;
      const pressed = closest(event.target, '.slot, dialog');
      const other = pressed && !pressed.querySelector('[data-action="rebet"]');
      // Further taps prolong it, even while there is no button under them.
      held = there && (Boolean(other) || timer !== undefined);
      if (held) coverFor(LONGEST_HOLD_MS);
    }
    function onPointerUp({ type }: PointerEvent): void {
      if (type === 'pointercancel') pointerDownAt = undefined;
      if (held) coverFor(HANDOVER_MS);
      held = false;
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

function canClick({ key }: KeyboardEvent): boolean {
  return key === ' ' || key === 'Enter';
}

function closest(target: EventTarget | null, selector: string): Element | null {
  return target instanceof Element ? target.closest(selector) : null;
}
