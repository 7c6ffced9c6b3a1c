// The calls that rounds have made to the wallet, as the wallet knows them.
import { sql, type RawBuilder } from 'kysely';
import type { BetState, WalletCall } from '../console/api.ts';
import type { Database, Debit } from '../store/schema.ts';
import { PAYMENT_STATUS } from './owed.ts';

export const BET_STATES = {
  intent: 'unanswered',
  applied: 'taken',
  refused: 'refused',
  'rolled-back': 'rolled-back',
} as const satisfies Record<Debit['state'], BetState>;

/** The round that has a bet, win or rollback with this id. Any other id is taken to be a round's own. */
export function roundIdOf(id: string): RawBuilder<string> {
  return sql`coalesce((select round_id from debits where id = ${id}), (select round_id from payments where id = ${id}), ${id})`;
}

/** Each round's, oldest first. None holds a token. */
export async function walletCallsOf(
  database: Database,
  roundIds: readonly string[],
): Promise<Map<string, WalletCall[]>> {
  const debits = database.selectFrom('debits').where('debits.roundId', '=', sql<string>`any(${roundIds})`);
  // The payments are read first, so that none is listed without its bet.
  const payments = await debits
    .innerJoin('payments', 'payments.debitId', 'debits.id')
    .select(['payments.id', 'payments.roundId', 'payments.amount', 'payments.createdAt', 'kind', 'debitId'])
    .select(['paidAt', 'attempts', 'lastError', 'settledReason', PAYMENT_STATUS.as('standing')])
    .orderBy('closesRound')
    .execute();
  const bets = await debits.select(['id', 'roundId', 'amount', 'state', 'createdAt']).execute();

  const calls = new Map(roundIds.map((id) => [id, [] as WalletCall[]]));
  for (const { id, roundId, amount, state, createdAt } of bets) {
    calls.get(roundId)?.push({
      id,
      kind: 'bet',
      amount,
      state: BET_STATES[state],
      at: createdAt.toISOString(),
      paidAt: null,
      bet: null,
      attempts: 1,
      lastError: null,
      settledReason: null,
    });
  }
  for (const { id, roundId, kind, amount, paidAt, attempts, lastError, settledReason, ...rest } of payments) {
    calls.get(roundId)?.push({
      id,
      kind: kind === 'credit' ? 'win' : 'rollback',
      amount,
      state: !paidAt ? rest.standing : settledReason === null ? 'paid' : 'settled',
      at: rest.createdAt.toISOString(),
      paidAt: paidAt?.toISOString() ?? null,
      bet: rest.debitId,
      attempts,
      lastError,
      settledReason,
    });
  }
  for (const ofRound of calls.values()) ofRound.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return calls;
}
