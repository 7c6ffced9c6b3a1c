import type { VNode } from 'preact';
import type { GameEvent } from '../../embed/index.ts';

const KEPT = 200;

export interface Entry {
  readonly number: number;
  readonly time: string;
  readonly event: GameEvent;
}

/** Newest first. */
export function withEntry(entries: readonly Entry[], event: GameEvent): Entry[] {
  const number = (entries[0]?.number ?? 0) + 1;
  return [{ number, time: new Date().toLocaleTimeString('en-GB'), event }, ...entries].slice(0, KEPT);
}

export function EventLog({ entries }: { readonly entries: readonly Entry[] }): VNode {
  return (
    <section class="events">
      <h2 id="events">Events</h2>
      <ol aria-labelledby="events" tabIndex={0}>
        {entries.map(({ number, time, event: { type, ...details } }) => (
          <li key={number} data-event={type}>
            <time>{time}</time> <b>{type}</b>{' '}
            {Object.entries(details)
              .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
              .join(', ')}
          </li>
        ))}
      </ol>
    </section>
  );
}
