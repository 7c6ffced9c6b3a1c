// Who did what, when and why. Entries are only ever added, so they name a player by an account's id and never by name.
import { sql } from 'kysely';
import { hasBackOffice } from '../store/migrations.ts';
import type { Database } from '../store/schema.ts';
import type { OperatorScope } from './accounts.ts';

export const AUDIT_ACTIONS = [
  'void',
  'play-out',
  'retry-payment',
  'settle-payment',
  'close-table',
  'open-table',
  'block',
  'unblock',
  'end-sessions',
  'download',
  'after-restore',
  'pseudonymise',
  'add-staff',
  'remove-staff',
  'sign-in',
  'sign-out',
  'start',
  'change-configuration',
  'file-check-failed',
] as const;

export type AuditAction = (typeof AUDIT_ACTIONS)[number];

export interface Actor {
  readonly name: string;
  /** `console` is a signed-in browser, and `api` a request with a key. */
  readonly via: 'console' | 'api' | 'command' | 'server';
  /** The caller's IP address, or the user and machine that ran a command or a server. */
  readonly address?: string;
}

export interface AuditEvent {
  readonly action: AuditAction;
  readonly reason?: string | undefined;
  /** Either of these says whose staff may read the entry. With neither, only those of no one operator may. */
  readonly account?: number | undefined;
  readonly operator?: OperatorScope | undefined;
  readonly round?: string | undefined;
  readonly details?: object;
}

/** Call it in the action's own transaction. On a database that has no audit log yet it does nothing. */
export async function recordAudit(database: Database, actor: Actor, event: AuditEvent): Promise<void> {
  if (!(await hasBackOffice(database))) return;
  const { action, reason, account, operator, round, details = {} } = event;
  const owner =
    account === undefined
      ? { operator: operator?.id, wallet: operator?.wallets[0] }
      : await database
          .selectFrom('accounts')
          .select(['operator', 'wallet'])
          .where('id', '=', account)
          .executeTakeFirstOrThrow();
  await database
    .insertInto('auditLog')
    .values({
      ...owner,
      at: sql`clock_timestamp()`,
      staff: actor.name,
      via: actor.via,
      address: actor.address,
      action,
      reason,
      accountId: account,
      roundId: round,
      details: JSON.stringify(details),
    })
    .execute();
}
