import { createContext, type ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { OperatorSummary, Owner, Role, SignedIn } from '../../server/console/api.ts';
import { hrefOf, type Params } from './address.ts';

/** What is asked before an action. */
export interface Confirmation {
  /** Names the action and what it is done to. */
  readonly id: string;
  readonly title: string;
  readonly facts: Record<string, ComponentChildren>;
  /** What will happen to the money. */
  readonly effect: ComponentChildren;
  /** What must be ticked first, where a slip would cost a player money. */
  readonly acknowledgement?: string;
  readonly verb: string;
  readonly isDestructive?: boolean;
  /** Does it, and says what was done. */
  readonly run: (reason: string) => Promise<string>;
}

/** What every page knows. */
export interface Office {
  readonly session: SignedIn;
  readonly operators: readonly OperatorSummary[];
  /** The one that the key is bound to or that is chosen. Undefined for all. */
  readonly operator: string | undefined;
  readonly timeZone: string;
  readonly params: Params;
  /** It rises whenever what is on screen should be fetched again. */
  readonly revision: number;
  readonly refresh: () => void;
  readonly announce: (message: string) => void;
  readonly confirm: (confirmation: Confirmation) => void;
}

export const OfficeContext = createContext<Office | null>(null);

interface Shortcuts {
  /** For what to show. The server decides what is allowed. */
  readonly can: (role: Role) => boolean;
  /** A page's address, with the operator that is chosen. */
  readonly href: (page: string, params?: Params) => string;
}

export function useOffice(): Office & Shortcuts {
  const office = useContext(OfficeContext);
  if (!office) throw new Error('No one is signed in.');
  return {
    ...office,
    can: (role) => [role, 'admin'].includes(office.session.staff.role),
    href: (page, params) => hrefOf(page, { operator: office.params.operator, ...params }),
  };
}

/** `of` is the player's operator, which leaves the chosen one as it is. */
export function playerParams({ player, wallet, operator }: Owner): Params {
  return { name: player, wallet, of: operator };
}
