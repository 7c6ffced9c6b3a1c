import type { VNode } from 'preact';
import type { Finding } from '../../../l10n/check.ts';
import { splitPlural } from '../../../l10n/units.ts';
import type { Survey } from './survey.ts';

interface FindingsProps {
  readonly findings: readonly Finding[];
  readonly survey: Survey | undefined;
  readonly onState: (id: string) => void;
}

const MOST_LISTED = 500;

/** What `locale check` and `locale import` would say. A file that is half done has many gaps, so they come last. */
export function Findings({ findings, survey = new Map(), onState }: FindingsProps): VNode {
  const list = (listed: readonly Finding[]): VNode => (
    <ul>
      {listed.slice(0, MOST_LISTED).map(({ kind, key, place, message }) => {
        const [state] =
          [...survey].find(([, { keys }]) => keys.includes(splitPlural(key)?.stem ?? key)) ?? [];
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
      {listed.length > MOST_LISTED && <li>And {listed.length - MOST_LISTED} more.</li>}
    </ul>
  );
  const isGap = ({ kind }: Finding): boolean => kind === 'missing' || kind === 'empty';
  const gaps = findings.filter(isGap);
  return (
    <section class="findings">
      <h2>Checker</h2>
      {findings.length === 0 && <p class="good">No findings.</p>}
      {list(findings.filter((finding) => !isGap(finding)))}
      {gaps.length > 0 && (
        <details open={gaps.length < 10}>
          <summary>{gaps.length} missing or empty</summary>
          {list(gaps)}
        </details>
      )}
    </section>
  );
}
