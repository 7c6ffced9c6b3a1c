import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addDemoKey, addStaff, removeStaff } from '../../../src/server/backoffice/staff.ts';
import { provenShoe } from '../../../src/fairness/shuffle.ts';
import { STAFF } from '../backoffice/actor.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { FAULTS } from '../support/hub88/faults.ts';
import { CLIENT_SEED, newPlayer } from '../support/player.ts';
import { temporaryFolder } from '../support/serve-process.ts';
import { BLACKJACK, clientOf, startCasinos, UNFINISHED, withKey } from './office.ts';

const HOUR_MS = 3_600_000;
const ROLES = ['support', 'finance', 'admin'];
const reason = 'Complaint 4411';

const start = serversOnAnyDatabase();

/** Opens the back office, and lists the routes that Fastify was given for it. */
async function openOffice(server, pages) {
  const routes = [];
  const watch = ({ fastify }) =>
    fastify.addHook('onRoute', ({ method, url }) => void routes.push(`${method} ${url}`));
  subscribe('fastify.initialization', watch);
  const url = await server.listenForStaff(pages).finally(() => unsubscribe('fastify.initialization', watch));
  return { ...clientOf(url), routes };
}

/** Each route's roles, and a request about something of north's. In this order, each request can succeed. */
function requestsAbout({ round, otherRound, payment }) {
  const [SUPPORT, FINANCE, ADMIN] = [['support', 'admin'], ['finance', 'admin'], ['admin']];
  const query = 'operator=north';
  const player = { reason, player: 'ana' };
  const table = { reason, operator: 'north', table: 'fjord' };
  return {
    'GET /api/session': { roles: ROLES, isOwn: true },
    'DELETE /api/session': { roles: ROLES, isOwn: true },
    'GET /api/operators': { roles: ROLES, isOwn: true },
    'GET /api/rounds': { roles: SUPPORT, query },
    'GET /api/rounds/:id': { roles: SUPPORT, id: round },
    'GET /api/players': { roles: SUPPORT, query: `${query}&name=a` },
    'POST /api/players/block': { roles: SUPPORT, body: player },
    'POST /api/players/unblock': { roles: SUPPORT, body: player },
    'POST /api/players/end-sessions': { roles: SUPPORT, body: player },
    'GET /api/report': { roles: FINANCE, query },
    'GET /api/downloads/rounds.csv': { roles: FINANCE, query },
    'GET /api/downloads/transactions.csv': { roles: FINANCE, query },
    'GET /api/owed': { roles: FINANCE, query },
    'POST /api/rounds/:id/void': { roles: ADMIN, id: round, body: { reason } },
    'POST /api/rounds/:id/play-out': { roles: ADMIN, id: otherRound, body: { reason } },
    'POST /api/payments/:id/retry': { roles: ADMIN, id: payment, body: { reason } },
    'POST /api/payments/:id/settle': { roles: ADMIN, id: payment, body: { reason } },
    'GET /api/tables': { roles: ADMIN, query },
    'POST /api/tables/close': { roles: ADMIN, body: table },
    'POST /api/tables/open': { roles: ADMIN, body: table },
    'GET /api/audit': { roles: ADMIN, query },
  };
}

const addressOf = (route, { id, query }) => route.replace(':id', id) + (query ? `?${query}` : '');

/** North has two unfinished rounds and a win that is owed. */
async function busyCasinos() {
  const casinos = await startCasinos((options) => start({ ...options, demo: true }));
  const { server, north, deal } = casinos;
  north.fault = (kind) => kind === 'win' && FAULTS['answers 500 before applying'];
  const round = (await deal(north, 'ana', UNFINISHED)).round.id;
  const otherRound = (await deal(north, 'anca', UNFINISHED)).round.id;
  await deal(north, 'andrei', BLACKJACK);
  const payment = (await server.database.selectFrom('payments').select('id').executeTakeFirstOrThrow()).id;
  const ids = { round, otherRound, payment };
  return { ...casinos, ...(await openOffice(server)), ids, requests: requestsAbout(ids) };
}

test("every route against every role, another operator's key, a removed key and no key", async () => {
  const { server, call, signIn, routes, requests } = await busyCasinos();
  expect(routes.toSorted()).toEqual(['POST /api/session', ...Object.keys(requests)].sort());

  const keys = {};
  for (const role of ROLES) keys[role] = withKey(await server.addStaff(role, role, 'north'));
  const removed = await server.addStaff('removed', 'admin');
  const removedSession = await signIn(removed);
  await removeStaff(server.database, STAFF, 'Removed');
  const south = await server.addStaff('south', 'admin', 'south');
  const strangers = {
    'no key': {},
    'a removed key': withKey(removed),
    "a removed key's session": removedSession,
  };
  const others = {
    "south's key": withKey(south),
    "the demo's key": withKey(await addDemoKey(server.database)),
  };
  const atPlayersPort = clientOf(server.url).call;

  for (const [route, { roles, isOwn, body, ...rest }] of Object.entries(requests)) {
    const address = addressOf(route, rest);
    const statusFor = async (headers) => (await call(address, headers, body)).status;
    for (const [who, headers] of Object.entries(strangers))
      expect(await statusFor(headers), `${route} with ${who}`).toBe(401);
    for (const [who, headers] of Object.entries(others))
      expect(await statusFor(headers), `${route} with ${who}`).toBe(isOwn ? 200 : 404);
    expect((await atPlayersPort(address, keys.admin, body)).status, `${route} for players`).toBe(404);
    for (const role of ROLES) {
      // Support has just lifted the block, so there must be another for the admin to lift.
      if (route.endsWith('/unblock')) await call('POST /api/players/block', keys.admin, body);
      expect(await statusFor(keys[role]), `${route} as ${role}`).toBe(roles.includes(role) ? 200 : 403);
    }
  }
  expect((await call('POST /api/session', {}, { key: removed })).status).toBe(401);
  expect((await atPlayersPort('POST /api/session', {}, { key: south })).status).toBe(404);
});

