import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findOperator } from '../../src/server/backoffice/accounts.ts';
import { closeTable, openTable } from '../../src/server/backoffice/closures.ts';
import { exportedRounds } from '../../src/server/backoffice/export.ts';
import { retryPayment, settleByHand, unsettledTransactions } from '../../src/server/backoffice/owed.ts';
import { reportTotals } from '../../src/server/backoffice/report.ts';
import { unfinishedRounds, voidByStaff } from '../../src/server/backoffice/void.ts';
import { ServerConfigSchema } from '../../src/server/config.ts';
import { warningsAboutOperators } from '../../src/server/operator-config.ts';
import { check } from '../../src/validation/check.ts';
import { STAFF } from './backoffice/actor.ts';
import { serversOnAnyDatabase } from './support/databases.ts';
import { FAULTS } from './support/hub88/faults.ts';
import { startWithHub88 } from './support/hub88/servers.ts';
import { newSecret, startOperator } from './support/operator.ts';
import { newPlayer, playerWith, request } from './support/player.ts';
import { temporaryFolder } from './support/serve-process.ts';

const BLACKJACK = 'AS 9H KD 9C';
const LOSS = 'TS 9H 8D KC';
const DOWN = FAULTS['answers 500 before applying'];
const DAY_MS = 86_400_000;
const WAITING = { timeout: 20_000, interval: 20 };

const TABLES = {
  shared: {},
  fjord: {
    game: 'european',
    parentOrigins: ['https://north.example'],
    brand: { logo: 'https://cdn.north.example/logo.png' },
  },
  beach: { game: 'vegas-strip', parentOrigins: ['https://south.example'] },
  public: { parentOrigins: ['https://demo.example'] },
};

const start = serversOnAnyDatabase();

/** Two operators, whose `fault(kind)` a test may replace, and a configuration for them. */
async function twoOperators(more = {}) {
  const folder = temporaryFolder();
  const [north, south] = await Promise.all(
    ['north', 'south'].map(async (id) => {
      const operator = await startOperator(id, folder, { faultFor: (kind) => operator.fault?.(kind) });
      onTestFinished(operator.close);
      return operator;
    }),
  );
  const operators = {
    north: north.config(['shared', 'fjord'], { timeZone: 'Europe/Bucharest' }),
    south: south.config(['shared', 'beach']),
  };
  return { north, south, folder, config: { tables: TABLES, operators, ...more } };
}

async function serveTwo(more, options) {
  const made = await twoOperators(more);
  const server = await start({ config: made.config, ...options });
  /** `dealing(cards)` arranges the next round of every player of that name. */
  async function sit(operator, asked) {
    const launched = await operator.launch(server.url, asked);
    const player = await playerWith(server, launched.token);
    const dealing = (cards, bets) => server.arrange(launched.user, { cards }).then(() => player.deal(bets));
    return { ...launched, ...player, dealing };
  }
  return { ...made, server, sit };
}

const logged = (server) => server.logs.map((line) => JSON.parse(line));

