import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { unitsOf } from '../../../l10n/units.ts';
import { ENGLISH, type Draft } from './draft.ts';

/** The keys behind what is on show, each with its English and its note. */
export function TextList({
  draft: { language, texts },
  keys,
}: {
  readonly draft: Draft;
  readonly keys: readonly string[];
}): VNode {
  const units = useMemo(() => [...unitsOf(ENGLISH, language).values()], [language]);
  const shown = units.filter(({ key, plural }) => key in texts && keys.includes(plural?.stem ?? key));
  return (
    <section class="texts">
      <h2>Texts in this state</h2>
      <ul>
        {shown.map(({ key, english, note, limit }) => (
          <li key={key}>
            <p>
              <code>{key}</code>
              {limit !== undefined && <span class="limit">at most {limit}</span>}
            </p>
            <p lang={language} dir="auto">
              {texts[key]}
            </p>
            {texts[key] !== english && <p class="english">{english}</p>}
            <p class="muted">{note}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
