import { sql } from 'kysely';
import { endOfHold, fromNow, type ServerContext } from '../context.ts';
import type { Payment } from '../store/schema.ts';
import { WalletRefusal } from '../wallets/wallet.ts';
import type { Claim, Desk } from './desk.ts';
import { isMoving } from './owed.ts';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 300_000;
/** A debit that the wallet has still not heard of after this long is not on its way. */
const LONGEST_JOURNEY_MS = 3_600_000;
const NEVER_TAKEN = 'The wallet never confirmed the bet, and for an hour said that it had no such bet.';
const ERROR_KEPT = 200;

export type Sent = 'paid' | 'refused' | 'failed';

/** Sends what is on its way to an account, without waiting for its next retry. False if the wallet failed. */
export async function payAccount(context: ServerContext, desk: Desk): Promise<boolean> {
  const { holdings } = desk;
  const moving = holdings.owed.filter(isMoving).sort((a, b) => Number(a.closesRound) - Number(b.closesRound));
  for (const { id, accountId } of moving) {
    const [claim] = desk.claim?.id === id ? [desk.claim] : await claimPayments(context, { id, accountId });
    desk.claim = undefined;
    const sent = claim && (await send(context, claim));
    if (sent === 'failed') return false;
    if (sent === 'paid') holdings.owed = holdings.owed.filter((payment) => payment.id !== id);
  }
  return true;
}

/**
 * Takes one payment, or some that are due, from those that no other caller is sending. The one that closes a
 * round waits for the round's others, which a wallet might turn away once the round is closed.
 */
export async function claimPayments(
  context: ServerContext,
  which: Pick<Payment, 'id' | 'accountId'> | { most: number },
): Promise<Claim[]> {
  const now = context.now();
  const [wanted, order] =
    'id' in which
      ? [sql`account_id = ${which.accountId} and id = ${which.id} and refusal is null`, sql``]
      : [
          sql`retry_at <= ${now} and refusal is distinct from 'conflict'`,
          sql`order by retry_at limit ${sql.lit(which.most)}`,
        ];
  const { rows } = await sql<Claim>`
    update payments set held_until = ${endOfHold(context)}, attempts = attempts + 1
    from accounts, debits
    where accounts.id = payments.account_id and debits.id = debit_id and payments.id = any(array(
      select id from payments p
      where ${wanted} and paid_at is null
        and (held_until is null or held_until <= ${now})
        and (select wallet from accounts where id = p.account_id) = ${context.walletName}
        and not (closes_round and exists (
          select from payments other
          where account_id = p.account_id and paid_at is null
            and round_id = p.round_id and not closes_round and refusal is null
          offset 0 -- keeps it a look-up by account, which the planner would turn into a read of all that is owed
        ))
      ${order} for update skip locked
    ))
    returning payments.*, player, currency, operator, wallet_token`.execute(context.database);
  return rows;
}

/** A payment's id and content never change, so a repeat is harmless. */
export async function send(context: ServerContext, claim: Claim): Promise<Sent> {
  const { id, kind, player, currency, operator, walletToken, roundId, debitId, amount, closesRound } = claim;
  try {
    await context.wallet[kind]({
      id,
      player,
      currency,
      operator,
      walletToken,
      roundId,
      debitId,
      amount,
      closesRound,
    });
  } catch (error) {
    if (!hasNothingToUndo(context, claim, error)) return putBack(context, claim, error);
    context.log.warn({ payment: id }, 'closing the rollback of a debit that the wallet never had');
    await context.database
      .updateTable('payments')
      .set({ settledReason: NEVER_TAKEN })
      .where('id', '=', id)
      .execute();
  }
  await context.batches.markPaid(id);
  return 'paid';
}

/** Never for a debit that the wallet confirmed, and never on a single answer. */
function hasNothingToUndo(
  { now }: ServerContext,
  { promised, refusal, createdAt }: Claim,
  error: unknown,
): boolean {
  const unheardOf = error instanceof WalletRefusal && error.reason === 'no-such-debit';
  return (
    !promised &&
    unheardOf &&
    refusal === 'no-such-debit' &&
    now().getTime() - createdAt.getTime() >= LONGEST_JOURNEY_MS
  );
}

async function putBack(context: ServerContext, { id, kind, attempts }: Claim, error: unknown): Promise<Sent> {
  const refusal = error instanceof WalletRefusal ? error.reason : undefined;
  const about = { err: error, payment: id, kind, attempts, refusal };
  if (refusal) context.log.error(about, 'the wallet refused a payment');
  else context.log.warn(about, 'a payment failed, and will be sent again');
  const wait = Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), LONGEST_RETRY_MS);
  const message = error instanceof Error ? error.message : String(error);
  await context.database
    .updateTable('payments')
    .set({
      heldUntil: null,
      retryAt: fromNow(context, wait),
      refusal,
      lastError: message.slice(0, ERROR_KEPT).replace(/\p{Cc}/gu, ' '),
    })
    .where('id', '=', id)
    // Otherwise this attempt outlasted its hold, and the payment is another server's now.
    .where('attempts', '=', attempts)
    .execute();
  return refusal ? 'refused' : 'failed';
}