test('players of one name at one table have their own money, rounds, tokens and metrics', async () => {
  const { server, north, south, sit } = await serveTwo();
  const [ana, namesake] = [
    await sit(north, { user: 'ana' }),
    await sit(south, { user: 'ana', balance: 5000 }),
  ];
  const guest = await newPlayer(server, { player: 'ana' });
  const metricsUrl = await server.listenForMetrics();

  await ana.dealing(BLACKJACK);
  await namesake.dealing(LOSS);

  expect([ana.money(), namesake.money(), await guest.money()]).toEqual([11500, 4000, 10000]);
  const seen = async (player) => [(await player.open()).round?.phase, (await player.history()).rounds.length];
  expect([await seen(ana), await seen(namesake), await seen(guest)]).toEqual([
    [undefined, 1],
    ['play', 0],
    [undefined, 0],
  ]);
  expect([north.ledger.violations, south.ledger.violations]).toEqual([[], []]);

  // Under another operator's id, none or an unknown one, a token gets the answer that a made-up one does.
  const secret = ana.token.split('.')[1];
  const sessionOf = async (token) => (await request(`${server.url}/v1/session`, token, {})).body;
  const madeUp = await sessionOf('made-up');
  expect(madeUp.error.code).toBe('unauthorized');
  for (const token of [`south.${secret}`, secret, `west.${secret}`, `north.${guest.token}`])
    expect(await sessionOf(token)).toEqual(madeUp);

  const metrics = (await (await fetch(metricsUrl)).text()).split('\n');
  expect(metrics).toEqual(
    expect.arrayContaining([
      'blackjack_returned_total{operator="north",currency="EUR"} 2500',
      'blackjack_wallet_call_seconds_count{operator="south",call="debit",result="answered"} 1',
      'blackjack_request_seconds_count{operator="north",route="/v1/operators/:id/launch",status="200"} 1',
      'blackjack_open_rounds{operator="north"} 0',
      'blackjack_open_rounds{operator="south"} 1',
      'blackjack_open_rounds 0',
    ]),
  );
  expect(metrics.join()).not.toContain('west');
});

test("no launch sits at another operator's table, or learns from a refusal that it exists", async () => {
  const { server, north } = await serveTwo();
  const launch = (table) => north.askToLaunch(server.url, { player: 'ana', currency: 'EUR', table });
  const demo = async (table) => (await request(`${server.url}/demo/players`, null, { table })).body;

  expect((await launch('beach')).error.code).toBe('invalid-input');
  for (const table of ['public', 'nowhere']) expect(await launch(table)).toEqual(await launch('beach'));
  expect((await demo('fjord')).error.message).toBe('table must be one of public, not "fjord".');
  const { table } = await (await newPlayer(server)).open();
  expect(table.parentOrigins).toEqual(['https://demo.example']);
});

test("Hub88 is not started at an operator's table, and beside operators it plays at the others", async () => {
  const { config } = await twoOperators();
  await expect(startWithHub88(start, config)).rejects.toThrow(
    'defaultTable would seat players of the wallet "hub88" at "shared"',
  );
  const beside = { ...config, defaultTable: 'public' };
  await expect(startWithHub88(start, { ...beside, hub88: { operators: { 7: 'beach' } } })).rejects.toThrow(
    'a table of the operator south',
  );

  const { server, wallet, newPlayer: launch } = await startWithHub88(start, beside);
  await (await launch({ operator_id: 'north', sub_partner_id: 'lucky', cards: BLACKJACK })).deal();

  expect((await wallet.call(`${server.url}/game/list`, {})).body).toMatchObject([{ game_code: 'blackjack' }]);
  const { database } = server;
  const report = async (walletName) =>
    reportTotals(
      database,
      { operator: await findOperator(database, 'north', walletName) },
      { by: ['table', 'subPartner'] },
    );
  expect(await report()).toEqual([]);
  expect(await report('hub88')).toMatchObject([{ table: 'public', subPartner: 'lucky', ggr: -1500n }]);
  expect((await exportedRounds(database, { subPartner: 'lucky' }).next()).value.subPartner).toBe('lucky');
  expect((await exportedRounds(database, { subPartner: 'other' }).next()).done).toBe(true);
});

test("a page is told of no operator's tables, and only its own token brings out the origins", async () => {
  const { server, north, config } = await serveTwo({}, { site: 'dist/web' });
  const { url, token } = await north.launch(server.url);
  const policyAt = async (address) =>
    (await fetch(address, { method: 'HEAD' })).headers.get('content-security-policy');
  const published = async () => (await request(`${server.url}/config.json`)).body;

  expect(Object.keys((await published()).tables)).toEqual(['public']);
  expect(JSON.stringify(await published())).not.toMatch(/north|south/);
  expect(await policyAt(url)).toMatch(
    /cdn\.north\.example.*frame-ancestors 'self' https:\/\/north\.example$/,
  );
  expect(await policyAt(url)).not.toMatch(/south|demo/);
  for (const query of [
    '',
    '?mode=real',
    `?mode=real&token=${token.replace('north', 'south')}`,
    `?token=${token}`,
  ])
    expect(await policyAt(`${server.url}/${query}`)).not.toMatch(/north|south/);

  await server.reload({
    ...config,
    operators: { ...config.operators, south: { ...config.operators.south, tables: ['beach', 'public'] } },
  });
  expect(await published()).toMatchObject({ table: { parentOrigins: [] } });
  expect((await published()).tables).toEqual({});
  expect((await request(`${server.url}/demo/players`, null, {})).body.error.message).toContain(
    'has no table',
  );
});

