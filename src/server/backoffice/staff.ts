// Members of staff, their personal keys, and the sessions that signing in with one gives.
import { randomBytes } from 'node:crypto';
import { sql, type Selectable } from 'kysely';
import type { Role } from '../console/api.ts';
import { walletNameOf, withShownWallet } from '../operator-config.ts';
import { NotFound, OperatorError } from '../operator-error.ts';
import { hashToken } from '../play/tokens.ts';
import type { Database, Tables } from '../store/schema.ts';
import { DEMO_WALLET } from '../wallets/demo-ledger.ts';
import type { OperatorScope } from './accounts.ts';
import { recordAudit, type Actor } from './audit.ts';

export const ROLES: readonly Role[] = ['support', 'finance', 'admin'];

/** The demo's players were launched by no operator. */
export const DEMO_SCOPE: OperatorScope = { id: '', wallets: [DEMO_WALLET] };

const SESSION_MS = 8 * 3_600_000;
const DEMO_KEYS_KEPT = 20;

export interface Member {
  readonly id: number;
  readonly name: string;
  readonly role: Role;
  /** Absent for one who may see every operator. */
  readonly scope: OperatorScope | undefined;
  readonly demo: boolean;
}

export interface NewMember extends Pick<Member, 'name' | 'role' | 'scope'> {
  readonly reason?: string | undefined;
}

export interface ListedMember extends Pick<Member, 'name' | 'role'> {
  readonly operator: string | null;
  readonly wallets: readonly string[];
  readonly addedAt: Date;
}

type StaffRow = Selectable<Tables['staff']>;

/** Gives the key, of which only the hash is kept. */
export function addStaff(database: Database, actor: Actor, member: NewMember): Promise<string> {
  const { name, role, scope, reason } = member;
  return database.transaction().execute(async (transaction) => {
    const key = await insertKey(transaction, { name, role, scope, demo: false });
    await recordAudit(transaction, actor, {
      action: 'add-staff',
      reason,
      operator: scope,
      details: { name, role },
    });
    return key;
  });
}

/** A hash cannot be printed again, so each start makes a key, and those of the last few starts still work. */
export async function addDemoKey(database: Database): Promise<string> {
  const key = await insertKey(database, { name: 'demo', role: 'admin', scope: DEMO_SCOPE, demo: true });
  const demoKeys = database.selectFrom('staff').select('id').where('demo', '=', true);
  await database
    .deleteFrom('staff')
    .where('id', 'in', demoKeys.orderBy('id', 'desc').offset(DEMO_KEYS_KEPT))
    .execute();
  return key;
}

async function insertKey(database: Database, { scope, ...member }: Omit<Member, 'id'>): Promise<string> {
  // The prefix lets a scanner of secrets recognise it, and keeps a shell from taking it for an option.
  const key = `staff_${randomBytes(32).toString('hex')}`;
  const wallets = JSON.stringify(scope?.wallets ?? []);
  const added = await database
    .insertInto('staff')
    .values({ ...member, operator: scope?.id, wallets, keyHash: hashToken(key) })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (added) return key;
  throw new OperatorError(`${member.name} already has a key. To replace it, run "staff remove" first.`);
}

/** Their sessions go with the key. */
export function removeStaff(database: Database, actor: Actor, name: string, reason?: string): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    const removed = await transaction
      .deleteFrom('staff')
      .where(sql`lower(name)`, '=', sql`lower(${name})`)
      .where('demo', '=', false)
      .returning(['name', 'role', 'operator', 'wallets'])
      .executeTakeFirst();
    if (!removed) throw new NotFound(`No member of staff is named "${name}". "staff list" shows them.`);
    await recordAudit(transaction, actor, {
      action: 'remove-staff',
      reason,
      operator: storedScope(removed),
      details: { name: removed.name, role: removed.role },
    });
  });
}

export async function listStaff(database: Database): Promise<ListedMember[]> {
  const members = await database
    .selectFrom('staff')
    .select(['name', 'role', 'operator', 'wallets', 'createdAt as addedAt'])
    .where('demo', '=', false)
    .orderBy('name')
    .execute();
  return members.map((member) => ({
    ...member,
    wallets: member.wallets.map((wallet) => withShownWallet({ wallet }).wallet),
  }));
}

export async function memberWithKey(database: Database, key: string): Promise<Member | undefined> {
  const row = await database
    .selectFrom('staff')
    .select(['id', 'name', 'role', 'operator', 'wallets', 'demo'])
    .where('keyHash', '=', hashToken(key))
    .executeTakeFirst();
  return row && asMember(database, row);
}

export interface StaffSession {
  readonly token: string;
  readonly expiresAt: Date;
}

export async function startSession(
  database: Database,
  actor: Actor,
  member: Member,
  now: Date,
): Promise<StaffSession> {
  const token = randomBytes(32).toString('base64url');
  const expiresAt = new Date(now.getTime() + SESSION_MS);
  await database.deleteFrom('staffSessions').where('expiresAt', '<=', now).execute();
  await database.transaction().execute(async (transaction) => {
    await transaction
      .insertInto('staffSessions')
      .values({ tokenHash: hashToken(token), staffId: member.id, expiresAt })
      .execute();
    await recordAudit(transaction, actor, { action: 'sign-in', operator: member.scope });
  });
  return { token, expiresAt };
}

export async function memberWithSession(
  database: Database,
  token: string,
  now: Date,
): Promise<{ member: Member; session: StaffSession } | undefined> {
  const row = await database
    .selectFrom('staffSessions')
    .innerJoin('staff', 'staff.id', 'staffId')
    .select(['id', 'name', 'role', 'operator', 'wallets', 'demo', 'expiresAt'])
    .where('tokenHash', '=', hashToken(token))
    .where('expiresAt', '>', now)
    .executeTakeFirst();
  return row && { member: await asMember(database, row), session: { token, expiresAt: row.expiresAt } };
}

export function endSession(
  database: Database,
  actor: Actor,
  member: Member,
  { token }: StaffSession,
): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    await transaction.deleteFrom('staffSessions').where('tokenHash', '=', hashToken(token)).execute();
    await recordAudit(transaction, actor, { action: 'sign-out', operator: member.scope });
  });
}

/** A key's wallets are fixed when it is made, so a later operator with the same id does not come into its view. */
async function asMember(database: Database, row: Omit<StaffRow, 'keyHash' | 'createdAt'>): Promise<Member> {
  const { id, name, role, demo } = row;
  const scope = storedScope(row);
  const configured = scope?.wallets.includes(walletNameOf(scope.id))
    ? await database
        .selectFrom('operators')
        .select(['timeZone', 'tables'])
        .where('id', '=', scope.id)
        .executeTakeFirst()
    : undefined;
  return { id, name, role, demo, scope: scope && { ...scope, ...configured } };
}

function storedScope({
  operator,
  wallets,
}: Pick<StaffRow, 'operator' | 'wallets'>): OperatorScope | undefined {
  return operator === null ? undefined : { id: operator, wallets };
}