test("a key finds nothing of another operator's, even of one in another wallet with the same id", async () => {
  const { server, call, requests, ids } = await busyCasinos();
  const scope = { id: 'north', wallets: ['hub88'] };
  const namesake = withKey(await addStaff(server.database, STAFF, { name: 'hub', role: 'admin', scope }));
  const others = [namesake, withKey(await server.addStaff('south', 'admin', 'south'))];
  const [own, everyone] = [
    await server.addStaff('own', 'admin', 'north'),
    await server.addStaff('all', 'admin'),
  ];
  await call('POST /api/players/block', withKey(own), { reason, player: 'ana' });
  const trace = new RegExp(['ana', 'andrei', 'fjord', '"staked":"1000"', ...Object.values(ids)].join('|'));

  for (const [route, { id, query, body }] of Object.entries(requests)) {
    if (id ?? body?.player)
      expect((await call(addressOf(route, { id }), namesake, body)).status, route).toBe(404);
    if (!query) continue;
    const unnarrowed = addressOf(route, { query: query.replace('north', '') });
    for (const key of [own, everyone])
      expect((await call(unnarrowed, withKey(key))).text, route).toMatch(trace);
    for (const headers of others) {
      const { status, text } = await call(unnarrowed, headers);
      expect([route, status, trace.exec(text)]).toEqual([route, 200, null]);
    }
    expect((await call(addressOf(route, { query }), namesake)).text, route).not.toMatch(trace);
  }
  expect((await call(`GET /api/rounds/${ids.payment}`, namesake)).status).toBe(404);
  await call('POST /api/tables/close', namesake, { reason });
  expect((await call('GET /api/tables', withKey(own))).body.closures).toEqual([]);
});

test("no answer holds an open round's hole card, shoe or secret, or the account's next secret", async () => {
  const server = await start();
  const { secret } = UNFINISHED;
  const player = await newPlayer(server, { player: 'ana', ...BLACKJACK });
  const finished = (await player.deal()).round.id;
  await server.arrange('ana', { secret });
  const { round } = await player.deal();
  const next = (await server.database.selectFrom('accounts').select('secret').executeTakeFirstOrThrow())
    .secret;
  const shoe = provenShoe(6, { serverSeed: secret, clientSeed: CLIENT_SEED });
  const seen = [...BLACKJACK.cards.split(' '), shoe(0), shoe(1), shoe(2)];
  expect(seen).not.toContain(shoe(3));

  const { call, routes } = await openOffice(server);
  const key = withKey(await server.addStaff('root', 'admin'));
  const bet = await server.database
    .selectFrom('debits')
    .select('id')
    .where('roundId', '=', round.id)
    .executeTakeFirstOrThrow();
  let all = '';
  for (const route of routes.filter((name) => name.startsWith('GET'))) {
    for (const id of route.includes(':id') ? [round.id, bet.id, finished] : ['']) {
      const { status, text } = await call(
        addressOf(route, { id, query: route.endsWith('players') && 'name=ana' }),
        key,
      );
      expect(status, route).toBe(200);
      all += text;
    }
  }
  expect(new Set(all.match(/(?<=[", ])[2-9TJQKA][SHDC](?=[", ])/g))).toEqual(new Set(seen));
  expect(all).not.toContain(secret);
  expect(all).not.toContain(next);
});