test("each call names its round's table, game and kind of stake, in a retry and from another table too", async () => {
  const { server, north, sit } = await serveTwo();
  const atShared = await sit(north, { user: 'ana' });
  await atShared.dealing('8S AH 8D 5C 3H TD KS AC 2D 9H');
  await atShared.act('accept');
  const atFjord = await sit(north, { user: 'ana', table: 'fjord' });
  await atFjord.act('split');
  await atFjord.act('double');
  north.fault = (kind) => kind !== 'balance' && DOWN;
  await atFjord.act('stand');
  north.fault = undefined;
  await server.advance(2000);
  north.fault = (kind) => kind === 'bet' && DOWN;
  await (await sit(north, { user: 'ana', table: 'fjord' })).deal();
  await server.advance(2000);

  expect(north.calls.map(({ type, kind, table, game }) => `${kind ?? type} ${table} ${game}`)).toEqual([
    'balance shared classic',
    'bet shared classic',
    'insurance shared classic',
    'balance fjord european',
    'split shared classic',
    'double shared classic',
    'credit shared classic',
    'credit shared classic',
    'balance fjord european',
    'bet fjord european',
    'rollback fjord european',
  ]);
  expect(north.ledger.violations).toEqual([]);
});

test('what an earlier release stored is paid and reported with its table and game', async () => {
  const { server, north, sit } = await serveTwo();
  const [abandons, fails] = [await sit(north, { table: 'fjord' }), await sit(north, { table: 'fjord' })];
  await abandons.dealing(LOSS);
  north.fault = () => DOWN;
  await fails.deal();
  north.fault = undefined;
  await server.database.updateTable('debits').set({ tableName: null, game: null }).execute();

  await server.advance(DAY_MS + 1000);

  const paid = north.calls.filter(({ debitId }) => debitId).sort((a, b) => a.type.localeCompare(b.type));
  expect(paid).toMatchObject([
    { type: 'credit', table: 'fjord', game: 'european' },
    { type: 'rollback', table: 'fjord', game: 'european' },
  ]);
  expect(await reportTotals(server.database, {}, { by: ['game'] })).toMatchObject([
    { game: 'european', rounds: 1 },
  ]);
});

test("while one wallet answers nothing, the other's players are served and its sweep goes on", async () => {
  // No call times out during the test, so whatever waited for north's wallet would wait for ever.
  const { server, north, south, sit } = await serveTwo(
    { limits: { walletTimeoutMs: 60_000 } },
    { sweepEveryMs: 10 },
  );
  // More than the database has connections, and than a batch has statements running.
  const seats = (count) => Promise.all(Array.from({ length: count }, () => sit(north)));
  const [betting, [abandons], ana] = [await seats(12), await seats(1), await sit(south)];
  await abandons.dealing(LOSS);
  const held = [];
  north.fault = () => (call) => held.push(call);
  const release = () => (
    (north.fault = undefined),
    held.splice(0).forEach(({ apply, send }) => send(apply()))
  );
  onTestFinished(release);
  const bets = betting.map((player) => player.deal());
  const abandonAll = () =>
    server.database
      .updateTable('rounds')
      .set({ playOutAt: new Date(0) })
      .execute();
  await abandonAll();
  await vi.waitUntil(() => held.length === 13, WAITING);

  // A win that fails once, and a round that is abandoned: only the sweep pays either.
  const failures = [DOWN];
  south.fault = (kind) => kind === 'win' && failures.shift();
  await ana.dealing(BLACKJACK);
  expect(ana.money()).toBe(9000);
  await server.database
    .updateTable('payments')
    .set({ retryAt: new Date(0) })
    .execute();
  await vi.waitUntil(() => ana.money() === 11500, WAITING);
  await ana.dealing('TS 9H KD 9C');
  await abandonAll();
  await vi.waitUntil(() => ana.money() === 12500, WAITING);

  expect(held).toHaveLength(13);
  release();
  for (const reply of await Promise.all(bets)) expect(reply.error).toBeUndefined();
});

