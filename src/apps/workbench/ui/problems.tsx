import type { VNode } from 'preact';
import { isFitError, type FitIssue } from '../frame-api.ts';
import { PREVIEW_STATES } from '../states/catalogue.ts';
import type { Remark } from './drafts.ts';
import type { Measurement, Place } from './fit-check.ts';
import { titleName } from './toolbar.tsx';

/** A text that does not fit, at the first place where it does not. */
export type Misfit = FitIssue & Place;

const MAX_LISTED = 300;

const FIT_NAMES: Record<FitIssue['kind'], string> = {
  clipped: 'Clipped',
  overlapping: 'Overlaps',
  tiny: 'Too small',
  shrunk: 'Shrunk',
};

/** The faults first. */
export function misfitsIn(measurements: readonly Measurement[]): Misfit[] {
  const first = new Map<string, Misfit>();
  for (const { state, title, issues } of measurements)
    for (const issue of issues) {
      const name = `${issue.kind} ${issue.key ?? issue.text} ${issue.isChipFace}`;
      if (!first.has(name)) first.set(name, { ...issue, state, title });
    }
  return [...first.values()].sort((a, b) => Number(isFitError(b)) - Number(isFitError(a)));
}

export function placeName({ state, title }: Place): string {
  return `${PREVIEW_STATES.find(({ id }) => id === state)?.title ?? state} · ${titleName(title)}`;
}

interface ProblemsProps {
  readonly misfits: readonly Misfit[];
  /** Whether every state has been measured. */
  readonly isMeasured: boolean;
  readonly findings: readonly Remark[];
  readonly onSelect: (key: string | undefined, place?: Place) => void;
}

/** What does not fit, and what `locale check` and `locale import` would say. */
export function Problems({ misfits, isMeasured, findings, onSelect }: ProblemsProps): VNode {
  const list = (listed: readonly Misfit[]): VNode => (
    <ul class="rows">
      {listed.map((misfit) => (
        <li data-flag={misfit.kind} data-key={misfit.key} data-state={misfit.state} data-title={misfit.title}>
          <button type="button" onClick={() => onSelect(misfit.key, misfit)}>
            <span class="heading">
              <code>{misfit.key ?? (misfit.isChipFace ? 'chip face' : 'figure')}</code>
              <span class={isFitError(misfit) ? 'badge fault' : 'badge warning'}>
                {FIT_NAMES[misfit.kind]}
              </span>
            </span>
            <span class="text" dir="auto">
              {misfit.text}
            </span>
            <span class="muted">
              {misfit.detail} {placeName(misfit)}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
  const [faults, shrunk] = [misfits.filter(isFitError), misfits.filter((misfit) => !isFitError(misfit))];
  return (
    <div class="scrolls problems">
      <h2>Wording</h2>
      {findings.length === 0 && <p class="empty">The checker finds nothing wrong.</p>}
      <ul class="rows findings">
        {findings.slice(0, MAX_LISTED).map(({ kind, key, place, message }) => (
          <li data-finding={kind} data-key={key}>
            <button type="button" onClick={() => onSelect(key)}>
              <span class="heading">
                <code>{key}</code>
                <span class="badge fault">{kind.replace('-', ' ')}</span>
              </span>
              <span class="muted">{place ? `${message} (${place})` : message}</span>
            </button>
          </li>
        ))}
        {findings.length > MAX_LISTED && <li class="empty">And {findings.length - MAX_LISTED} more.</li>}
      </ul>
      <h2>Fit</h2>
      {!isMeasured && <p class="empty">Not every state has been measured yet.</p>}
      {isMeasured && faults.length === 0 && (
        <p class="empty">No text is clipped, overlaps or is too small.</p>
      )}
      {list(faults)}
      {shrunk.length > 0 && <h2>Whole, but in smaller type</h2>}
      {list(shrunk)}
    </div>
  );
}
