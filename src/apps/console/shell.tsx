import {
  ChartLine,
  CircleAlert,
  Compass,
  HandCoins,
  Hourglass,
  LayoutGrid,
  Lock,
  LogOut,
  ScrollText,
  Search,
  X,
  type IconNode,
} from 'lucide';
import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { Icon } from '../../client/ui/icon.tsx';
import type { OperatorSummary, Role, SignedIn } from '../../server/console/api.ts';
import { useAddress } from './address.ts';
import { messageOf } from './api.ts';
import { Empty } from './components.tsx';
import { ConfirmDialog } from './confirm.tsx';
import { OfficeContext, useOffice, type Confirmation, type Office } from './office.ts';
import { Page } from './page.tsx';
import { AuditPage } from './pages/audit.tsx';
import { OwedPage } from './pages/owed.tsx';
import { PlayerPage } from './pages/player.tsx';
import { RevenuePage } from './pages/revenue.tsx';
import { RoundPage } from './pages/round.tsx';
import { SearchPage } from './pages/search.tsx';
import { TablesPage } from './pages/tables.tsx';
import { UnfinishedPage } from './pages/unfinished.tsx';
import { Brand } from './sign-in.tsx';

const TOAST_MS = 8000;
const ROLE_NAMES: Record<Role, string> = { support: 'Support', finance: 'Finance', admin: 'Admin' };

interface Route {
  readonly page: string;
  readonly role: Role;
  readonly View: FunctionComponent;
  /** A page without one is reached from the search. */
  readonly menu?: readonly [name: string, icon: IconNode];
}

const ROUTES: readonly Route[] = [
  { page: 'search', role: 'support', View: SearchPage, menu: ['Search', Search] },
  { page: 'player', role: 'support', View: PlayerPage },
  { page: 'round', role: 'support', View: RoundPage },
  { page: 'revenue', role: 'finance', View: RevenuePage, menu: ['Revenue', ChartLine] },
  { page: 'owed', role: 'finance', View: OwedPage, menu: ['Owed', HandCoins] },
  { page: 'unfinished', role: 'admin', View: UnfinishedPage, menu: ['Unfinished', Hourglass] },
  { page: 'tables', role: 'admin', View: TablesPage, menu: ['Tables', LayoutGrid] },
  { page: 'audit', role: 'admin', View: AuditPage, menu: ['Audit log', ScrollText] },
];

interface ShellProps {
  readonly session: SignedIn;
  readonly operators: readonly OperatorSummary[];
  readonly signOut: () => Promise<void>;
}

export function Shell({ session, operators, signOut }: ShellProps): VNode {
  const address = useAddress();
  const [revision, setRevision] = useState(0);
  const [toast, setToast] = useState<{ message: string }>();
  const [confirmation, setConfirmation] = useState<Confirmation>();
  useEffect(() => setConfirmation(undefined), [address]);
  useEffect(() => {
    const timer = setTimeout(() => setToast(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  const { staff } = session;
  const operator = staff.operator ?? address.params.operator;
  const [zone, ...others] = new Set(
    operators.filter(({ id }) => id === (operator ?? id)).map(({ timeZone }) => timeZone),
  );
  const office: Office = {
    session,
    operators,
    operator,
    timeZone: zone && others.length === 0 ? zone : staff.timeZone,
    params: address.params,
    revision,
    refresh: () => setRevision((count) => count + 1),
    announce: (message) => setToast({ message }),
    confirm: setConfirmation,
  };
  const page = address.page || (staff.role === 'finance' ? 'revenue' : 'search');
  const route = ROUTES.find((candidate) => candidate.page === page);

  return (
    <OfficeContext.Provider value={office}>
      <div class="shell">
        <Sidebar current={route && !route.menu ? 'search' : page} signOut={signOut} />
        <Routed key={page} route={route} />
      </div>
      {confirmation && (
        <ConfirmDialog
          key={confirmation.id}
          confirmation={confirmation}
          onClose={() => setConfirmation(undefined)}
        />
      )}
      <div class="toasts" role="status">
        {toast && (
          <p>
            {toast.message}
            <button class="bare small" aria-label="Dismiss" onClick={() => setToast(undefined)}>
              <Icon shape={X} />
            </button>
          </p>
        )}
      </div>
    </OfficeContext.Provider>
  );
}

function Routed({ route }: { readonly route: Route | undefined }): VNode {
  const { can } = useOffice();
  const [error] = useErrorBoundary() as [unknown, unknown];
  if (error) {
    return (
      <Page title="Something went wrong" timeZone="UTC">
        <Empty
          icon={CircleAlert}
          title="This page could not be shown"
          tools={<button onClick={() => location.reload()}>Reload</button>}
        >
          {messageOf(error)}
        </Empty>
      </Page>
    );
  }
  if (route && can(route.role)) return <route.View />;
  return (
    <Page title={route ? 'No access' : 'No such page'}>
      <Empty
        icon={route ? Lock : Compass}
        title={route ? `This page needs the ${route.role} role` : 'This address leads nowhere'}
        tools={
          <a class="button" href="#/">
            Go to the first page
          </a>
        }
      >
        {route ? 'Ask a colleague who has it.' : 'The link may have been cut short.'}
      </Empty>
    </Page>
  );
}

function Sidebar({ current, signOut }: { readonly current: string } & Pick<ShellProps, 'signOut'>): VNode {
  const { session, can, href, announce } = useOffice();
  const { name, role } = session.staff;
  const linksOf = (group: Role): VNode[] =>
    ROUTES.filter((route) => route.role === group).flatMap(({ page, menu }) =>
      menu ? (
        <a key={page} href={href(page)} aria-current={page === current && 'page'}>
          <Icon shape={menu[1]} />
          {menu[0]}
        </a>
      ) : (
        []
      ),
    );
  const leave = (): void =>
    void signOut().catch((error: unknown) => announce(`You are still signed in. ${messageOf(error)}`));
  return (
    <header class="sidebar">
      <Brand />
      <nav aria-label="Pages">
        {(Object.keys(ROLE_NAMES) as Role[]).filter(can).map((group) => (
          <div key={group}>
            <p>{ROLE_NAMES[group]}</p>
            {linksOf(group)}
          </div>
        ))}
      </nav>
      <div class="staff">
        <span class="initial" aria-hidden="true">
          {Array.from(name)[0]}
        </span>
        <p title={`Server ${session.version}`}>
          <bdi>{name}</bdi>
          <small>{ROLE_NAMES[role]}</small>
        </p>
        <button class="bare" title="Sign out" aria-label="Sign out" onClick={leave}>
          <Icon shape={LogOut} />
        </button>
      </div>
    </header>
  );
}
