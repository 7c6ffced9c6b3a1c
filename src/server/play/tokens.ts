import { createHash, randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { refuse } from '../../engine/refusal.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Table } from '../../protocol/replies.ts';
import { tableIn } from '../../protocol/table.ts';
import { tableNamed } from '../config.ts';
import { fromNow, type House } from '../house.ts';
import { EVERY_TABLE } from './closures.ts';
import type { Owner } from '../wallet/wallet.ts';

/** Where a token sits. */
export interface Seat {
  readonly tokenHash: string;
  readonly rulesShown: string | null;
  readonly accountId: number;
  readonly tableName: string;
  readonly table: Table;
  readonly periods: NonNullable<Table['periods']>;
  readonly closed: boolean;
}

const MINUTE_MS = 60_000;

/** A token is 256 random bits, so a fast hash is enough. */
export function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export async function issueToken(
  house: House,
  { player, currency }: Owner,
  tableName: string,
): Promise<string> {
  const config = tableNamed(house.config, tableName);
  if (!config) throw new RangeError(`No table is named ${tableName}`);
  const { id: accountId } = await house.database
    .insertInto('accounts')
    .values({ player, currency, secret: house.newSecret() })
    // Unlike "do nothing", an update that changes nothing returns the row that was there.
    .onConflict((conflict) => conflict.columns(['player', 'currency']).doUpdateSet({ player }))
    .returning('id')
    .executeTakeFirstOrThrow();
  const token = randomBytes(32).toString('base64url');
  const expiresAt = fromNow(house, config.periods.idleMinutes * MINUTE_MS);
  await house.database
    .insertInto('sessions')
    .values({ tokenHash: hashOf(token), accountId, tableName, expiresAt })
    .execute();
  return token;
}

/** The token's seat. Asking starts its idle period again. */
export async function seatOf(house: House, token: string): Promise<Seat | ErrorReply> {
  const tokenHash = hashOf(token);
  const session = await house.database
    .selectFrom('sessions')
    .innerJoin('accounts', 'accounts.id', 'sessions.accountId')
    .select(['accountId', 'tableName', 'rulesShown', 'expiresAt', 'currency'])
    .select(
      sql<boolean>`exists (select from closures where table_name in (sessions.table_name, ${EVERY_TABLE}))`.as(
        'shut',
      ),
    )
    .where('tokenHash', '=', tokenHash)
    .executeTakeFirst();
  if (!session)
    return refuse('unauthorized', 'This token is not known. Open the game again from the casino.');

  const { accountId, tableName, rulesShown, expiresAt, currency } = session;
  const config = tableNamed(house.config, tableName);
  const seating = config && tableIn(config, 'real', currency);
  if (!config || !seating || 'faults' in seating) {
    await expireAt(house, tokenHash, null);
    return refuse('session-expired', 'This table has closed. Open the game again from the casino.');
  }
  const { periods } = config;
  const live = expiresAt !== null && expiresAt > house.now();
  const found = await expireAt(
    house,
    tokenHash,
    live ? fromNow(house, periods.idleMinutes * MINUTE_MS) : null,
  );
  return live && found
    ? {
        tokenHash,
        rulesShown,
        accountId,
        tableName,
        table: seating.table,
        periods,
        closed: config.closed || session.shut,
      }
    : refuse('session-expired', 'This session was idle for too long. Open the game again from the casino.');
}

/** False if the session had expired already. */
async function expireAt({ database }: House, tokenHash: string, expiresAt: Date | null): Promise<boolean> {
  const { numUpdatedRows } = await database
    .updateTable('sessions')
    .set({ expiresAt })
    .where('tokenHash', '=', tokenHash)
    .where('expiresAt', 'is not', null)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
