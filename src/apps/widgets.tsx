import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

type Size = Pick<DOMRectReadOnly, 'width' | 'height'>;

/** A ref for an element, and the size of its content as that changes. */
export function useElementSize(initial: Size): [RefObject<HTMLElement | null>, Size] {
  const element = useRef<HTMLElement>(null);
  const [size, setSize] = useState(initial);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, size];
}

export type Option = readonly [value: string, label: string];

interface DropdownProps {
  readonly name: string;
  readonly title: string;
  readonly value: string;
  readonly options: readonly Option[];
  readonly onChoose: (change: Record<string, string>) => void;
}

export function Dropdown({ name, title, value, options, onChoose }: DropdownProps): VNode {
  return (
    <label class={`list ${name}`}>
      <span>{title}</span>
      <select
        name={name}
        value={value}
        onChange={({ currentTarget }) => onChoose({ [name]: currentTarget.value })}
      >
        {options.map(([option, label]) => (
          <option key={option} value={option}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
