import { createHash, randomBytes } from 'node:crypto';
import { refuse } from '../../engine/errors.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { resolveTable, type Table } from '../../config/table.ts';
import { tableNamed } from '../config.ts';
import { fromNow, type ServerContext } from '../context.ts';
import type { StoredSession } from '../store/schema.ts';
import type { WalletAccount } from '../wallets/wallet.ts';
import { Desk } from './desk.ts';

/** Where a token sits, for the length of one request. */
export interface Seat extends StoredSession {
  readonly desk: Desk;
  readonly table: Table;
  readonly periods: NonNullable<Table['periods']>;
  readonly closed: boolean;
}

export interface Admission extends Pick<WalletAccount, 'player' | 'currency'> {
  readonly tableName: string;
  readonly operator?: string | undefined;
  readonly walletToken?: string | undefined;
  readonly lobbyUrl?: string | undefined;
  readonly depositUrl?: string | undefined;
}

const MINUTE_MS = 60_000;

/** A token is 256 random bits, so a fast hash is enough. */
export function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export async function issueToken(context: ServerContext, admission: Admission): Promise<string> {
  const { player, currency, tableName, operator = '', walletToken = '', lobbyUrl, depositUrl } = admission;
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
  const token = randomBytes(32).toString('base64url');
  await context.database
    .insertInto('sessions')
    .values({
      tokenHash: hashOf(token),
      accountId,
      tableName,
      walletToken,
      lobbyUrl,
      depositUrl,
      createdAt: context.now(),
      expiresAt: fromNow(context, config.periods.idleMinutes * MINUTE_MS),
    })
    .execute();
  return token;
}

/** The token's seat, with any earlier answer to `commandId`. Asking starts its idle period again. */
export async function seatOf(
  context: ServerContext,
  token: string,
  commandId: string | null,
): Promise<Seat | ErrorReply> {
  const tokenHash = hashOf(token);
  const found = await context.batches.visit({ tokenHash, commandId });
  if (found?.holdings.account.wallet !== context.walletName)
    return refuse('unauthorized', 'This token is not known. Open the game again from the casino.');

  const { session, holdings, shut } = found;
  const config = tableNamed(context.config, session.tableName);
  const seating = config && resolveTable(config, 'real', holdings.account.currency);
  if (!config || !seating || 'faults' in seating) {
    await expire(context, tokenHash);
    return refuse('session-expired', 'This table has closed. Open the game again from the casino.');
  }
  return session.expiresAt === null
    ? refuse('session-expired', 'This session has ended. Open the game again from the casino.')
    : {
        ...session,
        desk: new Desk(context, holdings, commandId),
        table: seating.table,
        periods: config.periods,
        closed: config.closed || shut,
      };
}

export function ownerAt({ desk, walletToken }: Seat): WalletAccount {
  const { player, currency, operator } = desk.account;
  return { player, currency, operator, walletToken };
}

export async function expire({ database }: ServerContext, tokenHash: string): Promise<void> {
  await database
    .updateTable('sessions')
    .set({ expiresAt: null })
    .where('tokenHash', '=', tokenHash)
    .execute();
}
