import { once } from 'node:events';
import { connect } from 'node:net';
import { sql } from 'kysely';
import { describe, expect, test, vi } from 'vitest';
import { commitmentTo } from '../../../src/protocol/index.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { actCommand, CLIENT_SEED, dealCommand, request, newPlayer } from '../support/player.ts';
import { secretFor } from '../support/secrets.ts';

const start = serversOnAnyDatabase();
const cards = 'TS 9H 8D QC';

describe('players', () => {
  test("another player's token sees and changes nothing, even with the same command", async () => {
    const server = await start();
    const [ana, bob] = [await newPlayer(server, { cards }), await newPlayer(server, { cards })];
    await ana.deal();
    const command = actCommand(1, 'stand');
    await ana.send(command);
    await ana.deal();
    const before = await ana.open();
    expect((await bob.send(command)).error.code).toBe('stale-revision');
    expect(await bob.open()).toMatchObject({ round: null, revision: 0, balance: 10000 });
    expect(await bob.history('99')).toEqual({ rounds: [], next: null });
    expect(await ana.open()).toEqual(before);
  });

  test('two tokens share one round and one balance, and another currency has its own', async () => {
    const server = await start();
    const phone = await newPlayer(server, { cards });
    const { round } = await phone.deal();
    const laptop = await newPlayer(server, { player: phone.player, balance: 5 });
    expect(await laptop.open()).toMatchObject({ round, balance: 9000 });
    expect(
      (await (await newPlayer(server, { player: phone.player, currency: 'RON' })).open()).round,
    ).toBeNull();
    await laptop.act('stand');
    expect((await phone.act('hit')).error.code).toBe('stale-revision');
  });

  test.each([
    [{ table: 'constructor' }, 'table must be one of main, not "constructor".'],
    [{ currency: 'SEK' }, 'currency must be one of EUR, GBP, RON, USD, not "SEK".'],
    [{ balance: -1 }, 'balance must be a whole number'],
    [{ player: 'a\0' }, 'player must be a name'],
  ])('a demo player with %j is refused', async (asked, message) => {
    const { status, body } = await request(`${(await start()).url}/demo/players`, null, asked);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(message)]);
  });

  test('without the demo there is no way to make one', async () => {
    expect((await request(`${(await start({ demo: false })).url}/demo/players`, null, {})).status).toBe(404);
  });
});

describe('secrecy', () => {
  test('no route or log holds the hidden card, a secret in use or a token', async () => {
    const secret = secretFor('2 9 3 T', CLIENT_SEED);
    const server = await start();
    const player = await newPlayer(server, { secret });
    const command = dealCommand(0);
    const seen = [await player.send(command), await player.act('hit'), await player.send(command)];
    seen.push(await player.open(), await player.history(), await player.act('double'), await player.deal());
    for (const path of [
      '/v1/history?cursor=',
      '/healthz?token=',
      '/config.json?token=',
      '/',
      '/%zz?token=',
    ]) {
      const { headers, body } = await request(server.url + path + player.token, player.token);
      if (!path.includes('cursor')) seen.push([...headers], body);
    }
    const sessions = await server.database.selectFrom('sessions').selectAll().execute();
    const early = JSON.stringify([seen, sessions]) + server.logs.join('');

    const { round } = await player.act('stand');
    const { secret: next } = await server.database
      .selectFrom('accounts')
      .select('secret')
      .where('player', '=', player.player)
      .executeTakeFirst();
    expect(round.proof.serverSeed).toBe(secret);
    expect(seen[0].commitment).toBe(commitmentTo(next));
    for (const hidden of [`"${round.dealer[1]}"`, secret, next, player.token])
      expect(early).not.toContain(hidden);
    expect(JSON.stringify([await player.open(), await player.history()])).not.toContain(next);
    expect(server.logs.map((line) => JSON.parse(line).route)).toContain('/v1/history');
  });

  test('a failed write logs none of its values, deals nothing and gives the stake back', async () => {
    const secret = 'ab'.repeat(32);
    const server = await start();
    const player = await newPlayer(server, { secret });
    await sql`alter table rounds add constraint failing check (false) not valid`.execute(server.database);
    const reply = await player.deal();
    await sql`alter table rounds drop constraint failing`.execute(server.database);
    expect(reply.error.code).toBe('unavailable');
    expect(server.logs.join('')).toContain('violates check constraint');
    expect(server.logs.join('')).not.toContain(secret);
    await server.advance(60_000);
    expect(await player.money()).toBe(10000);
    expect((await player.open()).commitment).toBe(commitmentTo(secret));
  });
});

