import { sql } from 'kysely';
import type { FinishedRound } from '../../protocol/history.ts';
import { finished } from '../play/history.ts';
import type { Database } from '../store/schema.ts';
import { finishedRounds, type Selection } from './period.ts';

const PAGE = 500;

export interface ExportedRound extends Omit<FinishedRound, 'view'> {
  readonly wallet: string;
  readonly operator: string;
  readonly player: string;
  readonly currency: string;
  readonly table: string;
  readonly voidReason: string | undefined;
}

/** In the order in which they finished, a page at a time: no transaction stays open while a slow reader reads. */
export async function* exportedRounds(
  database: Database,
  selection: Selection,
): AsyncGenerator<ExportedRound> {
  const first = finishedRounds(database, selection)
    .selectAll('rounds')
    // As text, since a Date would drop any microseconds and the next page would begin too early.
    .select(['wallet', 'operator', 'player', 'currency', sql<string>`finished_at::text`.as('mark')])
    .orderBy('finishedAt')
    .orderBy('rounds.id')
    .limit(sql.lit(PAGE));
  for (let page = first; ;) {
    const rows = await page.execute();
    for (const row of rows) {
      const { wallet, operator, player, currency, tableName: table, voidReason } = row;
      const { id, ...round } = finished({ ...row, finalView: null });
      yield { id, wallet, operator, player, currency, table, ...round, voidReason: voidReason ?? undefined };
    }
    const last = rows[PAGE - 1];
    if (!last) return;
    page = first.where(
      sql<boolean>`(finished_at, rounds.id) > (${last.mark}::text::timestamptz, ${last.id}::uuid)`,
    );
  }
}
