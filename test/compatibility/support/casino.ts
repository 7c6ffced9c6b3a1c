import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';

/** In the units of whichever wallet asks: Hub88 counts hundred-thousandths. */
const OPENING_BALANCE = 500_000_000;

/**
 * The operator's side: a mock wallet that answers both Hub88's calls and those of `own-wallet-server.js`,
 * and a way to start a server on each wallet. The mock applies a repeated id again, so a repeat shows.
 */
export async function openCasino({ build, place, configFile, folder }) {
  const balances = new Map();
  const { privateKey, keyFlags } = writeKeys(folder);
  const casino = {
    calls: [],
    /** Replace it to refuse a call with another status, or to leave it unanswered. */
    statusFor: () => 'RS_OK',
    serve,
    send,
    close: () => wallet.close().closeAllConnections(),
  };

  const wallet = createServer(async (request, response) => {
    const { request_uuid, ...body } = await json(request);
    const call = { method: basename(request.url), player: body.supplier_user ?? body.player, body };
    casino.calls.push(call);
    const status = await casino.statusFor(call);
    const change = { bet: -body.amount, debit: -body.amount, win: body.amount, credit: body.amount };
    const balance = (balances.get(call.player) ?? OPENING_BALANCE) + (change[call.method] ?? 0);
    if (status === 'RS_OK') balances.set(call.player, balance);
    response.end(JSON.stringify({ status, request_uuid, balance }));
  });
  await once(wallet.listen(0, '127.0.0.1'), 'listening');
  const walletUrl = `http://127.0.0.1:${wallet.address().port}`;

  function serve(walletName, launches) {
    if (walletName === 'own') {
      const config = JSON.parse(readFileSync(configFile, 'utf8'));
      return build.serveOwnWallet({ ...place, config, walletUrl, launches });
    }
    const flags = { none: [], demo: ['--demo'], hub88: ['--wallet-url', walletUrl, ...keyFlags] };
    return build.serve([...flagsFor(place), '--config', configFile, ...flags[walletName]]);
  }

  /** A request with no body is a GET, and one to `/game/` is signed as Hub88 would sign it. */
  async function send(server, { path, token, body }) {
    const content = body && JSON.stringify(body);
    const headers = {
      ...(body && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...(path.startsWith('/game/') && {
        'x-hub88-signature': sign('sha256', Buffer.from(content), privateKey).toString('base64'),
      }),
    };
    const response = await fetch(server.url + path, {
      method: body ? 'POST' : 'GET',
      headers,
      body: content,
    });
    return {
      status: response.status,
      pendingReturn: response.headers.get('pending-return'),
      body: await response.json(),
    };
  }

  return casino;
}

/** A place is `{ databaseUrl }` or `{ data }`, as the package's `serve` takes it. */
export function flagsFor({ databaseUrl, data }) {
  return databaseUrl ? ['--database-url', databaseUrl] : ['--data', data];
}

/** One pair serves both directions, since making one is slow. */
function writeKeys(folder) {
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const [ours, theirs] = [join(folder, 'ours.pem'), join(folder, 'theirs.pem')];
  writeFileSync(ours, privateKey.export({ type: 'pkcs8', format: 'pem' }));
  writeFileSync(theirs, publicKey.export({ type: 'spki', format: 'pem' }));
  return { privateKey, keyFlags: ['--wallet-key', ours, '--wallet-public-key', theirs] };
}
