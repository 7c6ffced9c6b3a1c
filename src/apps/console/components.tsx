import { Check, CircleAlert, Copy, type IconNode } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../client/ui/icon.tsx';
import type { Owner } from '../../server/console/api.ts';
import { hrefWith, type Params } from './address.ts';
import { hasCode, messageOf } from './api.ts';
import { shortId } from './format.ts';
import type { Loading } from './loading.ts';
import { playerParams, useOffice } from './office.ts';
import { clockIn, dayText, timeText } from './time.ts';

export type Tone = 'plain' | 'good' | 'info' | 'warning' | 'bad';

interface Parent {
  readonly children?: ComponentChildren;
}

export function Badge({ tone = 'plain', children }: Parent & { readonly tone?: Tone }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

interface PanelProps extends Parent {
  readonly title: string;
  readonly note?: ComponentChildren;
  readonly tools?: ComponentChildren;
}

export function Panel({ title, note, tools, children }: PanelProps): VNode {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          {note && <p>{note}</p>}
        </div>
        {tools}
      </header>
      {children}
    </section>
  );
}

interface MessageProps extends Parent {
  readonly icon: IconNode;
  readonly title: ComponentChildren;
  readonly tools?: ComponentChildren;
}

export function Notice({
  tone,
  icon,
  title,
  tools,
  children,
}: MessageProps & { readonly tone: Tone }): VNode {
  return (
    <div class={`notice ${tone}`}>
      <Icon shape={icon} />
      <div>
        <strong>{title}</strong>
        {children && <p>{children}</p>}
      </div>
      {tools}
    </div>
  );
}

export function Empty({ icon, title, tools, children }: MessageProps): VNode {
  return (
    <div class="empty">
      <Icon shape={icon} />
      <strong>{title}</strong>
      <p>{children}</p>
      {tools}
    </div>
  );
}

interface LoadedProps<Data> {
  readonly from: Loading<Data>;
  readonly children: (data: Data) => ComponentChildren;
}

/** Its children once their data is here, and until then a placeholder or what went wrong. */
export function Loaded<Data>({ from: { data, error }, children }: LoadedProps<Data>): VNode {
  const { refresh } = useOffice();
  if (data !== undefined) return <>{children(data)}</>;
  if (error === undefined) {
    return (
      <div class="placeholder" role="status" aria-label="Loading">
        <i />
        <i />
        <i />
        <i />
      </div>
    );
  }
  const isFinal = hasCode(error, 'not-found', 'forbidden', 'invalid-input');
  return (
    <div role="alert">
      <Empty
        icon={CircleAlert}
        title={hasCode(error, 'not-found') ? 'Not found' : 'This could not be loaded'}
        tools={!isFinal && <button onClick={refresh}>Try again</button>}
      >
        {messageOf(error)}
      </Empty>
    </div>
  );
}

/** A fact that is null, undefined or false is left out. */
export function Facts({
  of,
  tiles,
}: {
  readonly of: Record<string, ComponentChildren>;
  readonly tiles?: true;
}): VNode {
  const facts = Object.entries(of).filter(([, fact]) => (fact ?? false) !== false);
  return (
    <dl class={tiles ? 'tiles' : 'facts'}>
      {facts.map(([name, fact]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{fact}</dd>
        </div>
      ))}
    </dl>
  );
}

interface TabsProps {
  readonly label: string;
  readonly tabs: readonly { readonly name: string; readonly params: Params; readonly isCurrent: boolean }[];
}

/** Links to this page with other parameters. */
export function Tabs({ label, tabs }: TabsProps): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ name, params, isCurrent }) => (
        <a key={name} href={hrefWith(params)} aria-current={isCurrent}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Field({ label, children }: Parent & { readonly label: string }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** A browser has a clipboard only on HTTPS and on loopback. */
export function CopyButton({ text, label }: { readonly text: string; readonly label: string }): VNode | null {
  const { announce } = useOffice();
  const [isCopied, setCopied] = useState(false);
  function copy(): void {
    navigator.clipboard.writeText(text).then(
      () => setCopied(true),
      () => announce('The browser did not allow copying.'),
    );
  }
  if (!isSecureContext) return null;
  const name = isCopied ? 'Copied' : label;
  return (
    <button class="bare small" title={name} aria-label={name} onClick={copy} onBlur={() => setCopied(false)}>
      <Icon shape={isCopied ? Check : Copy} />
    </button>
  );
}

interface IdProps {
  readonly of: string;
  readonly name: string;
  /** Shows only its start, where the whole can be copied. */
  readonly short?: true;
}

export function Id({ of, name, short }: IdProps): VNode {
  return (
    <span class="id">
      {short && isSecureContext ? (
        <abbr title={of}>
          <code>{shortId(of)}</code>
        </abbr>
      ) : (
        <code>{of}</code>
      )}
      <CopyButton text={of} label={`Copy the ${name}`} />
    </span>
  );
}

export function Moment({ at, timeZone }: { readonly at: string; readonly timeZone: string }): VNode {
  return (
    <time dateTime={at}>
      <span>{dayText(clockIn(timeZone, at).day)}</span> {timeText(at, timeZone)}
    </time>
  );
}

/** Isolated, so that a name's own direction cannot reorder the words around it. */
export function PlayerLink({ of }: { readonly of: Owner }): VNode {
  const { can, href } = useOffice();
  const name = <bdi>{of.player}</bdi>;
  return can('support') ? <a href={href('player', playerParams(of))}>{name}</a> : name;
}

export function RoundLink({ id }: { readonly id: string }): VNode {
  const { can, href } = useOffice();
  if (!can('support')) return <Id of={id} name="round’s id" short />;
  return (
    <a href={href('round', { id })}>
      <code>{shortId(id)}</code>
    </a>
  );
}
