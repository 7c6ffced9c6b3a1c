import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface FittedTextProps {
  readonly text: string;
  /** Anything that changes when the room does. */
  readonly layout: unknown;
  readonly class?: string;
  /** It holds no words, so a browser's page translator is to leave it alone. */
  readonly figure?: boolean;
}

const TRIES = 4;

/** One line of text, in smaller type where it would not fit. An amount or a button's word is never cut. */
export function FittedText({ text, layout: room, class: name = '', figure }: FittedTextProps): VNode {
  const outer = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const box = outer.current;
    const line = box?.firstElementChild;
    if (!box || !(line instanceof HTMLElement)) return;
    line.style.fontSize = box.style.width = '';
    if (overflowOf(box, line) <= 1) return;
    // It goes on asking for its full width, or a neighbour would take some of the room that it has just fitted.
    box.style.width = `${line.offsetWidth}px`;
    // Small type is not narrower in proportion, so one try may not be enough.
    let percent = 100;
    for (let tries = 0; tries < TRIES && overflowOf(box, line) > 1; tries++) {
      percent = Math.floor((percent * 0.98) / overflowOf(box, line));
      line.style.fontSize = `${percent}%`;
    }
  }, [text, room]);
  return (
    <span class={`fitted ${name}`} ref={outer} translate={!figure}>
      <bdi>{text}</bdi>
    </span>
  );
}

/** How many times its room a line takes, less a hair for rounding. */
function overflowOf(box: HTMLElement, line: HTMLElement): number {
  return line.getBoundingClientRect().width / box.getBoundingClientRect().width - 0.001 || 0;
}
