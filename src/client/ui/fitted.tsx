import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface FittedProps {
  readonly text: string;
  /** Anything that changes when the room does. */
  readonly room: unknown;
  readonly class?: string;
}

/** One line of text, in smaller type where it would not fit. An amount or a button's word is never cut. */
export function Fitted({ text, room, class: name = '' }: FittedProps): VNode {
  const outer = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const box = outer.current;
    const line = box?.firstElementChild;
    if (!box || !(line instanceof HTMLElement)) return;
    line.style.fontSize = '';
    const share = box.getBoundingClientRect().width / line.getBoundingClientRect().width;
    if (share < 0.999) line.style.fontSize = `${Math.floor(share * 97)}%`;
  }, [text, room]);
  return (
    <span class={`fitted ${name}`} ref={outer}>
      <bdi>{text}</bdi>
    </span>
  );
}
