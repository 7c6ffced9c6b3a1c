import type { VNode } from 'preact';
import { isFitError, type FitIssue, type FitReport } from '../frame-messages.ts';
import { PREVIEW_STATES, STATE_GROUPS } from '../states/catalogue.ts';
import type { FitReports } from './game-frame.tsx';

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
          <p>
            <span class={`badge ${kind}`}>{kind}</span> <code>{key}</code>
            {id !== state && (
              <button type="button" onClick={() => onState(id)}>
                Show
              </button>
            )}
          </p>
          <p dir="auto">{text}</p>
          <p class="muted">{detail}</p>
        </li>
      ))}
    </ul>
  );
  const [own, others] = [
    unique.filter((issue) => issue.state === state),
    unique.filter((issue) => issue.state !== state),
  ];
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

function identityOf({ kind, key = '', text }: Omit<FitIssue, 'detail'>): string {
  return `${kind} ${key} ${text}`;
}
