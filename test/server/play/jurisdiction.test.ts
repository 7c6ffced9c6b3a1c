import { expect, test } from 'vitest';
import { closeTable, openTable } from '../../../src/server/backoffice/closures.ts';
import { blockPlayer, unblockPlayer } from '../../../src/server/backoffice/players.ts';
import { voidByStaff } from '../../../src/server/backoffice/void.ts';
import { STAFF } from '../backoffice/actor.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { dealCommand, newPlayer, request } from '../support/player.ts';

const MINUTE = 60_000;
const BLACKJACK = 'AS 9H KD 8C';
const WIN = 'TS 9H TD 8C';

const start = serversOnAnyDatabase();

/** On a clock that moves only when told to. */
async function startAt(tables) {
  const clock = { time: Date.now() };
  return [await start({ config: { tables }, now: () => new Date(clock.time) }), clock];
}

test('a deal inside the minimum round time is refused on any token, and changes nothing', async () => {
  const [server, clock] = await startAt({ main: { jurisdiction: 'GB' } });
  const first = await newPlayer(server, { cards: BLACKJACK });
  const { commitment, revision } = await first.deal();
  clock.time += 4999;
  const second = await newPlayer(server, { player: first.player });
  const command = dealCommand(revision);
  expect((await second.send(command)).error.code).toBe('too-soon');
  expect((await second.deal([2, 0, 0])).error.code).toBe('outside-limits');
  expect((await second.deal([50000, 0, 0])).error.code).toBe('too-soon');
  expect(await second.open()).toMatchObject({ waitMs: 1, commitment, revision, balance: 11500 });
  clock.time += 1;
  expect((await second.send(command)).round.staked).toBe(1000);
});

test('a sitting outlasts its token, and ends only with the idle period', async () => {
  const [server, clock] = await startAt({ main: { jurisdiction: 'GB' } });
  const first = await newPlayer(server, { cards: BLACKJACK });
  const again = (cards) => newPlayer(server, { player: first.player, cards });
  clock.time += 20 * MINUTE;
  await first.deal();
  clock.time += 20 * MINUTE;
  const second = await again(WIN);
  await second.deal();
  expect((await second.open()).sitting).toEqual({
    playedMs: 40 * MINUTE,
    sinceCheckMs: 40 * MINUTE,
    net: 1500,
  });
  await request(`${server.url}/v1/session`, second.token, { realityChecked: true });
  clock.time += MINUTE;
  expect((await second.open()).sitting).toEqual({ playedMs: 41 * MINUTE, sinceCheckMs: MINUTE, net: 1500 });

  clock.time += 30 * MINUTE;
  const later = await again();
  await later.act('stand');
  expect((await later.open()).sitting).toEqual({ playedMs: 0, sinceCheckMs: 0, net: 1000 });
});

test('a round at a table that shows no sitting does not revive one that has ended', async () => {
  const [server, clock] = await startAt({ main: { jurisdiction: 'GB' }, plain: {} });
  const { player } = await newPlayer(server);
  clock.time += 600 * MINUTE;
  await (await newPlayer(server, { player, table: 'plain', cards: BLACKJACK })).deal();
  clock.time += MINUTE;
  expect((await (await newPlayer(server, { player })).open()).sitting).toMatchObject({
    playedMs: MINUTE,
    net: 1500,
  });
});

test('at a closed table a round finishes and is paid, and no other starts until it opens', async () => {
  const [server] = await startAt({ main: {}, high: {} });
  const [player, elsewhere] = [
    await newPlayer(server, { cards: WIN }),
    await newPlayer(server, { table: 'high' }),
  ];
  await player.deal();
  await closeTable(server.database, undefined, { table: 'main' }, STAFF);
  expect((await player.act('stand')).round.returned).toBe(2000);
  expect((await player.deal()).error).toEqual({
    code: 'illegal-action',
    message: expect.stringContaining('closed'),
  });
  expect([(await player.open()).closed, (await elsewhere.open()).closed, await player.money()]).toEqual([
    true,
    undefined,
    11000,
  ]);
  await closeTable(server.database, undefined, {}, STAFF);
  expect((await elsewhere.open()).closed).toBe(true);
  await openTable(server.database, undefined, {}, STAFF);
  expect((await player.deal()).round.staked).toBe(1000);
});

