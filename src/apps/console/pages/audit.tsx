import { ScrollText } from 'lucide';
import type { VNode } from 'preact';
import { startOfDay } from '../../../locale/time-zones.ts';
import type { AuditAction, AuditEntry, Currency } from '../../../server/console/api.ts';
import { changeParams, hrefWith } from '../address.ts';
import { call } from '../api.ts';
import { Badge, Empty, Loaded, Moment, RoundLink, type Tone } from '../components.tsx';
import { ListFilter, TypedFilter } from '../filters.tsx';
import { counted, money } from '../format.ts';
import { usePages } from '../loading.ts';
import { useOffice } from '../office.ts';
import { Page } from '../page.tsx';
import { Table } from '../table.tsx';
import { addDays, isDay } from '../time.ts';

/** A longer list of changed settings is folded away. */
const MOST_LINES = 4;

const ACTIONS: Record<AuditAction, [string, Tone]> = {
  void: ['Voided a round', 'warning'],
  'play-out': ['Played out a round', 'warning'],
  'retry-payment': ['Retried a payment', 'info'],
  'settle-payment': ['Settled a payment', 'warning'],
  'close-table': ['Closed a table', 'info'],
  'open-table': ['Opened a table', 'info'],
  block: ['Blocked a player', 'info'],
  unblock: ['Unblocked a player', 'info'],
  'end-sessions': ['Ended sessions', 'info'],
  download: ['Downloaded data', 'plain'],
  'after-restore': ['Ran after-restore', 'warning'],
  pseudonymise: ['Replaced a name', 'info'],
  'add-staff': ['Added staff', 'info'],
  'remove-staff': ['Removed staff', 'info'],
  'sign-in': ['Signed in', 'plain'],
  'sign-out': ['Signed out', 'plain'],
  start: ['Server started', 'plain'],
  'change-configuration': ['Configuration changed', 'info'],
  'file-check-failed': ['File check failed', 'bad'],
};
const ACTION_OPTIONS = Object.entries(ACTIONS).map(([action, [name]]) => [action, name] as const);
const VIA: Record<AuditEntry['via'], string> = {
  console: 'Console',
  api: 'API',
  command: 'Command line',
  server: '',
};

export function AuditPage(): VNode {
  const { params, operator, timeZone } = useOffice();
  const { action = '', staff = '', round, from = '', to = '' } = params;
  const startOf = (day: string): string => startOfDay(day, timeZone).toISOString();
  const query = {
    operator,
    action: action as AuditAction,
    staff: staff.trim(),
    round,
    from: isDay(from) ? startOf(from) : undefined,
    to: isDay(to) ? startOf(addDays(to, 1)) : undefined,
  };
  const entries = usePages(query, async (cursor) => {
    const page = await call('GET /api/audit', { query: { ...query, cursor } });
    return { rows: page.entries, next: page.next };
  });
  const filter = (name: string) => (value: string) => changeParams({ [name]: value });
  return (
    <Page title="Audit log" lead="Who did what, when and why. Nothing here is ever edited or deleted.">
      <div class="filters">
        <ListFilter
          label="Action"
          value={action}
          options={[['', 'Any'], ...ACTION_OPTIONS]}
          onChange={filter('action')}
        />
        <TypedFilter label="Member of staff" type="search" value={staff} onChange={filter('staff')} />
        <TypedFilter label="From" type="date" value={from} onChange={filter('from')} />
        <TypedFilter label="To" type="date" value={to} onChange={filter('to')} />
        {round && (
          <p>
            Only round <RoundLink id={round} /> · <a href={hrefWith({ round: undefined })}>Show all</a>
          </p>
        )}
      </div>
      <div class="panel">
        <Loaded from={entries}>
          {(pages) =>
            pages.rows.length === 0 ? (
              <Empty icon={ScrollText} title="No entry matches">
                Nothing was recorded that fits these filters.
              </Empty>
            ) : (
              <Table
                {...pages}
                label="Audit log"
                keyOf={({ id }) => id}
                columns={[
                  { name: 'Time', cell: ({ at }) => <Moment at={at} timeZone={timeZone} /> },
                  { name: 'Who', kind: 'text', cell: who },
                  { name: 'Action', kind: 'aside', cell: what },
                  { name: 'Concerning', kind: 'text', cell: subjectOf },
                  { name: 'Reason', kind: 'text', cell: ({ reason }) => reason && <bdi>{reason}</bdi> },
                ]}
              />
            )
          }
        </Loaded>
      </div>
    </Page>
  );
}

function who({ staff, via, address }: AuditEntry): VNode {
  return (
    <>
      <bdi>{staff}</bdi> <small>{[VIA[via], address].filter(Boolean).join(' · ')}</small>
    </>
  );
}

/** A later server on the same database may record actions that this page does not know. */
function what({ action }: AuditEntry): VNode {
  const [name, tone] = Object.hasOwn(ACTIONS, action) ? ACTIONS[action] : ([action, 'plain'] as const);
  return <Badge tone={tone}>{name}</Badge>;
}

function subjectOf({ operator, player, round, details }: AuditEntry): VNode | null {
  const parts = [
    player && <bdi>{player}</bdi>,
    operator && <bdi>{operator}</bdi>,
    round && <RoundLink id={round} />,
  ].filter(Boolean);
  const lines = detailLines(details);
  if (parts.length + lines.length === 0) return null;
  const small = lines.map((line) => <small key={line}>{line}</small>);
  return (
    <>
      {parts.map((part, index) => [index > 0 && ' · ', part])}{' '}
      {lines.length > MOST_LINES ? (
        <details>
          <summary>{counted(lines.length - 1, 'setting')}</summary>
          {small}
        </details>
      ) : (
        small
      )}
    </>
  );
}

interface Change {
  readonly setting: string;
  readonly change: string;
  readonly from?: unknown;
  readonly to?: unknown;
}

const shown = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

function detailLines({ changes, decimals, ...details }: AuditEntry['details']): string[] {
  // Only an entry about money has `decimals`.
  const currency = decimals !== undefined && ({ currency: details.currency, decimals } as Currency);
  const facts = Object.entries(details).flatMap(([key, value]) => {
    if (value === null || (currency && key === 'currency')) return [];
    const name = key
      .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
      .replace(/^./, (letter) => letter.toUpperCase());
    if (key === 'table' && value === '*') return 'Every table';
    return `${name}: ${currency && typeof value === 'number' ? money(value, currency) : shown(value)}`;
  });
  return [facts.join(' · '), ...((changes ?? []) as Change[]).map(changeText)].filter(Boolean);
}

function changeText({ setting, change, from, to }: Change): string {
  const values = [from !== undefined && `from ${shown(from)}`, to !== undefined && `to ${shown(to)}`];
  return [setting, change, ...values].filter(Boolean).join(' ');
}