test("one operator's players cannot use up another's share of an address", async () => {
  const { server, north, south, config } = await serveTwo({
    limits: { requestsPerAddress: 2, windowSeconds: 3600 },
  });
  const [ana, bob] = [await north.launch(server.url), await south.launch(server.url)];
  const statusOf = async ({ token }) => (await request(`${server.url}/v1/history`, token)).status;

  expect([await statusOf(ana), await statusOf(ana), await statusOf(ana), await statusOf(bob)]).toEqual([
    200, 200, 429, 200,
  ]);
  await server.reload({ ...config, limits: { requestsPerAddress: 10, windowSeconds: 3600 } });
  expect(await statusOf(ana)).toBe(200);
});

test('a closure of a shared table reaches one operator, and only the same reach lifts it', async () => {
  const { server, north, south, sit } = await serveTwo();
  const { database } = server;
  const players = [await sit(north), await sit(north, { table: 'fjord' }), await sit(south)];
  const closed = () => Promise.all(players.map(async (player) => (await player.open()).closed ?? false));
  const [ofNorth, ofSouth] = [await findOperator(database, 'north'), await findOperator(database, 'south')];

  await expect(closeTable(database, ofNorth, { table: 'beach' }, STAFF)).rejects.toThrow(
    'Name one of: shared, fjord.',
  );
  await closeTable(database, ofNorth, { table: 'shared' }, STAFF);
  expect(await closed()).toEqual([true, false, false]);
  expect((await players[0].deal()).error.code).toBe('illegal-action');
  await openTable(database, ofSouth, {}, STAFF);
  expect(await openTable(database, undefined, {}, STAFF)).toMatchObject([
    { operator: 'north', tableName: 'shared' },
  ]);
  expect(await closed()).toEqual([true, false, false]);
  await closeTable(database, undefined, { table: 'shared' }, STAFF);
  expect(await openTable(database, ofNorth, { table: 'shared' }, STAFF)).toMatchObject([
    { tableName: 'shared' },
  ]);
  expect(await closed()).toEqual([true, false, true]);
});

test("the back office shows and changes only the operator's own", async () => {
  const { server, north, south, sit } = await serveTwo();
  const { database } = server;
  for (const operator of [north, south]) {
    operator.fault = (kind) => kind === 'win' && DOWN;
    await (await sit(operator, { user: 'ana' })).dealing(BLACKJACK);
    await (await sit(operator, { user: 'bob' })).dealing(LOSS);
  }
  const [own, other] = [
    { operator: await findOperator(database, 'north') },
    { operator: await findOperator(database, 'south') },
  ];
  const [owed, open] = [await unsettledTransactions(database, own), await unfinishedRounds(database, own)];
  const exported = [];
  for (const player of [undefined, 'ana'])
    for await (const round of exportedRounds(database, { ...own, player })) exported.push(round);

  expect([...owed, ...open, ...exported].map(({ operator }) => operator)).toEqual(Array(4).fill('north'));
  expect([...owed, ...open, ...exported].map(({ wallet }) => wallet)).toEqual(Array(4).fill('http:north'));
  expect(await reportTotals(database, own)).toMatchObject([{ wallet: 'http:north', rounds: 1 }]);
  expect(await reportTotals(database, {})).toHaveLength(2);
  await expect(
    voidByStaff(database, other.operator, open[0].id, { reason: 'Why not' }, STAFF),
  ).rejects.toThrow('No round has the id');
  await expect(retryPayment(database, other.operator, owed[0].id, {}, STAFF)).rejects.toThrow(
    'No win or rollback',
  );
  await expect(settleByHand(database, other.operator, owed[0].id, { reason: 'Paid' }, STAFF)).rejects.toThrow(
    'No win or rollback',
  );
  expect(await unsettledTransactions(database, own)).toEqual(owed);
  await expect(findOperator(database, 'nroth')).rejects.toThrow('Name one of: north, south.');
});

