// A token stands for a player at a table: issuing one, and finding its session and account for a request.
import { createHash, randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { resolveTable, type Table } from '../../config/table.ts';
import { at, refuse } from '../../engine/errors.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { tableNamed } from '../config.ts';
import { fromNow, type ServerContext } from '../context.ts';
import type { Place } from '../money/place.ts';
import { loadAccount } from '../store/accounts.ts';
import type { AccountSnapshot } from '../store/snapshot.ts';
import { EVERY_TABLE, type Account, type Database, type StoredSession } from '../store/schema.ts';
import type { WalletAccount } from '../wallets/wallet.ts';

const MINUTE_MS = 60_000;

export const UNKNOWN_TOKEN = refuse(
  'unauthorized',
  'This token is not known. Open the game again from the casino.',
);

/** A token's session, with its table as it is configured now. */
export interface PlayerSession extends Omit<StoredSession, 'createdAt' | 'expiresAt'> {
  readonly table: Table;
  readonly periods: NonNullable<Table['periods']>;
  readonly tableClosed: boolean;
  /** By the operator's staff. */
  readonly blocked: boolean;
}

export interface Authenticated {
  readonly session: PlayerSession;
  readonly snapshot: AccountSnapshot;
}

export interface TokenRequest extends Pick<WalletAccount, 'player' | 'currency'> {
  readonly tableName: string;
  readonly operator?: string | undefined;
  readonly subPartner?: string | undefined;
  readonly walletToken?: string | undefined;
  readonly lobbyUrl?: string | undefined;
  readonly depositUrl?: string | undefined;
}

/** A token is 256 random bits, so a fast hash is enough. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

/** An operator's token starts with its id and a dot, so that a request is told from another operator's at no cost. */
export function operatorOfToken(token: string): string | undefined {
  return /^([^.]*)\./.exec(token)?.[1];
}

export async function issueToken(context: ServerContext, request: TokenRequest): Promise<string> {
  const { player, currency, tableName, operator = '', walletToken = '', lobbyUrl, depositUrl } = request;
  const config = tableNamed(context.config, tableName);
  if (!config) throw new RangeError(`No table is named ${tableName}`);
  const { id: accountId } = await context.database
    .insertInto('accounts')
    .values({ wallet: context.walletName, operator, player, currency, secret: context.newSecret() })
    // Unlike "do nothing", an update that changes nothing returns the row that was there.
    .onConflict((conflict) =>
      conflict.columns(['player', 'currency', 'operator', 'wallet']).doUpdateSet({ player }),
    )
    .returning('id')
    .executeTakeFirstOrThrow();
  const prefix = context.operator === undefined ? '' : `${context.operator}.`;
  const token = prefix + randomBytes(32).toString('base64url');
  await context.database
    .insertInto('sessions')
    .values({
      tokenHash: hashToken(token),
      accountId,
      tableName,
      walletToken,
      lobbyUrl,
      depositUrl,
      subPartner: request.subPartner,
      createdAt: context.now(),
      expiresAt: fromNow(context, config.periods.idleMinutes * MINUTE_MS),
    })
    .execute();
  return token;
}

/** The token's session and account, with any stored answer to `commandId`. It starts the idle period again. */
export async function authenticate(
  context: ServerContext,
  token: string,
  commandId: string | null,
): Promise<Authenticated | ErrorReply> {
  const stored = await context.batch(renewSessions, { context, tokenHash: hashToken(token) });
  const snapshot = stored && (await loadAccount(context, stored.accountId, { commandId, readsLimits: true }));
  if (!stored || snapshot?.account.wallet !== context.walletName) {
    return UNKNOWN_TOKEN;
  }
  const config = tableNamed(context.config, stored.tableName);
  const resolved = config && resolveTable(config, 'real', snapshot.account.currency);
  if (!config || !resolved || 'faults' in resolved) {
    await expireSession(context, stored);
    return refuse('session-expired', 'This table has closed. Open the game again from the casino.');
  }
  if (stored.expiresAt === null) {
    return refuse('session-expired', 'This session has ended. Open the game again from the casino.');
  }
  const tableClosed = config.closed || stored.tableClosed || !context.integrity.intact;
  return { session: { ...stored, table: resolved.table, periods: config.periods, tableClosed }, snapshot };
}

/** Moves a live session's expiry on by its table's idle period, and marks any other as expired. */
async function renewSessions(
  database: Database,
  requests: { context: ServerContext; tokenHash: string }[],
): Promise<
  ((Omit<StoredSession, 'createdAt'> & Pick<PlayerSession, 'tableClosed' | 'blocked'>) | undefined)[]
> {
  const { config, now } = at(requests, 0).context;
  const hashes = requests.map(({ tokenHash }) => tokenHash);
  const idleMinutes = Object.entries(config.tables).map(([name, { periods }]) => [name, periods.idleMinutes]);
  const idlePeriod = sql`(${JSON.stringify(Object.fromEntries(idleMinutes))}::json ->> table_name)::float8 * interval '1 minute'`;
  // Locked in order, so that two batches cannot wait for each other.
  const locked = sql`select token_hash from sessions where token_hash = any(${hashes}::text[]) order by token_hash for no key update`;
  const closesIt = sql`table_name in (sessions.table_name, ${EVERY_TABLE})`;
  const isClosed = sql<boolean>`exists (select from closures where ${closesIt}) or exists (
    select from operator_closures
    where ${closesIt} and (wallet, operator) = (select wallet, operator from accounts where id = sessions.account_id)
  )`;
  const isBlocked = sql<boolean>`exists (
    select from blocks
    where (player, operator, wallet) = (select player, operator, wallet from accounts where id = sessions.account_id)
  )`;
  const sessions = await database
    .updateTable('sessions')
    .set({ expiresAt: sql`case when expires_at > ${now()} then ${now()}::timestamptz + ${idlePeriod} end` })
    .where('tokenHash', '=', sql<string>`any(array(${locked}))`)
    .returning([
      'tokenHash',
      'accountId',
      'tableName',
      'rulesShown',
      'expiresAt',
      'walletToken',
      'lobbyUrl',
      'depositUrl',
      'subPartner',
    ])
    .returning([
      isClosed.as('tableClosed'),
      isBlocked.as('blocked'),
      // Losing a renewal in a crash only shortens one idle period, so this commit does not wait for the disk.
      sql`set_config('synchronous_commit', 'off', true)`.as('synchronousCommit'),
    ])
    .execute();
  return hashes.map((hash) => sessions.find(({ tokenHash }) => tokenHash === hash));
}

/** Whether it was issued and has not been deleted. It may have expired. */
export function isKnownToken({ batch }: ServerContext, token: string): Promise<boolean> {
  return batch(findTokens, hashToken(token));
}

async function findTokens(database: Database, hashes: string[]): Promise<boolean[]> {
  const found = await database
    .selectFrom('sessions')
    .select('tokenHash')
    .where('tokenHash', 'in', hashes)
    .execute();
  return hashes.map((hash) => found.some(({ tokenHash }) => tokenHash === hash));
}

export async function expireSession(
  { database }: ServerContext,
  { tokenHash }: Pick<StoredSession, 'tokenHash'>,
): Promise<void> {
  await database
    .updateTable('sessions')
    .set({ expiresAt: null })
    .where('tokenHash', '=', tokenHash)
    .execute();
}

export function ownerOf({ player, currency, operator }: Account, session: PlayerSession): WalletAccount {
  return { player, currency, operator, walletToken: session.walletToken, ...placeOfSession(session) };
}

export function placeOfSession({ tableName, table }: PlayerSession): Place {
  return { table: tableName, game: table.game ?? 'classic' };
}
