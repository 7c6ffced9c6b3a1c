import { randomUUID } from 'node:crypto';
import { HUB88_WALLET, Hub88Wallet } from '../../../../src/server/wallets/hub88/wallet.ts';
import { startLedgerServer } from '../ledger-server.ts';
import { newKeys, pemFile, signature, signedBy } from './keys.ts';

/** In a cent. */
export const UNITS = 1000;

const ROUTE = /^\/supplier\/generic\/v2\/(?:user\/(balance)|transaction\/(bet|win|rollback))$/;

export const newKeyPairs = () => ({ game: newKeys(), hub: newKeys() });

/**
 * The aggregator, over HTTP on loopback: it checks signatures, keeps a ledger and launches players.
 * `faultFor(kind, call)` may give a fault to stand in for a call.
 */
export async function startTestWallet({ keys = newKeyPairs(), faultFor } = {}) {
  function read(request, bytes) {
    const kind = ROUTE.exec(request.url)?.slice(1).join('');
    if (!kind) return { rejection: ['Not found', 404] };
    if (!signedBy(keys.game.publicKey, bytes, request.headers['x-hub88-signature']))
      return { rejection: [{ status: 'RS_ERROR_INVALID_SIGNATURE' }] };
    return { kind, call: JSON.parse(bytes) };
  }
  const { url, ledger, close } = await startLedgerServer({ read, faultFor });

  /** A signed call to the game. */
  async function call(address, fields, sign = (body) => signature(body, keys.hub.privateKey)) {
    const body = typeof fields === 'string' ? fields : JSON.stringify(fields);
    const signed = sign(body);
    const headers = {
      connection: 'close',
      'content-type': 'application/json',
      ...(signed && { 'x-hub88-signature': signed }),
    };
    const response = await fetch(address, { method: 'POST', headers, body });
    return { status: response.status, body: await response.json() };
  }

  return {
    url,
    keys,
    ledger,
    call,
    /** The flags that join `serve` to this wallet. */
    flags: (folder) => [
      ...['--wallet-url', url],
      ...['--wallet-key', pemFile(folder, 'game.pem', keys.game.privateKey)],
      ...['--wallet-public-key', pemFile(folder, 'hub.pem', keys.hub.publicKey)],
    ],
    /** Launches a user, whose `balance` is in cents if they are new. The session is valid only after the answer. */
    async launch(game, { user = randomUUID(), balance = 10000, currency = 'EUR', ...fields } = {}) {
      const session = { user, currency, expired: false, gameCode: fields.game_code };
      const asked = { ...LAUNCH, user, token: randomUUID(), currency, ...fields };
      const { body } = await call(`${game}/game/url`, asked);
      if (!body.url) throw new Error(body.error);
      ledger.sessions.set(asked.token, session);
      if (!ledger.balances.has(user)) ledger.balances.set(user, balance * UNITS);
      return {
        user,
        session,
        walletToken: asked.token,
        url: body.url,
        token: new URL(body.url).searchParams.get('token'),
      };
    },
    close,
  };
}

export const LAUNCH = {
  operator_id: 1,
  platform: 'GPL_DESKTOP',
  game_code: 'blackjack',
  lang: 'en',
  country: 'RO',
};

/** What `startServer` needs to play on a test wallet. */
export function hub88Options(wallet, config = {}) {
  const limits = { walletTimeoutMs: 30_000, ...config.limits };
  return {
    config: { ...config, limits },
    demo: false,
    walletName: HUB88_WALLET,
    wallet: () => new Hub88Wallet(wallet.url, wallet.keys.game.privateKey, limits.walletTimeoutMs),
    hub88Keys: { ours: wallet.keys.game.privateKey, theirs: wallet.keys.hub.publicKey },
  };
}