test("a wallet of one's own may have any name, and shares a database with an operator of that name", async () => {
  const { server, north, sit } = await serveTwo();
  const { database } = server;
  north.fault = (kind) => kind === 'win' && DOWN;
  await (await sit(north, { user: 'ana' })).dealing(BLACKJACK);

  for (const walletName of ['http:north', 'http://wallet.example']) {
    const own = await start({ walletName });
    expect(own.logs.join()).toContain('unless another server has this operator');
    await (await newPlayer(own, { player: walletName, cards: LOSS })).deal();
    await own.advance(2000);
  }
  await server.restart();

  expect(await unsettledTransactions(database, { wallet: 'http:north' })).toMatchObject([
    { wallet: 'http:north', operator: 'north', attempts: 1 },
  ]);
  expect(await unfinishedRounds(database, { operator: await findOperator(database, 'north') })).toEqual([]);
  expect(await unfinishedRounds(database)).toMatchObject([
    { wallet: 'http:north' },
    { wallet: 'http://wallet.example' },
  ]);
});

describe('a reload', () => {
  test('adds an operator and changes limits and rules, and an open round keeps its own', async () => {
    const { server, config, folder, north, sit } = await serveTwo();
    const ana = await sit(north);
    await ana.dealing('TS 6H 8D AC 4S');
    const west = await startOperator('west', folder);
    onTestFinished(west.close);

    const shared = { rules: { dealerHitsSoft17: true }, currencies: { EUR: { min: 500 } } };
    const next = {
      tables: { ...TABLES, shared, cliff: {} },
      operators: { ...config.operators, west: west.config(['cliff']) },
    };
    expect(await server.reload({ ...next, limits: { bodyBytes: 512 }, preview: true })).toBe(true);

    expect((await ana.act('stand')).round).toMatchObject({ dealer: ['6H', 'AC'], returned: 2000 });
    expect((await ana.open()).table).toMatchObject({
      rules: { dealerHitsSoft17: true },
      limits: { min: 500 },
    });
    expect((await (await sit(west)).dealing(BLACKJACK)).round.returned).toBe(2500);
    expect(logged(server).find(({ settings }) => settings).settings).toEqual(['preview', 'limits.bodyBytes']);
  });

  test('keeps the old configuration after each slip, and logs why with no secret', async () => {
    const { server, config, folder, north, south, sit } = await serveTwo();
    const ana = await sit(north);
    await ana.dealing(LOSS);
    const { north: ofNorth, south: ofSouth } = config.operators;
    const withSouth = (change) => ({ operators: { north: ofNorth, south: { ...ofSouth, ...change } } });
    function secretFile(name, text) {
      writeFileSync(join(folder, name), text);
      return withSouth({ secretFile: join(folder, name) });
    }
    const yen = { currencies: { EUR: { decimals: 0 } } };

    for (const [slip, why] of [
      [{ operators: { south: ofSouth } }, 'lacks "north", which still has open rounds (1)'],
      [{ operators: { North: ofNorth, south: ofSouth } }, 'lacks "north"'],
      [secretFile('same', `${newSecret()} ${north.secret}`), 'operators.south has the same secret as north'],
      [secretFile('short', 'whsec_c2hvcnQ='), 'must hold "whsec_" and then 16 bytes'],
      [secretFile('empty', '\n'), 'is empty'],
      [withSouth({ secretFile: join(folder, 'none') }), 'cannot be read'],
      [withSouth({ secretFile: undefined, secretEnv: 'NO_SUCH_SECRET' }), 'NO_SUCH_SECRET is not set'],
      [{ tables: { shared: yen, fjord: yen, beach: yen } }, 'EUR has 0 decimals'],
    ]) {
      expect(
        await server.reload({ ...config, tables: { ...TABLES, shared: { closed: true } }, ...slip }),
      ).toBe(false);
      expect(logged(server).findLast(({ reason }) => reason).reason).toContain(why);
    }

    expect((await ana.act('stand')).round.phase).toBe('settled');
    expect((await (await sit(south)).deal()).error).toBeUndefined();
    expect(server.logs.join()).not.toMatch(/whsec_[A-Za-z\d+/]/);
  });

  test('removes an operator only once it is owed nothing, as does a restart', async () => {
    const { server, config, north, sit } = await serveTwo();
    const ana = await sit(north);
    north.fault = (kind) => kind === 'win' && DOWN;
    await ana.dealing(BLACKJACK);
    const without = { ...config, operators: { south: config.operators.south } };

    expect(await server.reload(without)).toBe(false);
    for (const options of [{ config: without }, { walletName: '' }])
      await expect(start(options)).rejects.toThrow('open rounds (0) or unsettled transactions (1)');
    north.fault = undefined;
    await server.advance(2000);
    expect(await server.reload(without)).toBe(true);
    expect(logged(server).find(({ msg }) => /no longer served/.test(msg)).operators).toEqual(['north']);

    expect([ana.money(), (await ana.open()).error.code]).toEqual([11500, 'unauthorized']);
    expect((await north.askToLaunch(server.url, { player: 'ana', currency: 'EUR' })).error.code).toBe(
      'unauthorized',
    );
    expect(await server.reload(config)).toBe(true);
    expect((await ana.history()).rounds).toHaveLength(1);
  });
});

