import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import * as v from 'valibot';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isSigned, parseSecrets } from '../../../src/protocol/signature.ts';
import { WalletCallSchema } from '../../../src/protocol/wallet.ts';
import { httpWallet } from '../../../src/server/wallets/http/wallet.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { httpAdapter, playerWith } from '../support/player.ts';
import { launch, newSecret, sign, startHttpWallet } from './http-wallet.ts';

const start = serversOnAnyDatabase();
const [north, south, next] = [newSecret(), newSecret(), newSecret()];
const secretsOf = (...secrets) => parseSecrets(secrets.join(' ')).value;

test.each([undefined, ' ', 'hunter2', north.slice(6), 'whsec_c2hvcnQ=', `${north},${south}`, `${north} x`])(
  'a bad secret is refused, and is not quoted (%#)',
  (secret) => {
    const [fault] = parseSecrets(secret).faults;
    expect(fault).toContain('openssl rand');
    expect(fault).not.toContain(north.slice(6));
  },
);

describe('a call to the wallet', () => {
  const ACCOUNT = {
    operator: 'north',
    player: 'ană',
    currency: 'EUR',
    walletToken: '',
    table: 'a',
    game: 'classic',
  };

  async function walletThat(respond, endpoint = {}) {
    const requests = [];
    const server = createServer(async (request, response) => {
      requests.push({ headers: request.headers, body: await text(request) });
      respond(response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const url = `http://127.0.0.1:${server.address().port}/`;
    const wallet = httpWallet(() => ({ url, secrets: secretsOf(north), timeoutMs: 60_000, ...endpoint }));
    const outcome = (call) =>
      wallet[call](ACCOUNT).catch(({ reason, message }) => reason ?? `unknown: ${message}`);
    return { url, requests, outcome };
  }
  const answering = (status, body) => (response) => response.writeHead(status).end(JSON.stringify(body));

  test.each([
    ['insufficient-funds', { taken: false }, 'refused'],
    ['player-limit', { taken: false, limitReached: true }, 'refused'],
    ...['session-ended', 'no-such-debit', 'conflict', 'refused'].map((code) => [code, code, code]),
  ])('that is refused with %s is %j for a debit, and %s otherwise', async (code, debit, other) => {
    const { outcome } = await walletThat(answering(422, { error: { code } }));
    expect(await outcome('debit')).toEqual(debit);
    for (const call of ['balance', 'credit', 'rollback']) expect(await outcome(call)).toBe(other);
  });

  const refusal = { error: { code: 'insufficient-funds' } };
  test.each([
    ['HTTP 200 without', answering(200, 'a page from a proxy')],
    ['HTTP 200 without', answering(200, { balance: 12.5 })],
    ['HTTP 200 without', answering(200, refusal)],
    ['HTTP 201', answering(201, { balance: 1 })],
    ['HTTP 400', answering(400, refusal)],
    ['HTTP 422 without', answering(422, { error: { code: 'toString' } })],
    ['HTTP 307', (response) => response.writeHead(307, { location: '/elsewhere' }).end()],
    ['over 65536 bytes', (response) => response.end('{"balance":1}'.padEnd(65_537))],
    ['socket hang up', (response) => response.destroy()],
    ['aborted', (response) => response.write('{"balance":1}', () => response.destroy())],
  ])('has no known result after "%s", and is sent once (%#)', async (cause, respond) => {
    const { outcome, requests } = await walletThat(respond);
    for (const call of ['debit', 'credit'])
      expect(await outcome(call)).toMatch(new RegExp(`^unknown: .*${cause}`));
    expect(requests).toHaveLength(2);
  });

  test('shares a lookup of its host with the calls that start meanwhile', async () => {
    const endpoint = {};
    const { url, outcome } = await walletThat(answering(200, { balance: 7 }), endpoint);
    endpoint.url = url.replace('127.0.0.1', 'localhost');
    const lookup = vi.spyOn(dns, 'lookup');
    onTestFinished(() => lookup.mockRestore());
    expect(await Promise.all([1, 2, 3].map(() => outcome('balance')))).toEqual([7, 7, 7]);
    expect(lookup).toHaveBeenCalledOnce();
  });

  test('is signed with every secret that there is at the time, and shows a debt as nothing', async () => {
    const endpoint = {};
    const { outcome, requests } = await walletThat(answering(200, { balance: -5 }), endpoint);
    expect(await outcome('balance')).toBe(0);
    endpoint.secrets = secretsOf(next, north);
    await outcome('balance');
    const signers = requests.map(({ body, headers }) =>
      [north, next, south].map((secret) => isSigned(secretsOf(secret), Buffer.from(body), headers)),
    );
    expect(signers).toEqual([
      [true, false, false],
      [true, true, false],
    ]);
    expect(JSON.parse(requests[0].body)).toEqual({ type: 'balance', ...ACCOUNT, walletToken: undefined });
  });
});

describe('a launch', () => {
  async function startCasinos(statusFor) {
    vi.stubEnv('NORTH_SECRET', `${next} ${north}`).stubEnv('SOUTH_SECRET', south);
    onTestFinished(() => vi.unstubAllEnvs());
    const calls = [];
    const wallet = await startHttpWallet({
      secret: north,
      intercept: (call) => (calls.push(call), statusFor?.(call)),
    });
    onTestFinished(wallet.close);
    const config = {
      tables: { main: {}, european: { game: 'european' }, hidden: {} },
      operators: {
        north: { tables: ['european', 'main'], secretEnv: 'NORTH_SECRET', walletUrl: wallet.url },
        south: {
          tables: ['hidden'],
          secretEnv: 'SOUTH_SECRET',
          walletUrl: wallet.url,
          pageUrl: 'https://s.example/',
        },
      },
    };
    return { calls, server: await start({ config, demo: false, walletName: '' }) };
  }

  test("under either secret opens the operator's first table, and keeps the wallet's token from the page", async () => {
    const { server, calls } = await startCasinos();
    const fields = {
      walletToken: 'her-session',
      lang: 'ro',
      lobbyUrl: 'https://north.example/',
      table: null,
    };
    for (const secret of [north, next]) {
      const { url, token } = (await launch(server.url, 'north', secret, fields)).body;
      expect(url).toBe(`${server.url}/?mode=real&token=${token}&lang=ro`);
      const session = await httpAdapter(server.url, token).open();
      expect(session).toMatchObject({ balance: 10_000, table: { links: { lobby: fields.lobbyUrl } } });
      expect(JSON.stringify([session, server.logs])).not.toContain('her-session');
    }
    const account = { operator: 'north', player: 'ana', currency: 'EUR', walletToken: 'her-session' };
    expect(calls).toEqual(
      Array(2).fill({ type: 'balance', ...account, table: 'european', game: 'european' }),
    );
  });

  test('leads to calls that are exactly as published', async () => {
    const { server, calls } = await startCasinos(({ kind }) => kind === 'double' && 500);
    const player = await playerWith(server, (await launch(server.url, 'north', north)).body.token);
    await server.arrange('ana', { cards: '6S 9H 5D QC' });
    await player.deal();
    expect((await player.act('double')).error.code).toBe('unavailable');
    await player.act('stand');
    await server.advance(2000);
    expect(new Set(calls.map(({ type }) => type)).size).toBe(4);
    expect(calls.map((call) => v.parse(WalletCallSchema, call))).toEqual(calls);
  });

  test('that is not rightly signed, or is not a launch, does nothing and tells nothing', async () => {
    const { server } = await startCasinos();
    const attempt = (operator, secret, fields) =>
      launch(server.url, operator, secret, { player: 'eve', ...fields });
    const stranger = await attempt('nobody', north);
    expect(stranger).toMatchObject({ status: 401, body: { error: { code: 'unauthorized' } } });
    for (const secret of [
      south,
      newSecret(),
      () => ({}),
      (body) => sign(north, body, 330),
      (body) => sign(north, body, -330),
      (body) => sign(north, `${body} `),
      (body) => ({ ...sign(north, body), 'webhook-id': 'another' }),
      (body) => ({ ...sign(north, body), 'webhook-signature': 'v1,é' }),
    ])
      expect(await attempt('north', secret, { table: 'none' })).toEqual(stranger);
    expect(await attempt('constructor', north)).toEqual(stranger);

    for (const fields of [
      { type: 'balance' },
      { type: undefined },
      { currency: 'SEK' },
      { token: 'misspelt' },
    ])
      expect((await attempt('north', north, fields)).body.error.code).toBe('invalid-input');
    const foreign = await attempt('north', north, { table: 'hidden' });
    expect(foreign).toMatchObject({ status: 400, body: { error: { code: 'invalid-input' } } });
    expect(await attempt('north', north, { table: 'none' })).toEqual(foreign);
    expect(JSON.stringify(foreign)).not.toContain('hidden');

    const accounts = server.database.selectFrom('accounts').select('id').where('player', '=', 'eve');
    expect(await accounts.execute()).toEqual([]);
  });

  test('through a proxy is warned of only if it is answered with an http:// address', async () => {
    const { server } = await startCasinos();
    const warnings = () => server.logs.filter((line) => line.includes('operators.north.pageUrl'));
    const proxied = { 'x-forwarded-proto': 'https' };
    await launch(server.url, 'north', north);
    expect((await launch(server.url, 'south', south, {}, proxied)).body.url).toMatch(
      'https://s.example/?mode=real',
    );
    expect(server.logs.join()).not.toContain('http:// address');
    await launch(server.url, 'north', north, {}, proxied);
    expect(warnings()).toHaveLength(1);
  });
});
