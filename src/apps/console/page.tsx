import { Building2, Clock, RefreshCw } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../../client/ui/icon.tsx';
import type { Owner } from '../../server/console/api.ts';
import { changeParams } from './address.ts';
import { operatorName } from './format.ts';
import { useOffice } from './office.ts';
import { clockIn } from './time.ts';

interface PageProps {
  /** For the browser's tab and history, which should hold no player's name. */
  readonly title: string;
  readonly heading?: ComponentChildren;
  readonly lead?: ComponentChildren;
  readonly tools?: ComponentChildren;
  /** Whose page it is, where it is about one player. */
  readonly owner?: Owner;
  readonly timeZone?: string;
  readonly children: ComponentChildren;
}

/** A page under a bar that says whose data it shows, and in which time zone. */
export function Page({ title, heading, lead, tools, owner, timeZone, children }: PageProps): VNode {
  const office = useOffice();
  const top = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · Back office`;
    scrollTo(0, 0);
    (document.querySelector<HTMLElement>('main [autofocus]') ?? top.current)?.focus({ preventScroll: true });
  }, [title]);
  return (
    <main>
      <div class="context">
        <OperatorChoice owner={owner} />
        <ZoneClock timeZone={timeZone ?? office.timeZone} />
        <button class="bare" title="Refresh" aria-label="Refresh" onClick={office.refresh}>
          <Icon shape={RefreshCw} />
        </button>
      </div>
      <div class="content">
        <header>
          <div>
            <h1 ref={top} tabIndex={-1}>
              {heading ?? title}
            </h1>
            {lead && <p>{lead}</p>}
          </div>
          {tools && <div class="buttons">{tools}</div>}
        </header>
        {children}
      </div>
    </main>
  );
}

function OperatorChoice({ owner }: { readonly owner: Owner | undefined }): VNode {
  const { session, operators, operator } = useOffice();
  const ids = [...new Set([...operators.map(({ id }) => id), ...(operator ? [operator] : [])])];
  const fixed = owner ? operatorName(owner) : session.staff.operator;
  return (
    <div class="operator">
      <Icon shape={Building2} />
      {fixed !== null || ids.length === 0 ? (
        <span>
          <span class="unseen">Operator: </span>
          {fixed ?? (session.staff.demo ? 'demo' : 'All players')}
        </span>
      ) : (
        <select
          aria-label="Operator"
          value={operator ?? ''}
          onChange={({ currentTarget }) => changeParams({ operator: currentTarget.value, zone: undefined })}
        >
          <option value="">All operators</option>
          {ids.map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      )}
    </div>
  );
}

function ZoneClock({ timeZone }: { readonly timeZone: string }): VNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 10_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <p class="zone" title="Every time on this page is in this zone">
      <Icon shape={Clock} />
      <span class="unseen">Time zone: </span>
      {timeZone}
      <span class="now">{clockIn(timeZone, now).time}</span>
    </p>
  );
}
