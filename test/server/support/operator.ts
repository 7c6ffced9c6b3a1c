import { randomBytes, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { UNITS } from './hub88/test-wallet.ts';
import { startLedgerServer } from './ledger-server.ts';

export const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;

const KINDS = { balance: 'balance', debit: 'bet', credit: 'win', rollback: 'rollback' };
const CODES = {
  RS_ERROR_NOT_ENOUGH_MONEY: 'insufficient-funds',
  RS_ERROR_INVALID_TOKEN: 'session-ended',
  RS_ERROR_TOKEN_EXPIRED: 'session-ended',
  RS_ERROR_TRANSACTION_DOES_NOT_EXIST: 'no-such-debit',
  RS_ERROR_DUPLICATE_TRANSACTION: 'conflict',
  RS_ERROR_TRANSACTION_ROLLED_BACK: 'refused',
};

/**
 * An operator with an HTTP wallet, which keeps the same books and takes the same faults as the Hub88 test wallet.
 * It knows one `secret` at a time. The server's copy is a file in `folder`. `calls` holds each body that it was sent.
 */
export async function startOperator(id, folder, { faultFor } = {}) {
  const secretFile = join(folder, `${id}.secret`);
  const bodies = new Map();
  const violation = (what, call) => void server.ledger.violations.push({ what, call });

  function read({ headers }, bytes) {
    let body;
    try {
      body = new Webhook(operator.secret).verify(bytes, headers);
    } catch {
      violation('a wrong signature', String(bytes));
      return { rejection: ['Unauthorized', 401] };
    }
    operator.calls.push(body);
    if (body.operator !== id) violation("another operator's call", body);
    if (body.id && (bodies.get(body.id) ?? String(bytes)) !== String(bytes)) violation('other content', body);
    bodies.set(body.id, String(bytes));
    return { kind: KINDS[body.type], call: asLedgerCall(body) };
  }

  const server = await startLedgerServer({ read, write: asAnswer, faultFor });
  const operator = {
    ...server,
    id,
    secret: newSecret(),
    calls: [],
    /** Its entry under `operators`. */
    config: (tables, more) => ({ tables, secretFile, walletUrl: server.url, ...more }),
    giveSecrets: (...secrets) => writeFileSync(secretFile, `${secrets.join(' ')}\n`),

    async askToLaunch(game, fields) {
      const [body, messageId, now] = [
        JSON.stringify({ type: 'launch', ...fields }),
        randomUUID(),
        new Date(),
      ];
      const headers = {
        connection: 'close',
        'webhook-id': messageId,
        'webhook-timestamp': String(Math.floor(now / 1000)),
        'webhook-signature': new Webhook(operator.secret).sign(messageId, now, body),
      };
      return (await fetch(`${game}/v1/operators/${id}/launch`, { method: 'POST', headers, body })).json();
    },

    /** Launches a user, whose `balance` is in cents if they are new. */
    async launch(game, { user = randomUUID(), balance = 10000, currency = 'EUR', table } = {}) {
      const [session, walletToken] = [{ user, currency, expired: false }, randomUUID()];
      const { url, token, error } = await operator.askToLaunch(game, {
        player: user,
        currency,
        table,
        walletToken,
      });
      if (error) throw new Error(error.message);
      server.ledger.sessions.set(walletToken, session);
      if (!server.ledger.balances.has(user)) server.ledger.balances.set(user, balance * UNITS);
      return { user, session, url, token, money: () => server.ledger.balances.get(user) / UNITS };
    },
  };
  operator.giveSecrets(operator.secret);
  return operator;
}

function asLedgerCall({
  type,
  player,
  currency,
  walletToken,
  id,
  roundId,
  amount,
  debitId,
  closesRound = false,
}) {
  return {
    request_uuid: randomUUID(),
    token: walletToken,
    game_code: 'blackjack',
    supplier_user: player,
    ...(id && { transaction_uuid: id, round: roundId, round_closed: closesRound }),
    ...(debitId && { reference_transaction_uuid: debitId }),
    ...((type === 'debit' || type === 'credit') && { amount: amount * UNITS, currency, is_free: false }),
  };
}

/** What is no clear answer in one protocol stays none in the other. */
function asAnswer(body, status, call) {
  if (status >= 400 && status < 500) return [{ error: { code: 'refused' } }, 422];
  if (typeof body === 'string') return [body, status];
  if (body.status !== 'RS_OK') return [{ error: { code: CODES[body.status] ?? 'unheard-of' } }, 422];
  return [{ balance: body.balance / UNITS }, body.request_uuid === call.request_uuid ? status : 202];
}
