import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { replay, viewOf } from '../../../src/engine/index.ts';
import { commitmentTo, HistorySchema, provenShoe, ReplySchema } from '../../../src/protocol/index.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { dealCommand, actCommand, playAtRandom, newPlayer, wholeHistory } from '../support/player.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

const start = serversOnAnyDatabase();

test('history is paged, newest first, and each round replays from its proof', async () => {
  const player = await newPlayer(await start(), { balance: 100000 });
  const { commitment } = await player.open();
  const seen = await playAtRandom(player.send, seededRandom(3), (rounds) => rounds < 23);
  const page = await player.history();
  expect(v.parse(HistorySchema, page)).toEqual(page);
  expect(page.rounds).toHaveLength(20);
  const rounds = (await wholeHistory(player)).reverse();
  expect(rounds.map(({ id, proof, view }) => ({ id, proof, ...view }))).toEqual(seen);
  expect(rounds[0].proof.commitment).toBe(commitment);
  expect(new Set(rounds.map(({ proof }) => proof.serverSeed)).size).toBe(23);

  let balance = 100000;
  for (const round of rounds) {
    const shoe = provenShoe(6, round.proof);
    const replayed = replay(round).round;
    expect(commitmentTo(round.proof.serverSeed)).toBe(round.proof.commitment);
    expect(round.cards).toEqual(Array.from({ length: replayed.drawn }, (_, place) => shoe(place)));
    expect(round).toMatchObject({ view: viewOf(replayed), balanceBefore: balance, endedBy: 'player' });
    balance += round.returned - round.staked;
    expect(round.balanceAfter).toBe(balance);
  }
  expect(await player.money()).toBe(balance);
});

test('a session ends when idle, stays ended, and leaves its round to the next one', async () => {
  const server = await start();
  const player = await newPlayer(server, { cards: 'TS 9H 8D QC' });
  const { round } = await player.deal();
  for (let visit = 0; visit < 2; visit++) {
    await server.advance(29 * MINUTE);
    expect((await player.open()).round).toEqual(round);
  }
  await server.advance(30 * MINUTE);
  expect((await player.act('stand')).error.code).toBe('session-expired');
  await server.advance(-HOUR);
  expect((await (await newPlayer(server, { player: player.player })).open()).round).toEqual(round);
  expect((await player.open()).error.code).toBe('session-expired');
});

test('a session is pinned to its table, and ends if that is taken away', async () => {
  const high = { currencies: { RON: { min: 1000 } }, termsUrl: 'https://casino.example/terms' };
  const server = await start({ config: { tables: { main: {}, high } } });
  const player = await newPlayer(server, { table: 'high' });
  expect((await player.open()).table).toMatchObject({ currency: { code: 'RON' }, termsUrl: high.termsUrl });
  expect((await player.deal([500, 0, 0])).error.code).toBe('outside-limits');
  await server.restart({});
  expect((await player.open()).error.code).toBe('session-expired');
});

test('an abandoned round is declined and stood, under its own rules, and paid once', async () => {
  const server = await start();
  const other = await start();
  // Eighteen beats the dealer's soft 17, unless the dealer draws the 4.
  const { player, deal, money } = await newPlayer(server, { cards: 'TS AD AH 8D KD 6C 4S' });
  await deal([1000, 200, 0]);
  await server.restart({ tables: { other: { rules: { dealerHitsSoft17: true } } } });
  await server.advance(24 * HOUR - MINUTE);
  expect(await money()).toBe(8800);
  await Promise.all([server.advance(MINUTE), server.advance(0), server.advance(0)]);
  expect(await money()).toBe(11300);
  const back = await newPlayer(other, { player });
  expect(await back.open()).toMatchObject({ round: null, revision: 2, balance: 11300 });
  expect((await back.history()).rounds).toMatchObject([
    { actions: ['decline', 'decline', 'stand'], endedBy: 'timeout', returned: 2500, balanceAfter: 11300 },
  ]);
});

test("a session gives its unfinished round's rules, and no deal is made under rules that it has not given", async () => {
  const server = await start();
  const player = await newPlayer(server, { cards: 'TS 9H 8D KC' });
  await player.deal();
  await server.restart({ tables: { main: { rules: { decks: 8 } } } });
  expect((await player.open()).table.rules.decks).toBe(6);
  await player.act('stand');
  expect((await player.deal()).error.code).toBe('stale-revision');
  expect(await player.open()).toMatchObject({ table: { rules: { decks: 8 } }, revision: 3 });
  expect((await player.send(dealCommand(3))).round.staked).toBe(1000);
});

describe('a stored round that cannot be replayed', () => {
  async function broken(damage) {
    const server = await start();
    const player = await newPlayer(server, { cards: '8S 6H 8D TC 3S TH' });
    await player.deal();
    const { id } = (await player.act('split')).round;
    const { database } = server;
    const { record } = await database
      .selectFrom('rounds')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    await database
      .updateTable('rounds')
      .set({ record: JSON.stringify(damage(record)) })
      .where('id', '=', id)
      .execute();
    return { server, player };
  }

  test.each([
    ['rubbish', () => 'rubbish'],
    ['an impossible action', (record) => ({ ...record, actions: ['accept'] })],
    ['a changed card', (record) => ({ ...record, cards: record.cards.with(3, '2C') })],
    ['a changed bet', (record) => ({ ...record, bets: [5000, 0, 0] })],
    ['a damaged rule', (record) => ({ ...record, rules: { ...record.rules, decks: null } })],
    ['lost rules', (record) => ({ ...record, rules: {} })],
  ])('with %s is void, and its stakes come back once', async (_name, damage) => {
    const { player } = await broken(damage);
    const command = actCommand(2, 'stand');
    const reply = await player.send(command);
    expect(v.parse(ReplySchema, reply)).toEqual(reply);
    expect(reply).toMatchObject({
      balance: 10000,
      events: [],
      round: { phase: 'void', staked: 2000, returned: 2000 },
    });
    expect(await player.send(command)).toEqual(reply);
    expect(await player.money()).toBe(10000);
    const [round] = v.parse(HistorySchema, await player.history()).rounds;
    expect(round).toMatchObject({ phase: 'void', endedBy: 'void', proof: reply.round.proof });
    expect(round.view).toBeUndefined();
  });

  test.each([
    [
      'a session opens',
      async ({ player }) => expect(await player.open()).toMatchObject({ round: null, balance: 10000 }),
    ],
    ['its time is up', ({ server }) => server.advance(24 * HOUR)],
  ])('is void when %s', async (_name, find) => {
    const found = await broken(() => null);
    await find(found);
    expect(await found.player.money()).toBe(10000);
  });
});
