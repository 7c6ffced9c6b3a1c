import type { VNode } from 'preact';
import { isFault, type Flag, type Report } from '../shot.ts';
import type { Survey } from './survey.ts';

interface FlagsProps {
  readonly here: Report;
  readonly survey: Survey | undefined;
  readonly state: string;
  readonly onState: (id: string) => void;
}

type Placed = Flag & { readonly state: string };

/** Text that does not fit: in the state on show, and then in the first other state that has it. */
export function Flags({ here, survey = new Map(), state, onState }: FlagsProps): VNode {
  const all = [[state, here] as const, ...survey].flatMap(([id, report]) =>
    report.flags.map((flag) => ({ ...flag, state: id })),
  );
  const once = all
    .filter((flag, index) => all.findIndex((other) => nameOf(other) === nameOf(flag)) === index)
    .sort((a, b) => Number(isFault(b)) - Number(isFault(a)));
  const list = (flags: readonly Placed[]): VNode => (
    <ul>
      {flags.map(({ kind, key, text, detail, state: id }) => (
        <li key={nameOf({ kind, key, text })} data-flag={kind} data-state={id}>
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
    once.filter((flag) => flag.state === state),
    once.filter((flag) => flag.state !== state),
  ];
  return (
    <section class="flags">
      <h2>Fit on this screen</h2>
      {own.length > 0 ? list(own) : <p class="good">All text in this state fits at its full size.</p>}
      {others.length > 0 && (
        <details open={others.some(isFault)}>
          <summary>{others.length} more in other states</summary>
          {list(others)}
        </details>
      )}
    </section>
  );
}

function nameOf({ kind, key = '', text }: Omit<Flag, 'detail'>): string {
  return `${kind} ${key} ${text}`;
}
