import type { VNode } from 'preact';
import type { Choice, Choices, Options } from './choices.ts';

interface PickerProps {
  readonly options: Options;
  readonly choices: Choices;
  readonly onChoose: (change: Partial<Choices>) => void;
}

export function Picker({ options, choices, onChoose }: PickerProps): VNode {
  const buttons = (choice: Choice, title: string): VNode => (
    <fieldset>
      <legend>{title}</legend>
      <div class={`segments ${choice}`}>
        {options[choice].map(([value, label]) => (
          <label key={value} data-value={value}>
            <input
              type="radio"
              name={choice}
              value={value}
              checked={choices[choice] === value}
              onChange={() => onChoose({ [choice]: value })}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
  const list = (choice: Choice, title: string): VNode => (
    <label class={`list ${choice}`}>
      <span>{title}</span>
      <select
        name={choice}
        value={choices[choice]}
        onChange={({ currentTarget }) => onChoose({ [choice]: currentTarget.value })}
      >
        {options[choice].map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <section class="picker">
      <h2>Table</h2>
      {buttons('mode', 'Mode')}
      {list('lang', 'Language')}
      {list('currency', 'Currency')}
      {list('table', 'Jurisdiction')}
      {buttons('theme', 'Theme')}
      {buttons('device', 'Device')}
    </section>
  );
}
