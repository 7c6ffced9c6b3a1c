import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Finding } from '../../../l10n/check.ts';
import { splitPlural, unitsOf } from '../../../l10n/units.ts';
import type { FitReports } from './game-frame.tsx';
import { ENGLISH, type CheckedTranslation } from './translation.ts';

interface FindingsProps {
  readonly findings: readonly Finding[];
  readonly reports: FitReports | undefined;
  readonly onState: (id: string) => void;
}

const MAX_LISTED = 500;

/** What `locale check` and `locale import` would say. A file that is half done has many gaps, so they come last. */
export function Findings({ findings, reports = new Map(), onState }: FindingsProps): VNode {
  const list = (listed: readonly Finding[]): VNode => (
    <ul>
      {listed.slice(0, MAX_LISTED).map(({ kind, key, place, message }) => {
        const [state] =
          [...reports].find(([, { keys }]) => keys.includes(splitPlural(key)?.stem ?? key)) ?? [];
        return (
          <li key={kind + key} data-finding={kind}>
            <p>
              <span class="badge">{kind.replace('-', ' ')}</span> <code>{key}</code>
              {state && (
                <button type="button" onClick={() => onState(state)}>
                  Show
                </button>
              )}
            </p>
            <p class="muted">{place ? `${message} (${place})` : message}</p>
          </li>
        );
      })}
      {listed.length > MAX_LISTED && <li>And {listed.length - MAX_LISTED} more.</li>}
    </ul>
  );
  const isMissing = ({ kind }: Finding): boolean => kind === 'missing' || kind === 'empty';
  const missing = findings.filter(isMissing);
  return (
    <section class="findings">
      <h2>Checker</h2>
      {findings.length === 0 && <p class="good">No findings.</p>}
      {list(findings.filter((finding) => !isMissing(finding)))}
      {missing.length > 0 && (
        <details open={missing.length < 10}>
          <summary>{missing.length} missing or empty</summary>
          {list(missing)}
        </details>
      )}
    </section>
  );
}

/** The keys behind what is on show, each with its English and its note. */
export function TextList({
  translation: { language, texts },
  keys,
}: {
  readonly translation: CheckedTranslation;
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