const north = { tables: ['main'], secretEnv: 'NORTH_SECRET', walletUrl: 'https://wallet.example/' };

// prettier-ignore
test.each([
  [{ timeZone: 'Europe/Bucarest' }, 'operators.north.timeZone must be the name of a time zone, such as "Europe/Bucharest" or "UTC", not "Europe/Bucarest".'],
  [{ timeZone: '+02:00' }, 'operators.north.timeZone must be the name of a time zone, such as "Europe/Bucharest" or "UTC", not "+02:00".'],
  [{ tables: ['vip'] }, 'operators gives north the table "vip", which is not under tables. Use one of: main.'],
  [{ tables: [] }, 'operators.north.tables must name at least one table.'],
  [{ secretEnv: undefined }, 'operators.north.secretEnv is missing. Give it, or secretFile.'],
  [{ secretFile: 'north.secret' }, 'operators.north.secretEnv and secretFile are both given. Keep one of them.'],
  [{ secretEnv: 'whsec_abcd' }, 'operators.north.secretEnv must be the name of an environment variable, such as "NORTH_SECRET", and not the secret.'],
  [{ walletUrl: 'user:password@wallet.example' }, 'operators.north.walletUrl must be a full address that starts with https:// or http://, with no fragment.'],
])('an operator with %j is refused', (change, fault) => {
  expect(check(ServerConfigSchema, { operators: { north: { ...north, ...change } } })).toEqual({ faults: [fault] });
});

test('an id that JavaScript keeps for itself is refused, and not dropped', () => {
  expect(check(ServerConfigSchema, { operators: { prototype: north } }).faults).toEqual([
    expect.stringContaining('operators cannot have the id'),
  ]);
});

test('only a wallet that is reached over a network without TLS is warned of', () => {
  const urls = [
    'https://wallet.example',
    'http://127.0.0.1:9',
    'http://[::1]/',
    'http://127.0.0.1.wallet.example',
  ];
  expect(warningsAboutOperators({ ...urls.map((walletUrl) => ({ walletUrl })) })).toEqual([
    expect.stringContaining('operators.3.walletUrl is not https'),
  ]);
});
