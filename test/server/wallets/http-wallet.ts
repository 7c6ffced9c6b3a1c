// An operator's side of the HTTP wallet. It signs with node:crypto, so that it shares no code with the server's side.
import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { text } from 'node:stream/consumers';

export const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;

function signature(secret, id, timestamp, body) {
  const key = Buffer.from(secret.slice('whsec_'.length), 'base64');
  return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
}

export function sign(secret, body, ageSeconds = 0) {
  const [id, timestamp] = [randomUUID(), String(Math.floor(Date.now() / 1000) - ageSeconds)];
  const signed = signature(secret, id, timestamp, body);
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signed };
}

/** `secret` may be a function that gives the headers for a body. */
export async function launch(server, operator, secret, fields, headers = {}) {
  const body = JSON.stringify({ type: 'launch', player: 'ana', currency: 'EUR', ...fields });
  const response = await fetch(`${server}/v1/operators/${operator}/launch`, {
    method: 'POST',
    headers: { ...headers, ...(typeof secret === 'function' ? secret(body) : sign(secret, body)) },
    body,
  });
  return { status: response.status, body: await response.json() };
}

/** Long enough for the other calls of a burst to arrive, however busy the machine is. */
async function dawdle() {
  for (let turn = 0; turn < 50; turn++) await setImmediate();
}

/**
 * A wallet in memory, on loopback, which keeps every promise but for the `flaw` that it is given.
 * `intercept(call)` may give a status to answer with instead.
 */
export async function startHttpWallet({ secret, opening = 10_000, flaw, intercept }) {
  const balances = new Map();
  const applied = new Map();
  const rolledBack = new Set();
  const closedRounds = new Set();
  const balanceOf = (player) => balances.get(player) ?? opening;

  function isSigned({ 'webhook-id': id, 'webhook-timestamp': at, 'webhook-signature': given = '' }, body) {
    if (flaw === 'checks no signature' || (flaw === 'checks a signature only if there is one' && !given))
      return true;
    if (flaw !== "checks no signature's age" && !(Math.abs(Date.now() / 1000 - at) <= 300)) return false;
    const signatures = flaw === 'knows only one signature' ? [given] : given.split(' ');
    return signatures.includes(signature(secret, id, at, body));
  }

  /** The change of balance, or a refusal's code. */
  function changeBy({ type, id, player, amount, debitId, roundId }) {
    if (type === 'credit') return amount === 0 && flaw === 'refuses a credit of 0' ? 'refused' : amount;
    if (type === 'debit') {
      if (rolledBack.has(id) && flaw !== 'takes a debit after its rollback') return 'refused';
      return amount > balanceOf(player) && flaw !== 'allows an overdraft' ? 'insufficient-funds' : -amount;
    }
    if (flaw === 'refuses every rollback') return 'refused';
    if (flaw === 'refuses a rollback in a closed round' && closedRounds.has(roundId)) return 'refused';
    const wasUndone = rolledBack.has(debitId);
    rolledBack.add(debitId);
    if (!applied.has(debitId) && flaw === 'knows no early rollback') return 'no-such-debit';
    if (flaw === 'refunds what it never took') return amount;
    return wasUndone ? 0 : (applied.get(debitId)?.amount ?? 0);
  }

  /** A refusal's code, or nothing. */
  async function apply(call) {
    const { type, id, player, amount, walletToken } = call;
    const needsSession = type === 'balance' || type === 'debit' || flaw === 'refuses payments after logout';
    if (needsSession && walletToken?.startsWith('ended')) return 'session-ended';
    if (type === 'balance') return undefined;
    if (flaw === 'tests the funds before the id' && type === 'debit' && amount > balanceOf(player))
      return 'insufficient-funds';

    const earlier = applied.get(id);
    const isRepeat = earlier?.type === type && earlier.amount === amount;
    if (isRepeat && flaw === 'refuses a repeat') return 'conflict';
    if (isRepeat && !(flaw === 'pays a repeat twice' && type === 'credit')) return undefined;
    if (earlier && !isRepeat && flaw !== 'applies an id again with other content')
      return flaw === 'takes other content for a repeat' ? undefined : 'conflict';
    if (flaw === 'stores an id too late') await dawdle();

    const change = changeBy(call);
    if (typeof change === 'string') return change;
    applied.set(id, { type, amount });
    if (type === 'credit') closedRounds.add(call.roundId);
    const before = balanceOf(player);
    if (flaw === 'has no lock on the balance') await dawdle();
    balances.set(player, before + change);
    return undefined;
  }

  async function answer(request) {
    const body = await text(request);
    if (!isSigned(request.headers, body)) return [401];
    const call = JSON.parse(body);
    const status = intercept?.(call);
    if (status) return [status];
    const before = balanceOf(call.player);
    const code = await apply(call);
    if (code) return [422, { error: { code } }];
    return [200, { balance: flaw === 'answers with the old balance' ? before : balanceOf(call.player) }];
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
    const [status, body] = await answer(request).catch(() => [400]);
    response.statusCode = status;
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    balances,
    balanceOf,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
