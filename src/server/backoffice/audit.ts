// Who did what, when and why. Entries are only ever added, so they name a player by an account's id and never by name.
import { sql } from 'kysely';
import type { AuditAction, AuditEntry, AuditPage } from '../console/api.ts';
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
] as const satisfies AuditAction[];

export interface Actor {
  readonly name: string;
  /** `console` is a signed-in browser, and `api` a request with a key. */
  readonly via: AuditEntry['via'];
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

export interface AuditFilter {
  readonly operator?: OperatorScope | undefined;
  readonly action?: AuditAction | undefined;
  readonly staff?: string | undefined;
  readonly round?: string | undefined;
  readonly from?: Date | undefined;
  readonly to?: Date | undefined;
  /** The `next` of the page before. */
  readonly cursor?: string | undefined;
  readonly limit?: number | undefined;
}

/** Newest first. */
export async function readAudit(
  database: Database,
  { operator, action, staff, round, from, to, cursor, limit = 50 }: AuditFilter,
): Promise<AuditPage> {
  let query = database
    .selectFrom('auditLog')
    .leftJoin('accounts', 'accounts.id', 'accountId')
    .select(['auditLog.id', 'at', 'staff', 'via', 'address', 'action', 'reason', 'auditLog.operator'])
    .select(['player', 'accountId as account', 'roundId as round', 'details']);
  if (operator)
    query = query
      .where('auditLog.operator', '=', operator.id)
      .where('auditLog.wallet', 'in', operator.wallets);
  if (action !== undefined) query = query.where('action', '=', action);
  if (staff !== undefined) query = query.where(sql`lower(staff)`, '=', sql`lower(${staff})`);
  if (round !== undefined) query = query.where('roundId', '=', round);
  if (from) query = query.where('at', '>=', from);
  if (to) query = query.where('at', '<', to);
  if (cursor !== undefined) query = query.where('auditLog.id', '<', Number(cursor));
  const rows = await query
    .orderBy('auditLog.id', 'desc')
    .limit(limit + 1)
    .execute();
  const entries = rows.slice(0, limit).map((row) => ({
    ...row,
    at: row.at.toISOString(),
    action: row.action as AuditAction,
    operator: row.operator === '' ? null : row.operator,
  }));
  return { entries, next: rows.length > limit ? String(entries.at(-1)?.id) : null };
}
