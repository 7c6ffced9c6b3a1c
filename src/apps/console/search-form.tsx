import { Search } from 'lucide';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from '../../client/ui/icon.tsx';
import { Field } from './components.tsx';
import { readRoughTime } from './rough-time.ts';
import { dayText } from './time.ts';

export interface Asked {
  readonly who: string;
  readonly when: string;
}

interface SearchFormProps extends Asked {
  readonly timeZone: string;
  /** The player is not known yet, and the operators' zones differ. */
  readonly zoneMayDiffer?: boolean;
  readonly onSearch: (asked: Asked) => void;
}

export function SearchForm({ timeZone, zoneMayDiffer, onSearch, ...shown }: SearchFormProps): VNode {
  const [who, setWho] = useState(shown.who);
  const [when, setWhen] = useState(shown.when);
  const [isRefused, setRefused] = useState(false);
  useEffect(() => setWho(shown.who), [shown.who]);
  useEffect(() => setWhen(shown.when), [shown.when]);
  const rough = readRoughTime(when, timeZone);

  function submit(event: Event): void {
    event.preventDefault();
    if (when.trim() && !rough) setRefused(true);
    else onSearch({ who: who.trim(), when: when.trim() });
  }

  function reading(): string {
    if (!rough)
      return `${isRefused ? 'That time was not understood. ' : ''}Try “21:15 yesterday”, “friday evening” or “3 March 9pm”.`;
    const zone = zoneMayDiffer ? 'the player’s operator’s time' : timeZone;
    return `${rough.time ? `Around ${rough.time} on` : 'All of'} ${dayText(rough.day, 'long')}, ${zone}`;
  }

  return (
    <form class="search" role="search" onSubmit={submit}>
      <Field label="Player, round or transaction">
        <input
          name="who"
          type="search"
          placeholder="A name, the start of one, or an id"
          required
          autofocus={!shown.who && matchMedia('(hover: hover)').matches}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={who}
          onInput={({ currentTarget }) => setWho(currentTarget.value)}
        />
      </Field>
      <Field label="When (optional)">
        <input
          name="when"
          placeholder="about 21:15 yesterday"
          autocomplete="off"
          aria-describedby="reading"
          aria-invalid={isRefused}
          value={when}
          onInput={({ currentTarget }) => {
            setWhen(currentTarget.value);
            setRefused(false);
          }}
        />
      </Field>
      <p id="reading" class={`hint ${isRefused ? 'refused' : ''}`} aria-live="polite">
        {reading()}
      </p>
      <button class="primary">
        <Icon shape={Search} />
        Search
      </button>
    </form>
  );
}