test('a session is a cookie that works on every server, needs its own CSRF token, and ends', async () => {
  const [server, second] = [await start(), await start()];
  const [{ call, signIn }, elsewhere] = [await openOffice(server), await openOffice(second)];
  const key = await server.addStaff('ana', 'admin');
  const cookieFor = async (headers) =>
    (await call('POST /api/session', headers, { key })).headers.get('set-cookie');
  expect(await cookieFor({})).toMatch(/^blackjack_staff=[\w-]{43}; HttpOnly; SameSite=Strict$/);
  expect(await cookieFor({ origin: 'https://office.example' })).toContain('; Secure');
  expect(await cookieFor({ 'content-type': 'text/plain' })).toBeNull();

  const [session, other] = [await signIn(key), await signIn(key)];
  const close = (headers) => elsewhere.call('POST /api/tables/close', headers, { reason });
  for (const headers of [{ cookie: session.cookie }, { ...other, cookie: session.cookie }])
    expect(await close(headers)).toMatchObject({ status: 403, body: { error: { code: 'csrf' } } });
  expect((await call('GET /api/tables', session)).body.closures).toEqual([]);
  expect((await close(session)).body.closures).toHaveLength(1);

  const stored = JSON.stringify([
    await server.database.selectFrom('staff').selectAll().execute(),
    await server.database.selectFrom('staffSessions').selectAll().execute(),
    await server.database.selectFrom('auditLog').selectAll().execute(),
    server.logs,
  ]);
  for (const secret of [key, session.cookie.split('=')[1]]) expect(stored).not.toContain(secret);

  expect((await call('DELETE /api/session', other)).status).toBe(200);
  expect((await call('GET /api/session', other)).status).toBe(401);
  await server.advance(7.9 * HOUR_MS);
  expect((await call('GET /api/session', session)).body.staff).toMatchObject({ name: 'ana', role: 'admin' });
  await server.advance(0.1 * HOUR_MS);
  expect((await call('GET /api/session', session)).status).toBe(401);
});

test('ten wrong keys stop an address from signing in, and right ones do not count', async () => {
  const server = await start();
  const { call, signIn } = await openOffice(server);
  const key = await server.addStaff('ana', 'support');
  const session = await signIn(key);
  for (let tries = 0; tries < 10; tries++)
    expect((await call('POST /api/session', {}, { key: 'wrong' })).status).toBe(401);
  const { status, headers } = await call('POST /api/session', {}, { key });
  expect([status, Number(headers.get('retry-after')) > 0]).toEqual([429, true]);
  expect((await call('GET /api/rounds', session)).status).toBe(200);
});

test("the demo's keys survive a restart, and a server without the demo refuses them and their sessions", async () => {
  const [demo, real] = [await start(), await start({ demo: false, walletName: '' })];
  const [first, second] = [await addDemoKey(demo.database), await addDemoKey(demo.database)];
  const [atDemo, atReal] = [await openOffice(demo), await openOffice(real)];
  for (const headers of [withKey(first), withKey(second), await atDemo.signIn(first)]) {
    expect((await atDemo.call('GET /api/session', headers)).body.staff).toMatchObject({
      role: 'admin',
      demo: true,
    });
    expect((await atReal.call('GET /api/session', headers)).status).toBe(401);
  }
});

test('bad input is refused by name, and no answer may be framed, cached or read by another site', async () => {
  const pages = temporaryFolder();
  writeFileSync(join(pages, 'index.html'), '<title>Console</title>');
  const server = await start();
  const { round } = await (await newPlayer(server, UNFINISHED)).deal();
  const { call } = await openOffice(server, pages);
  const key = withKey(await server.addStaff('ana', 'admin'));
  const voiding = `POST /api/rounds/${round.id}/void`;
  for (const [route, body, fault] of [
    [voiding, {}, 'reason is missing'],
    [voiding, { reason: ' \n' }, 'reason must say why'],
    [voiding, { reason: 'a\0b' }, 'reason must have no control characters'],
    [voiding, { reason: 'x'.repeat(501) }, 'at most 500 characters'],
    [voiding, { reason: 'x'.repeat(9000) }, 'over 8192 bytes'],
    [voiding, '{', 'not valid JSON'],
    ['POST /api/tables/close?table=main', { reason }, 'none in the address'],
    ['POST /api/tables/close', { reason, operator: '' }, 'operator must be'],
    ['GET /api/rounds?plyer=ana', undefined, 'plyer is not a known field'],
    ['GET /api/rounds?player=a&player=b', undefined, 'player must be'],
    ['GET /api/rounds?player=%00', undefined, 'player must be'],
    ['GET /api/rounds?limit=201', undefined, 'from 1 to 200'],
    ['GET /api/rounds?from=yesterday', undefined, '"from" must be'],
    ['GET /api/audit?cursor=x', undefined, 'cursor must be'],
    ['GET /api/audit?round=x', undefined, 'round must be'],
    ['GET /api/rounds/%zz', undefined, 'malformed'],
  ]) {
    expect(await call(route, key, body), route).toMatchObject({
      status: 400,
      body: { error: { code: 'invalid-input', message: expect.stringContaining(fault) } },
    });
  }
  const { body } = await call('GET /api/rounds?operator=&player=&from=2020-03-01T00:00+02:00&to=', key);
  expect(body).toMatchObject({ rounds: [{ id: round.id, state: 'open' }], next: null });

  expect((await call('GET /')).text).toBe('<title>Console</title>');
  for (const route of [
    'GET /',
    'GET /api/rounds',
    'GET /api/downloads/rounds.csv',
    'GET /v1/history',
    'GET /%zz',
  ]) {
    const { headers } = await call(route, { ...key, origin: 'https://elsewhere.example' });
    expect(headers.get('content-security-policy'), route).toMatch(
      /^default-src 'none'.*frame-ancestors 'none'$/,
    );
    expect([headers.get('cache-control'), headers.get('access-control-allow-origin')]).toEqual([
      'no-store',
      null,
    ]);
  }
});
