// The table and game that a transaction is for. They are stored with each debit, so no retry can change them.
import { sql, type RawBuilder } from 'kysely';
import * as v from 'valibot';
import { RulesSchema } from '../../config/rules.ts';
import { titleWith } from '../../config/titles.ts';
import { tableNamed, type ServerConfig } from '../config.ts';
import type { AccountSnapshot } from '../store/snapshot.ts';
import type { WalletAccount } from '../wallets/wallet.ts';

export type Place = Pick<WalletAccount, 'table' | 'game'>;

const RecordRulesSchema = v.object({ rules: RulesSchema });

/** An earlier release stored no game, so the round's is the title that has its rules. */
export function gameOfRecord(record: unknown): string {
  const parsed = v.safeParse(RecordRulesSchema, record);
  return (parsed.success ? titleWith(parsed.output.rules) : undefined) ?? 'classic';
}

/** Where the open round was dealt, whichever table its player has come back at. */
export function placeOfRound({ round, debits }: AccountSnapshot): Place | undefined {
  return round && { table: round.tableName, game: debits[0]?.game ?? gameOfRecord(round.record) };
}

/**
 * For a statement that joins `debits`. A bet of an earlier release that was never dealt has only its session to go by,
 * and null once that has been deleted.
 */
export const TABLE_OF_DEBIT: RawBuilder<string | null> = sql`coalesce(
  debits.table_name,
  (select table_name from rounds where rounds.id = debits.round_id),
  (select table_name from sessions
    where sessions.account_id = debits.account_id and sessions.wallet_token = debits.wallet_token
      and sessions.created_at <= debits.created_at
    order by sessions.created_at desc limit 1)
)`;

/** Its round's record, where the debit has no game. */
export const RECORD_OF_DEBIT: RawBuilder<unknown> = sql`
  case when debits.game is null then (select record from rounds where rounds.id = debits.round_id) end`;

/** From those two and the debit's own game. Where they say nothing, today's configuration is the best guess. */
export function placeOfDebit(
  config: ServerConfig,
  stored: { table: string | null; game: string | null; record: unknown },
): Place {
  const table = stored.table ?? config.defaultTable;
  if (stored.game !== null) return { table, game: stored.game };
  return {
    table,
    game: stored.record ? gameOfRecord(stored.record) : (tableNamed(config, table)?.game ?? 'classic'),
  };
}
