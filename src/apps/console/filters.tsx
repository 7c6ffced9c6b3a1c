import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Field } from './components.tsx';
import { isDay } from './time.ts';

const TYPING_PAUSE_MS = 500;

interface FilterProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** It waits for a pause, since a date that is being typed passes through many others. */
export function TypedFilter({
  label,
  type,
  value,
  onChange,
}: FilterProps & { readonly type: 'date' | 'search' }): VNode {
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  useEffect(() => {
    const isUsable = type === 'search' || typed === '' || isDay(typed);
    const timer = setTimeout(() => isUsable && typed !== value && onChange(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, value]);
  const input = {
    value: typed,
    onInput: ({ target }: Event) => setTyped((target as HTMLInputElement).value),
  };
  return (
    <Field label={label}>
      {type === 'date' ? <input type="date" {...input} /> : <input type="search" {...input} />}
    </Field>
  );
}

interface ListProps extends FilterProps {
  readonly options: readonly (readonly [value: string, name: string])[];
}

export function ListFilter({ label, value, options, onChange }: ListProps): VNode {
  return (
    <Field label={label}>
      <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}