describe('refusals', () => {
  // prettier-ignore
  test.each([
    [400, 'not valid JSON', '{"id":'],
    [400, 'must be "deal" or "act"', 'null'],
    [400, 'nested more than 64 levels', '['.repeat(2000) + ']'.repeat(2000)],
    [400, 'over 4096 bytes', { ...actCommand(1, 'stand'), padding: 'x'.repeat(5000) }],
    [400, 'clientSeed is missing', dealCommand(1)],
    [400, 'printable ASCII', { ...dealCommand(1), clientSeed: 'șapte' }],
    [400, 'printable ASCII', { ...dealCommand(1), clientSeed: 'x'.repeat(129) }],
    [400, 'action must be one of', actCommand(1, 'void')],
    [409, 'The revision is 1', actCommand(0, 'split')],
    [422, 'not allowed now', actCommand(1, 'split')],
    [422, 'the balance is 0', actCommand(1, 'double')],
  ])('%i, saying %j, leaves the round as it was', async (status, message, body) => {
    const server = await start();
    const player = await newPlayer(server, { cards, balance: 1000 });
    await player.deal();
    const before = await player.open();
    const refusal = await request(`${server.url}/v1/commands`, player.token, body);
    expect([refusal.status, refusal.body.error.message]).toEqual([status, expect.stringContaining(message)]);
    expect(await player.open()).toEqual(before);
  });

  test.each([null, 'made-up'])('the token %j is refused ahead of a bad body', async (token) => {
    const { status, body } = await request(`${(await start()).url}/v1/commands`, token, 'x'.repeat(5000));
    expect([status, body.error.code]).toEqual([401, 'unauthorized']);
  });

  test('a bad cursor and broken HTTP are invalid input', async () => {
    const server = await start();
    expect((await (await newPlayer(server)).history('-1')).error.code).toBe('invalid-input');
    const socket = connect(new URL(server.url).port, '127.0.0.1').end('nonsense\r\n\r\n');
    expect((await socket.toArray()).join('')).toMatch(/^HTTP\/1.1 400 .*"invalid-input"/s);
  });

  test('an operator sets how long a connection is kept alive', async () => {
    const { url } = await start({ config: { limits: { keepAliveSeconds: 620 } } });
    expect((await fetch(`${url}/healthz`)).headers.get('keep-alive')).toBe('timeout=620');
  });

  test('too many requests are refused first, by token and then by address', async () => {
    const server = await start({
      config: { limits: { windowSeconds: 60, requestsPerToken: 2, requestsPerAddress: 4 } },
    });
    const [ana, bob] = [(await server.mint()).token, (await server.mint()).token];
    const answers = [];
    for (const token of [ana, ana, ana, bob, 'made-up', 'another'])
      answers.push(await request(`${server.url}/v1/session`, token, {}));
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 429, 200, 401, 429]);
    expect(answers[2].body.error.code).toBe('rate-limited');
    expect(Number(answers[2].headers.get('retry-after'))).toBeGreaterThan(0);
    expect(answers[2].headers.get('access-control-allow-origin')).toBe('*');
    expect((await request(`${server.url}/healthz`)).status).toBe(200);
  });

  test.each([
    [[], 429],
    [['127.0.0.1'], 401],
  ])('with the trusted proxies %j, a second forwarded address gets %i', async (trustedProxies, status) => {
    const { url } = await start({
      config: { trustedProxies, limits: { windowSeconds: 60, requestsPerAddress: 1 } },
    });
    const from = (address) => fetch(`${url}/v1/history`, { headers: { 'x-forwarded-for': address } });
    await from('192.0.2.1');
    expect((await from('192.0.2.2')).status).toBe(status);
  });
});

test('a page on another origin may send a token', async () => {
  const { status, headers } = await fetch(`${(await start()).url}/v1/commands`, {
    method: 'OPTIONS',
    headers: { origin: 'https://cdn.example', 'access-control-request-method': 'POST' },
  });
  expect([status, headers.get('access-control-allow-headers')]).toEqual([204, 'authorization, content-type']);
});

test.each(['waits', 'has gone'])(
  'a stop finishes the command of a caller who %s, and cuts idle connections',
  async (caller) => {
    let answer;
    const wallet = (ledger) => ({
      balance: (owner) => ledger.balance(owner),
      debit: (transfer) => new Promise((resolve) => (answer = () => resolve(ledger.debit(transfer)))),
    });
    const server = await start({ wallet, config: { limits: { walletTimeoutMs: 60_000 } } });
    const player = await newPlayer(server, { cards });
    const idle = connect(new URL(server.url).port, '127.0.0.1').resume();
    const cut = once(idle, 'close');
    const leave = new AbortController();
    const status = fetch(`${server.url}/v1/commands`, {
      method: 'POST',
      headers: { authorization: `Bearer ${player.token}` },
      body: JSON.stringify({ ...dealCommand(0), clientSeed: CLIENT_SEED }),
      signal: leave.signal,
    }).then(
      (response) => response.status,
      () => null,
    );
    await vi.waitUntil(() => answer, 10_000);
    if (caller === 'has gone') leave.abort();
    const stopped = server.stop();
    setTimeout(answer, 50);
    await Promise.all([stopped, cut]);
    expect(await status).toBe(caller === 'waits' ? 200 : null);
    await server.restart();
    expect(await player.open()).toMatchObject({ revision: 1, balance: 9000 });
  },
);
