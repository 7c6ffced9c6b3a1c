import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Translation } from '../../../client/i18n/languages.ts';
import type { Finding } from '../../../l10n/entry.ts';
import { splitPlural, unitsOf } from '../../../l10n/units.ts';
import { isFitError, type FitIssue, type FitReport } from '../frame-messages.ts';
import { PREVIEW_STATES, STATE_GROUPS } from '../states/catalogue.ts';
import type { FitReports } from './game-frame.tsx';
import { ENGLISH } from './translation.ts';

interface StateListProps {
  readonly chosen: string;
  readonly reports: FitReports | undefined;
  readonly done: boolean;
  readonly onChoose: (id: string) => void;
}

/** Radio buttons, so that the arrow keys walk through the states. */
export function StateList({ chosen, reports = new Map(), done, onChoose }: StateListProps): VNode {
  const failedStates = [...reports.values()].filter(({ issues }) => issues.some(isFitError)).length;
  const allFit = failedStates === 0 && reports.size === PREVIEW_STATES.length;
  const summary = allFit
    ? `No text is clipped, overlaps or is too small in any of the ${reports.size} states.`
    : reports.size === 0
      ? 'Nothing was measured.'
      : `Text is clipped, overlaps or is too small in ${failedStates} of the ${reports.size} states measured.`;
  return (
    <nav aria-label="States">
      <p class={done && !allFit ? 'verdict bad' : 'verdict'} role="status" aria-busy={!done}>
        {done ? summary : `Measuring ${PREVIEW_STATES.length} states…`}
      </p>
      {Object.entries(STATE_GROUPS).map(([group, states]) => (
        <fieldset key={group}>
          <legend>{group}</legend>
          {states.map(({ id, title }) => {
            const errors = reports.get(id)?.issues.filter(isFitError).length ?? 0;
            return (
              <label key={id}>
                <input
                  type="radio"
                  name="state"
                  value={id}
                  checked={id === chosen}
                  onChange={() => onChoose(id)}
                />
                {title}
                {errors > 0 && <span class="badge clipped">{errors}</span>}
              </label>
            );
          })}
        </fieldset>
      ))}
    </nav>
  );
}

interface FitIssuesProps {
  readonly currentReport: FitReport;
  readonly reports: FitReports | undefined;
  readonly state: string;
  readonly onState: (id: string) => void;
}

type IssueInState = FitIssue & { readonly state: string };

/** Text that does not fit: in the state on show, and then in the first other state that has it. */
export function FitIssues({ currentReport, reports = new Map(), state, onState }: FitIssuesProps): VNode {
  const all = [[state, currentReport] as const, ...reports].flatMap(([id, report]) =>
    report.issues.map((issue) => ({ ...issue, state: id })),
  );
  const unique = all
    .filter((issue, index) => all.findIndex((other) => identityOf(other) === identityOf(issue)) === index)
    .sort((a, b) => Number(isFitError(b)) - Number(isFitError(a)));
  const list = (issues: readonly IssueInState[]): VNode => (
    <ul>
      {issues.map(({ kind, key, text, detail, state: id }) => (
        <li key={identityOf({ kind, key, text })} data-flag={kind} data-state={id}>
          {faultHeading(onState, kind, key, id === state ? undefined : id)}
          <p dir="auto">{text}</p>
          <p class="muted">{detail}</p>
        </li>
      ))}
    </ul>
  );
  const own = unique.filter((issue) => issue.state === state);
  const others = unique.filter((issue) => issue.state !== state);
  return (
    <section class="flags">
      <h2>Fit on this screen</h2>
      {own.length > 0 ? list(own) : <p class="good">All text in this state fits at its full size.</p>}
      {others.length > 0 && (
        <details open={others.some(isFitError)}>
          <summary>{others.length} more in other states</summary>
          {list(others)}
        </details>
      )}
    </section>
  );
}

/** With a button to `state`, if there is one to go to. */
function faultHeading(onState: (id: string) => void, kind: string, key?: string, state?: string): VNode {
  return (
    <p>
      <span class={`badge ${kind}`}>{kind.replace('-', ' ')}</span> <code>{key}</code>
      {state && (
        <button type="button" onClick={() => onState(state)}>
          Show
        </button>
      )}
    </p>
  );
}

function identityOf({ kind, key = '', text }: Omit<FitIssue, 'detail'>): string {
  return `${kind} ${key} ${text}`;
}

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
            {faultHeading(onState, kind, key, state)}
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
export function TextList({ language, texts, keys }: Translation & Pick<FitReport, 'keys'>): VNode {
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
