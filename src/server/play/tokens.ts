import { createHash, randomBytes } from 'node:crypto';
import { refuse } from '../../engine/errors.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Table } from '../../protocol/replies.ts';
import { tableIn } from '../../protocol/table.ts';
import { tableNamed } from '../config.ts';
import { fromNow, type House } from '../house.ts';
import type { StoredSession } from '../store/schema.ts';
import type { Owner } from '../wallet/wallet.ts';
import { Desk } from './desk.ts';

/** Where a token sits, for the length of one request. */
export interface Seat extends StoredSession {
  readonly desk: Desk;
  readonly table: Table;
  readonly periods: NonNullable<Table['periods']>;
  readonly closed: boolean;
}

export interface Admission extends Pick<Owner, 'player' | 'currency'> {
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

export async function issueToken(house: House, admission: Admission): Promise<string> {
  const { player, currency, tableName, operator = '', walletToken = '', lobbyUrl, depositUrl } = admission;
  const config = tableNamed(house.config, tableName);
  if (!config) throw new RangeError(`No table is named ${tableName}`);
  const { id: accountId } = await house.database
    .insertInto('accounts')
    .values({ wallet: house.walletName, operator, player, currency, secret: house.newSecret() })
    // Unlike "do nothing", an update that changes nothing returns the row that was there.
    .onConflict((conflict) =>
      conflict.columns(['player', 'currency', 'operator', 'wallet']).doUpdateSet({ player }),
    )
    .returning('id')
    .executeTakeFirstOrThrow();
  const token = randomBytes(32).toString('base64url');
  await house.database
    .insertInto('sessions')
    .values({
      tokenHash: hashOf(token),
      accountId,
      tableName,
      walletToken,
      lobbyUrl,
      depositUrl,
      createdAt: house.now(),
      expiresAt: fromNow(house, config.periods.idleMinutes * MINUTE_MS),
    })
    .execute();
  return token;
}

/** The token's seat, with any earlier answer to `commandId`. Asking starts its idle period again. */
export async function seatOf(
  house: House,
  token: string,
  commandId: string | null,
): Promise<Seat | ErrorReply> {
  const tokenHash = hashOf(token);
  const found = await house.batches.visit({ tokenHash, commandId });
  if (found?.holdings.account.wallet !== house.walletName)
    return refuse('unauthorized', 'This token is not known. Open the game again from the casino.');

  const { session, holdings, shut } = found;
  const config = tableNamed(house.config, session.tableName);
  const seating = config && tableIn(config, 'real', holdings.account.currency);
  if (!config || !seating || 'faults' in seating) {
    await expire(house, tokenHash);
    return refuse('session-expired', 'This table has closed. Open the game again from the casino.');
  }
  return session.expiresAt === null
    ? refuse('session-expired', 'This session has ended. Open the game again from the casino.')
    : {
        ...session,
        desk: new Desk(house, holdings, commandId),
        table: seating.table,
        periods: config.periods,
        closed: config.closed || shut,
      };
}

export function ownerAt({ desk, walletToken }: Seat): Owner {
  const { player, currency, operator } = desk.account;
  return { player, currency, operator, walletToken };
}

export async function expire({ database }: House, tokenHash: string): Promise<void> {
  await database
    .updateTable('sessions')
    .set({ expiresAt: null })
    .where('tokenHash', '=', tokenHash)
    .execute();
}