test('the demo cashier tops up an account that exists, and no other', async () => {
  const [server] = await startAt({ main: {} });
  const { player, open } = await newPlayer(server);
  const deposit = async (asked) =>
    (await request(`${server.url}/demo/deposits`, null, { player, currency: 'eur', amount: 250, ...asked }))
      .body;
  expect(await deposit()).toEqual({ balance: 10250 });
  for (const asked of [{ currency: 'RON' }, { amount: -1 }, { amount: 1e15 }])
    expect((await deposit(asked)).error.code).toBe('invalid-input');
  expect((await open()).balance).toBe(10250);
});

test.each([
  ['reading the history', (player) => player.history()],
  ['playing one long round', (player) => player.act('hit')],
])('%s keeps a sitting alive', async (_name, act) => {
  const [server, clock] = await startAt({ main: { jurisdiction: 'GB' } });
  const player = await newPlayer(server, { cards: '2S 9H 2D 8C 2H 2C 3S' });
  await player.deal();
  for (let step = 0; step < 3; step++) {
    clock.time += 20 * MINUTE;
    await act(player);
  }
  expect((await player.open()).sitting.playedMs).toBe(60 * MINUTE);
});

test("a sitting's totals add up, leave out a void, and keep their opening balance over a deposit", async () => {
  const [server, clock] = await startAt({ main: { jurisdiction: 'NL' }, plain: {} });
  const { player, open } = await newPlayer(server);
  const next = (cards, table) => newPlayer(server, { player, cards, table });
  await request(`${server.url}/demo/deposits`, null, { player, currency: 'EUR', amount: 300 });
  await (await next(BLACKJACK)).deal();
  // A blackjack beside two lost boxes loses 500.
  await (await next('AS TS TD KH KC 8D 8S TH', 'plain')).deal([1000, 1000, 1000]);
  const mixed = await next();
  await mixed.act('stand');
  await mixed.act('stand');
  const { round } = await (await next(WIN)).deal();
  await voidByStaff(server.database, undefined, round.id, { reason: 'A test' }, STAFF);
  await (await next(WIN)).deal();
  expect((await open()).sitting).toMatchObject({
    net: 1000,
    totals: { openingBalance: 10000, staked: 4000, won: 1500, lost: 500 },
  });

  // The unfinished round counts in the next sitting, which begins at a table that shows no totals.
  clock.time += 31 * MINUTE;
  await (await next(undefined, 'plain')).act('stand');
  expect(await (await next()).open()).toMatchObject({
    balance: 12300,
    sitting: { totals: { openingBalance: 11300, staked: 1000, won: 1000, lost: 0 } },
  });
});

test("the reality check's interval is the account's choice, up to each table's own", async () => {
  const [server, clock] = await startAt({
    main: { jurisdiction: 'GB' },
    short: { jurisdiction: { profile: 'MT', realityCheckMinutes: 10 } },
    fixed: { jurisdiction: { profile: 'GB', realityCheckChoice: false } },
  });
  const first = await newPlayer(server);
  const at = (table) => newPlayer(server, { player: first.player, table });
  const choose = async ({ token }, realityCheckMinutes) =>
    (await request(`${server.url}/v1/session`, token, { realityCheckMinutes })).body;
  expect((await choose(first, 15)).sitting.checkMinutes).toBe(15);
  for (const [tab, minutes] of [
    [first, 61],
    [first, 0],
    [await at('fixed'), 5],
  ])
    expect((await choose(tab, minutes)).error.code).toBe('invalid-input');

  clock.time += 600 * MINUTE;
  const intervals = [];
  for (const table of ['main', 'short', 'fixed'])
    intervals.push((await (await at(table)).open()).sitting.checkMinutes);
  expect(intervals).toEqual([15, 10, undefined]);
});

test('a blocked player is told so on any token, finishes the round and is paid, and deals again once unblocked', async () => {
  const [server] = await startAt({ main: {} });
  const [playing, bystander] = [
    await newPlayer(server, { cards: '5S 9H 6D 8C TS' }),
    await newPlayer(server),
  ];
  const block = { player: playing.player, reason: 'A private note' };
  await playing.deal();
  await blockPlayer(server.database, undefined, block, STAFF);
  expect((await playing.act('double')).round.phase).toBe('settled');
  const refusal = await playing.deal();
  expect(refusal.error).toMatchObject({ code: 'illegal-action', reason: 'blocked' });
  const session = await (await newPlayer(server, { player: playing.player })).open();
  expect(session).toMatchObject({ blocked: true, closed: true, balance: 12000 });
  expect(JSON.stringify([refusal, session])).not.toContain('private');
  expect([await playing.money(), (await bystander.open()).blocked]).toEqual([12000, undefined]);
  await unblockPlayer(server.database, undefined, block, STAFF);
  expect((await playing.deal()).error).toBeUndefined();
});
