import { startNorthAndSouth } from '../backoffice/casino.ts';
import { startWithHub88 } from '../support/hub88/servers.ts';
import { CLIENT_SEED, playerWith } from '../support/player.ts';
import { secretFor } from '../support/secrets.ts';

/** Truly shuffled, since staff's functions take stacked cards for a damaged round. */
export const UNFINISHED = { secret: secretFor('T 9 8', CLIENT_SEED) };
export const BLACKJACK = { cards: 'AS 9H KD 9C' };

export const withKey = (key) => ({ authorization: `Bearer ${key}` });

/** Gives `call('POST /api/…', headers, body)`, and `signIn(key)`, which gives the headers of a browser's session. */
export function clientOf(url) {
  async function call(route, headers = {}, body = undefined) {
    const [method, path] = route.split(' ');
    const response = await fetch(url + path, {
      method,
      headers: { connection: 'close', 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, text, body: isJson && JSON.parse(text) };
  }
  async function signIn(key) {
    const { headers, body } = await call('POST /api/session', {}, { key });
    return { cookie: headers.get('set-cookie').split(';')[0], 'x-csrf-token': body.csrfToken };
  }
  return { call, signIn };
}

/** A server on Hub88's wallet with the operators `north` and `south`, whose `fault(kind)` a test may replace. */
export async function startCasinos(start) {
  const [north, south] = await startNorthAndSouth();
  const config = {
    limits: { walletTimeoutMs: 30_000 },
    tables: { main: {}, fjord: {}, beach: {} },
    operators: {
      north: north.config(['fjord'], { timeZone: 'Europe/Bucharest' }),
      south: south.config(['beach']),
    },
  };
  const { server } = await startWithHub88(start, config);
  /** Launches a player and deals them what `arrange` is asked for. */
  async function deal(operator, user, arranged) {
    const launched = await operator.launch(server.url, { user });
    const player = await playerWith(server, launched.token);
    await server.arrange(user, arranged);
    return { ...launched, ...player, round: (await player.deal()).round };
  }
  return { server, config, north, south, deal };
}
